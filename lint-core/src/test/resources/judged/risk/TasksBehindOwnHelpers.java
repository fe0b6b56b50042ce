// A project's helpers submit, wait, signal and stop on behalf of their callers, and hide none of these faults.
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;

class TasksBehindOwnHelpers {
    static final class Tasks {
        static <T> T await(ExecutorService pool, Callable<T> task) {
            try {
                return pool.submit(task).get();
            } catch (InterruptedException | ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }

        static void runAll(Executor pool, List<Runnable> tasks) {
            List<CompletableFuture<Void>> futures = new ArrayList<>();
            for (Runnable task : tasks) {
                futures.add(CompletableFuture.runAsync(task, pool));
            }
            futures.forEach(CompletableFuture::join);
        }

        static void later(Executor pool, Runnable task) {
            pool.execute(task);
        }

        static void stop(ExecutorService pool) throws InterruptedException {
            pool.shutdown();
            pool.awaitTermination(10, TimeUnit.SECONDS);
        }
    }

    private static final ThreadLocal<String> USER = new ThreadLocal<>();
    private final ExecutorService pool = Executors.newFixedThreadPool(4);
    private final ExecutorService other = Executors.newFixedThreadPool(4);
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final BlockingQueue<String> lines = new LinkedBlockingQueue<>(10);
    private PrintWriter out;
    private PrintWriter figures;

    void nested(List<Runnable> parts) {
        pool.execute(() -> Tasks.await(pool, () -> 1)); // expect: SelfDeadlock
        pool.execute(() -> Tasks.runAll(pool, parts)); // expect: SelfDeadlock
        pool.execute(() -> Tasks.await(other, () -> 1));
    }

    void load(List<String> rows) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(rows.size());
        rows.forEach(row -> Tasks.later(other, new Runnable() {
            @Override
            public void run() {
                USER.set(row); // expect: PooledThreadLocal
                Long.parseLong(row);
                done.countDown(); // expect: SkippedSignal
            }
        }));
        done.await();
    }

    void batch(List<String> rows) throws InterruptedException {
        List<Callable<Long>> tasks = new ArrayList<>();
        for (String row : rows) {
            tasks.add(() -> {
                USER.set(row); // expect: PooledThreadLocal
                return Long.parseLong(row);
            });
        }
        other.invokeAll(tasks);
    }

    class Echo implements Runnable {
        @Override
        public void run() {
            while (true) { // expect: UnstoppableTask
                try {
                    System.out.println(lines.take());
                } catch (InterruptedException e) {
                    break;
                }
            }
        }
    }

    void start() {
        Tasks.later(other, new Echo());
        timer.scheduleAtFixedRate(() -> figures.println(lines.size()), 1, 1, TimeUnit.SECONDS);
    }

    void write(String line) {
        Tasks.later(pool, () -> out.println(line));
    }

    void close() throws InterruptedException {
        out.close(); // expect: ShutdownOrder
        figures.close(); // expect: ShutdownOrder
        Tasks.stop(pool);
        Tasks.stop(timer);
        Tasks.stop(other);
    }
}
