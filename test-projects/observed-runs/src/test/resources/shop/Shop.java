package shop;

import dev.safepool.SafePools;
import java.util.concurrent.*;

/** Each fault does its harm once, beside a calm twin. A comment at a line says what the recording makes of it. */
public class Shop {
    private static final CountDownLatch GATE = new CountDownLatch(1);

    private final ExecutorService calm = Executors.newFixedThreadPool(2); // calm UnboundedQueue
    private final ExecutorService burst = Executors.newFixedThreadPool(2); // confirmed UnboundedQueue
    private final ExecutorService slow = Executors.newSingleThreadExecutor(); // confirmed UnboundedQueue
    private final ExecutorService growing = Executors.newFixedThreadPool(1); // confirmed UnboundedQueue
    private final ExecutorService made = Pools.fixed(new LinkedBlockingQueue<>()); // confirmed UnboundedQueue
    private final ExecutorService madeCalm = Pools.fixed(new LinkedBlockingQueue<>()); // calm UnboundedQueue
    private final ExecutorService derived = new Pools.Derived(new LinkedBlockingQueue<>()); // confirmed UnboundedQueue
    private final ExecutorService derivedCalm = new Pools.Derived(new LinkedBlockingQueue<>()); // calm UnboundedQueue
    private final ExecutorService wide = new ThreadPoolExecutor(1, 8, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>()); // confirmed UnreachableMaxThreads
    private final ExecutorService wideCalm = new ThreadPoolExecutor(1, 8, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>()); // calm UnreachableMaxThreads
    private final ExecutorService cached = Executors.newCachedThreadPool(); // confirmed UnboundedThreads
    private final ExecutorService cachedCalm = Executors.newCachedThreadPool(); // calm UnboundedThreads
    private final ScheduledExecutorService late = Executors.newScheduledThreadPool(1); // confirmed UnboundedScheduler
    private final ScheduledExecutorService timers = Executors.newScheduledThreadPool(1); // calm UnboundedScheduler
    private final ExecutorService lossy = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(5), new ThreadPoolExecutor.DiscardPolicy()); // confirmed SilentRejection
    private final ExecutorService lossyCalm = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(5), new ThreadPoolExecutor.DiscardPolicy()); // calm SilentRejection
    private final ExecutorService nested = Executors.newFixedThreadPool(1);
    private final ExecutorService nestedCalm = Executors.newFixedThreadPool(2);
    private final ExecutorService dawdling = Executors.newFixedThreadPool(1);
    private final ExecutorService parsers = Executors.newFixedThreadPool(1);
    private final ExecutorService safe = SafePools.fixed("safe", 1, 5_000);

    public static void main(String[] arguments) throws Exception {
        new Shop().serve(Integer.parseInt(arguments[0]), "secret");
        System.exit(0);
    }

    public void serve(int many, String text) throws Exception {
        for (int i = 0; i < many; i++) {
            burst.execute(Shop::hold);
            made.execute(Shop::hold);
            derived.execute(Shop::hold);
            wide.execute(Shop::hold);
            late.execute(Shop::hold);
            lossy.execute(Shop::hold);
            safe.execute(Shop::hold);
            timers.schedule(Shop::hold, 1, TimeUnit.HOURS);
        }
        for (int i = 0; i < many / 7; i++) {
            cached.execute(Shop::hold);
        }
        library.Client.flood(many, Shop::hold);
        GATE.countDown();
        for (int i = 0; i < many; i++) {
            for (ExecutorService quiet : new ExecutorService[] {calm, madeCalm, derivedCalm, wideCalm, cachedCalm, lossyCalm}) {
                quiet.submit(Shop::hold).get();
            }
        }
        for (int i = 0; i < many / 100; i++) {
            leak();
        }
        for (int i = 0; i < many / 500; i++) {
            leakCalmly();
        }
        fail(text);
        cancel();
        dawdling.execute(() -> dawdle());
        dawdling.execute(Shop::hold);
        nested.execute(() -> waitForOwnPool());
        nestedCalm.execute(() -> waitForOwnPoolCalmly());
        slow.execute(() -> work(60_000));
        slow.execute(Shop::hold);
        // This is the load itself, for longer than a stall takes.
        for (long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(11_500); System.nanoTime() < end; work(50)) {
            for (int i = 0; i < 10; i++) {
                growing.execute(() -> work(50));
            }
        }
    }

    public void leak() {
        ExecutorService pool = Executors.newFixedThreadPool(1); // confirmed LeakedPool
        pool.execute(Shop::hold);
    }

    public void leakCalmly() {
        ExecutorService pool = Executors.newFixedThreadPool(1); // calm LeakedPool
        pool.execute(Shop::hold);
    }

    public void fail(String text) {
        parsers.submit(() -> Integer.parseInt(text)); // confirmed IgnoredFuture
        parsers.submit(() -> Integer.parseInt("1" + text.length())); // calm IgnoredFuture
        CompletableFuture.runAsync(() -> Long.parseLong(text), parsers); // confirmed IgnoredFuture
        timers.scheduleAtFixedRate(() -> Integer.parseInt(text), 0, 1, TimeUnit.SECONDS); // confirmed UnguardedPeriodicTask
        timers.scheduleAtFixedRate(() -> Integer.parseInt("1" + text.length()), 0, 1, TimeUnit.SECONDS); // calm UnguardedPeriodicTask
    }

    public void cancel() throws InterruptedException {
        CountDownLatch running = new CountDownLatch(1);
        Future<?> task = late.scheduleAtFixedRate(() -> { // calm UnguardedPeriodicTask
            running.countDown();
            work(60_000);
            throw new IllegalStateException();
        }, 0, 1, TimeUnit.SECONDS);
        running.await();
        task.cancel(true);
    }

    private void dawdle() {
        work(60_000);
        CompletableFuture.runAsync(Shop::hold, dawdling).join(); // calm SelfDeadlock
    }

    private void waitForOwnPool() {
        CompletableFuture.runAsync(Shop::hold, nested).join(); // confirmed SelfDeadlock
    }

    private void waitForOwnPoolCalmly() {
        CompletableFuture.runAsync(Shop::hold, nestedCalm).join(); // calm SelfDeadlock
    }

    public void again() {
        nestedCalm.execute(() -> waitForOwnPoolCalmly());
    }

    private static void hold() {
        try {
            GATE.await();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private static void work(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }
}
