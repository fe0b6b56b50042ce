import java.text.SimpleDateFormat;
import java.util.concurrent.*;

class PooledThreadLocal {
    private static final ThreadLocal<String> USER = new ThreadLocal<>();
    private static final ThreadLocal<String> TRACE = new InheritableThreadLocal<>();
    private static final ThreadLocal<SimpleDateFormat> FORMAT = new ThreadLocal<>();
    private static final ThreadLocal<Integer> RUNS = ThreadLocal.withInitial(() -> 0);
    private static final ThreadLocal<Boolean> IS_WORKER = new ThreadLocal<>();
    private static final ThreadLocal<String> HOOKED = new ThreadLocal<>();
    private final ExecutorService pool = Executors.newFixedThreadPool(4);

    static int work(String text) { return Integer.parseInt(text); }

    static class Tenant {
        private static final ThreadLocal<String> CURRENT = new ThreadLocal<>();

        static void set(String name) { CURRENT.set(name); }

        static String get() { return CURRENT.get(); }

        static void clear() { CURRENT.remove(); }
    }

    void direct(String user) {
        pool.execute(() -> {
            USER.set(user); // expect: PooledThreadLocal
            work(user);
        });
        pool.execute(() -> {
            USER.set(user); // expect: PooledThreadLocal
            if (user.isEmpty()) {
                return;
            }
            USER.remove();
        });
        pool.execute(() -> {
            USER.set(user);
            System.out.println(user);
            USER.remove();
        });
        pool.execute(() -> {
            try {
                USER.set(user);
                work(user);
            } finally {
                USER.set(null);
            }
        });
        pool.execute(() -> {
            String old = USER.get();
            USER.set(user);
            try {
                work(user);
            } finally {
                USER.set(old);
            }
        });
    }

    void carriedOver() {
        String trace = TRACE.get();
        CompletableFuture.supplyAsync(() -> {
            TRACE.set(trace); // expect: PooledThreadLocal
            return work(trace);
        }, pool);
    }

    void wrapped(String name) {
        Tenant.set(name);
        String current = Tenant.get();
        pool.execute(() -> {
            Tenant.set(current); // expect: PooledThreadLocal
            work(name);
        });
        pool.execute(() -> {
            Tenant.set(name);
            try {
                work(name);
            } finally {
                Tenant.clear();
            }
        });
        pool.execute(() -> {
            String old = Tenant.get();
            Tenant.set(name);
            try {
                work(name);
            } finally {
                Tenant.set(old);
            }
        });
        pool.execute(() -> {
            try {
                serve(name);
            } finally {
                Tenant.clear();
            }
        });
        pool.execute(cleaning(() -> serve(name)));
        pool.execute(() -> handle(name));
    }

    private void serve(String name) {
        Tenant.set(name);
        work(name);
    }

    private void handle(String name) {
        USER.set(name); // expect: PooledThreadLocal
        work(name);
        USER.remove();
    }

    private static Runnable cleaning(Runnable task) {
        return () -> {
            try {
                task.run();
            } finally {
                Tenant.clear();
            }
        };
    }

    void belongsToTheThread(String pattern) {
        pool.execute(() -> {
            SimpleDateFormat format = FORMAT.get();
            if (format == null) {
                format = new SimpleDateFormat(pattern);
                FORMAT.set(format);
            }
            RUNS.set(RUNS.get() + 1);
            IS_WORKER.set(true);
            work(pattern);
        });
    }

    private final ExecutorService hooked = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>()) {
        @Override
        protected void afterExecute(Runnable task, Throwable failure) { HOOKED.remove(); }
    };

    void cleanedByThePool(String user) {
        hooked.execute(() -> {
            HOOKED.set(user);
            work(user);
        });
    }
}
