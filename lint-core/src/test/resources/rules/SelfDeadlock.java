import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

class SelfDeadlock {
    private final ExecutorService pool = make();
    private final ExecutorService other = make();
    private final ExecutorService cached = Executors.newCachedThreadPool();
    private final ForkJoinPool forkJoin = new ForkJoinPool(2);

    private static ExecutorService make() { return Executors.newFixedThreadPool(2); }

    void direct(List<Callable<Integer>> parts) {
        pool.submit(() -> pool.submit(() -> 1).get()); // expect: SelfDeadlock
        pool.submit(() -> pool.invokeAll(parts)); // expect: SelfDeadlock
        pool.submit(() -> pool.submit(() -> 1).get(1, TimeUnit.SECONDS));
        pool.submit(() -> other.submit(() -> 1).get());
        pool.submit(() -> pool.submit(() -> 1));
        cached.submit(() -> cached.submit(() -> 1).get());
        forkJoin.submit(() -> forkJoin.submit(() -> 1).get());
    }

    int outside() throws Exception { return pool.submit(() -> 1).get(); }

    void stages(List<String> items) {
        CompletableFuture.supplyAsync(() -> {
            List<CompletableFuture<Integer>> parts = items.stream()
                    .map(item -> CompletableFuture.supplyAsync(item::length, pool))
                    .collect(Collectors.toList());
            CompletableFuture.allOf(parts.toArray(new CompletableFuture<?>[0])).join(); // expect: SelfDeadlock
            return parts.stream().map(CompletableFuture::join).count();
        }, pool);
        CompletableFuture.supplyAsync(() -> 1, pool).thenCompose(one -> CompletableFuture.supplyAsync(() -> 2, pool));
    }

    private static int ask(ExecutorService executor) throws Exception {
        return executor.submit(() -> 1).get();
    }

    void sharedHelper() throws Exception {
        ask(pool);
        pool.submit(() -> ask(other));
    }

    private Future<Integer> load() { return pool.submit(() -> 1); }

    void throughHelper() {
        pool.submit(() -> load().get()); // expect: SelfDeadlock
    }

    static class Report implements Callable<Integer> {
        private final ExecutorService executor;

        Report(ExecutorService executor) { this.executor = executor; }

        @Override
        public Integer call() throws Exception {
            CompletionService<Integer> parts = new ExecutorCompletionService<>(executor);
            parts.submit(() -> 1);
            return parts.take().get(); // expect: SelfDeadlock
        }
    }

    void named() throws Exception {
        List<Callable<Integer>> reports = new ArrayList<>();
        reports.add(new Report(pool));
        pool.invokeAll(reports);
    }

    void promise() {
        pool.execute(() -> {
            CompletableFuture<Integer> answer = new CompletableFuture<>();
            pool.execute(() -> answer.complete(1));
            answer.join(); // expect: SelfDeadlock
        });
        pool.submit(() -> {
            FutureTask<Integer> task = new FutureTask<>(() -> 1);
            pool.execute(task);
            return task.get(); // expect: SelfDeadlock
        });
    }

    void walkOnce() throws Exception {
        ExecutorService local = new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(8), task -> new Thread(task, "walk"));
        try {
            walk(local, 3);
        } finally {
            local.shutdown();
        }
    }

    private int walk(ExecutorService borrowed, int depth) throws Exception {
        return depth == 0 ? 0 : borrowed.submit(() -> walk(borrowed, depth - 1)).get(); // expect: SelfDeadlock
    }

    int eachLevelHasItsOwnPool(int depth) throws Exception {
        ExecutorService own = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(8), task -> new Thread(task, "level"));
        try {
            return depth == 0 ? 0 : own.submit(() -> eachLevelHasItsOwnPool(depth - 1)).get();
        } finally {
            own.shutdown();
        }
    }

    static class Batch {
        private final ExecutorService executor;
        private final List<Future<?>> futures = new ArrayList<>();

        Batch(ExecutorService executor) { this.executor = executor; }

        void add(Runnable task) throws Exception {
            Future<?> future = executor.submit(task);
            futures.add(future);
            if (future.isDone()) {
                future.get();
            }
        }

        void finish() throws Exception {
            for (Future<?> future : futures) {
                future.get();
            }
        }
    }

    void batches() {
        pool.submit(() -> {
            Batch own = new Batch(pool);
            own.add(() -> {});
            own.finish(); // expect: SelfDeadlock
            return null;
        });
    }

    static class Ending {
        private final ExecutorService pool = Executors.newCachedThreadPool();
        private Thread worker;

        void stopFromTasks() {
            pool.submit(() -> pool.awaitTermination(1, TimeUnit.DAYS)); // expect: SelfDeadlock
            pool.submit(() -> pool.awaitTermination(5, TimeUnit.SECONDS));
            pool.submit(() -> {
                while (!pool.awaitTermination(5, TimeUnit.SECONDS)) {} // expect: SelfDeadlock
                return null;
            });
            pool.submit(() -> stop(false));
            pool.submit(this::stopUnlessWorker);
        }

        boolean stop(boolean wait) throws InterruptedException {
            pool.shutdown();
            return wait && pool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        }

        boolean stopUnlessWorker() throws InterruptedException {
            return Thread.currentThread() == worker || pool.awaitTermination(1, TimeUnit.DAYS);
        }
    }
}
