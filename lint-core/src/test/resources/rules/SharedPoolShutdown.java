import java.util.List;
import java.util.concurrent.*;

class SharedPoolShutdown {
    static final ExecutorService SHARED = Executors.newFixedThreadPool(2);
    static final ExecutorService OF_SINGLETON = Executors.newFixedThreadPool(2);
    static final ExecutorService HOOKED = Executors.newFixedThreadPool(2);
    private final ExecutorService calls = Executors.newFixedThreadPool(2);
    private final ExecutorService forParts = Executors.newFixedThreadPool(2);
    private final Part reader = new Part(forParts);
    private final Part writer = new Part(forParts);

    static class Link {
        Link() {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> HOOKED.shutdown()));
        }

        void close() {
            SHARED.shutdown(); // expect: SharedPoolShutdown
            stop(SHARED); // expect: SharedPoolShutdown
        }
    }

    static void stop(ExecutorService pool) {
        pool.shutdownNow();
    }

    static void stopAll() {
        SHARED.shutdown();
    }

    static final class Registry {
        static final Registry INSTANCE = new Registry();

        void close() {
            OF_SINGLETON.shutdown();
        }
    }

    static class Borrower {
        private final ExecutorService lent;
        private boolean closed;

        Borrower(ExecutorService lent) {
            this.lent = lent;
        }

        void close() {
            if (!closed) {
                closed = true;
                lent.shutdown(); // expect: SharedPoolShutdown
            }
        }
    }

    static class CarefulBorrower {
        private final ExecutorService pool;
        private final boolean ownsPool;

        CarefulBorrower(ExecutorService pool, boolean ownsPool) {
            this.pool = pool;
            this.ownsPool = ownsPool;
        }

        void close() {
            if (ownsPool) {
                pool.shutdown();
            }
        }
    }

    static class Part {
        private final ExecutorService pool;

        Part(ExecutorService pool) {
            this.pool = pool;
        }

        void close() {
            pool.shutdown();
        }
    }

    static class Cache {
        private final ExecutorService pool;

        private Cache(ExecutorService pool) {
            this.pool = pool;
        }

        void close() {
            pool.shutdown();
        }

        public static class Builder {
            private ExecutorService chosen;

            public Builder threads(ThreadFactory factory) {
                chosen = Executors.newSingleThreadExecutor(factory);
                return this;
            }

            public Cache build() {
                return new Cache(chosen);
            }
        }
    }

    void serve(List<String> peers) {
        for (String peer : peers) {
            new Link().close();
            new Borrower(calls).close();
            new CarefulBorrower(calls, false).close();
        }
    }
}
