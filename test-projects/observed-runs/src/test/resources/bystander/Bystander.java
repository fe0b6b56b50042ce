import java.lang.ref.WeakReference;
import java.net.*;
import java.util.*;
import java.util.concurrent.*;

/** Does what its argument names, and then shows that pools still work. */
public class Bystander {
    public static void main(String[] arguments) throws Exception {
        Bystander.class.getDeclaredMethod(arguments[0]).invoke(null);
        ExecutorService pool = Executors.newFixedThreadPool(1);
        System.out.print("answer " + pool.submit(() -> 42).get() + "\n");
        pool.shutdown();
    }

    static void idle() {}

    static void forever() {
        while (true) {
            churn(10);
        }
    }

    static void million() {
        churn(1_000_000);
    }

    private static void churn(int pools) {
        for (int i = 0; i < pools; i++) {
            ExecutorService pool = Executors.newFixedThreadPool(1);
            if (i % 2 == 0) {
                pool.shutdown();
            }
        }
    }

    static void hostile() throws Exception {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
            @Override public BlockingQueue<Runnable> getQueue() { throw new AssertionError(); }
            @Override public int getCorePoolSize() { throw new AssertionError(); }
            @Override public int hashCode() { throw new AssertionError(); }
            @Override public int getPoolSize() { return new CompletableFuture<Integer>().join(); }
            @Override public long getCompletedTaskCount() { return new CompletableFuture<Integer>().join(); }
        };
        pool.submit(() -> {}).get();
        pool.shutdown();
        kept = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<Runnable>() {
            @Override public int size() { throw new UnsupportedOperationException(); }
        });
    }

    static Object kept;

    static void fullHeap() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> {}).get();
        while (!isOnRecord()) {
            Thread.sleep(10);
        }
        Object[] chain = null;
        for (int size = 1 << 16; size > 0; ) {
            try {
                Object[] link = new Object[size];
                link[0] = chain;
                kept = chain = link;
            } catch (OutOfMemoryError full) {
                size /= 2;
            }
        }
        Thread.sleep(500); // The heap stays full for several of the agent's looks.
        kept = chain = null;
        pool.shutdown();
    }

    private static boolean isOnRecord() throws Exception {
        java.io.File[] files = new java.io.File("observed").listFiles((folder, name) -> name.endsWith(".json"));
        return files != null && files.length > 0 && new String(java.nio.file.Files.readAllBytes(files[0].toPath())).contains("\"completed\":1");
    }

    /** The JVM ends only if the collector stops this pool's thread. */
    static void collected() throws Exception {
        Thread worker = Executors.newSingleThreadExecutor().submit(Thread::currentThread).get();
        while (worker.isAlive()) {
            System.gc();
            worker.join(20);
        }
    }

    static void undeployed() throws Exception {
        URLClassLoader loader = new URLClassLoader(new URL[] {Bystander.class.getProtectionDomain().getCodeSource().getLocation()}, null);
        ((Runnable) loader.loadClass("Bystander$Application").getConstructor().newInstance()).run();
        WeakReference<Object> gone = new WeakReference<>(loader);
        loader = null;
        while (gone.get() != null) {
            System.gc();
        }
    }

    public static class Application implements Runnable {
        @Override
        public void run() {
            ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<Runnable>() {}) {};
            pool.submit(() -> { throw new IllegalStateException() {}; });
            pool.shutdown();
        }
    }

    /** TransmittableThreadLocal's agent carries a value only if it has changed the pool's class. */
    @SuppressWarnings("unchecked")
    static void transmitted() throws Exception {
        ThreadLocal<String> local = (ThreadLocal<String>) Class.forName("com.alibaba.ttl.TransmittableThreadLocal").getConstructor().newInstance();
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> {}).get();
        local.set("carried");
        System.out.println(pool.submit(local::get).get());
        pool.shutdown();
    }

    static void forkJoin() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        kept = pool;
        CompletableFuture<Void> running = new CompletableFuture<>();
        Semaphore never = new Semaphore(0);
        pool.execute(() -> { running.complete(null); never.acquireUninterruptibly(); });
        running.get();
        for (int i = 0; i < 77; i++) {
            pool.execute(() -> {});
        }
    }
}
