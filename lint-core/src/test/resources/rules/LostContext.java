import java.util.concurrent.*;

class LostContext {
    static final ThreadLocal<String> TENANT = new ThreadLocal<>();
    static final ThreadLocal<String> INHERITED = new InheritableThreadLocal<>();
    static final ThreadLocal<String> CARRIED = new ThreadLocal<>();
    static final ThreadLocal<String> OF_WORKERS = new ThreadLocal<>();
    static final ThreadLocal<StringBuilder> BUFFER = ThreadLocal.withInitial(StringBuilder::new);
    static final ExecutorService POOL = Executors.newFixedThreadPool(2);

    void serve(String tenant, Executor unseen) {
        TENANT.set(tenant);
        INHERITED.set(tenant);
        BUFFER.set(new StringBuilder());
        POOL.execute(() -> bill()); // expect: LostContext
        POOL.execute(() -> System.out.println(INHERITED.get())); // expect: LostContext
        CompletableFuture.runAsync(() -> bill()); // expect: LostContext
        POOL.execute(() -> System.out.println(TENANT.get() == null));
        POOL.execute(() -> System.out.println(BUFFER.get()));
        POOL.execute(() -> System.out.println(OF_WORKERS.get()));
        unseen.execute(() -> bill());
    }

    void withCarrier(String tenant) {
        CARRIED.set(tenant);
        POOL.execute(carrying(() -> System.out.println(CARRIED.get())));
    }

    static Runnable carrying(Runnable task) {
        String tenant = CARRIED.get();
        return () -> {
            CARRIED.set(tenant);
            task.run();
        };
    }

    void elsewhere() {
        OF_WORKERS.set("idle");
    }

    static void bill() {
        System.out.println(TENANT.get().length());
    }
}
