import java.util.*;
import java.util.concurrent.*;

class UnclosedPool {
    static final ExecutorService SHARED = Executors.newFixedThreadPool(2);

    private final ExecutorService forgotten = Executors.newFixedThreadPool(2); // expect: UnclosedPool
    private final ExecutorService fromHelper = make(); // expect: UnclosedPool
    private final ExecutorService expiring = Executors.newCachedThreadPool();
    private final ExecutorService closed = Executors.newFixedThreadPool(2);
    private final ExecutorService copied = Executors.newFixedThreadPool(2);
    private final ExecutorService listed = Executors.newFixedThreadPool(2);
    private final ExecutorService offered = Executors.newFixedThreadPool(2); // expect: UnclosedPool
    private final ExecutorService closedByOwner = Executors.newFixedThreadPool(2);
    private final Borrower borrower = new Borrower(Executors.newFixedThreadPool(2)); // expect: UnclosedPool

    private static ExecutorService make() { return Executors.newFixedThreadPool(2); }

    public ExecutorService offered() { return offered; }

    ExecutorService closedByOwner() { return closedByOwner; }

    void close() {
        this.closed.shutdown();
        ExecutorService copy = copied;
        copy.shutdownNow();
        List.of(listed).forEach(ExecutorService::shutdown);
    }

    static void stop(UnclosedPool owner) { owner.closedByOwner().shutdown(); }

    static class Borrower {
        private final ExecutorService lent;

        Borrower(ExecutorService lent) { this.lent = lent; }
    }

    static class Singleton {
        static final Singleton INSTANCE = new Singleton();
        private final ExecutorService pool = Executors.newFixedThreadPool(2);

        private Singleton() {}
    }
}
