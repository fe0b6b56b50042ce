import java.util.*;
import java.util.concurrent.*;

class IgnoredFuture {
    @interface CanIgnoreReturnValue {}

    interface Reporting extends ExecutorService {
        @CanIgnoreReturnValue
        @Override
        Future<?> submit(Runnable task);
    }

    interface Form {
        void submit(Runnable task);
    }

    abstract static class Shielded implements Runnable {
        @Override
        public final void run() {
            try {
                work();
            } catch (RuntimeException e) {
                e.printStackTrace();
            }
        }

        abstract void work();
    }

    static int parse(String text) { return Integer.parseInt(text); }

    void safely() {
        try {
            parse("x");
        } catch (Exception e) {
            e.printStackTrace();
        }
    }

    void dropped(ExecutorService pool, Runnable unseen, List<Runnable> jobs, Map<String, ExecutorService> byName) {
        pool.submit(() -> parse("x")); // expect: IgnoredFuture
        pool.submit(unseen); // expect: IgnoredFuture
        jobs.forEach(pool::submit); // expect: IgnoredFuture
        jobs.forEach(job -> pool.submit(job)); // expect: IgnoredFuture
        byName.get("a").submit(unseen); // expect: IgnoredFuture
        pool.submit(() -> { // expect: IgnoredFuture
            try {
                parse("x");
            } catch (NumberFormatException e) {
                e.printStackTrace();
            }
        });
        pool.submit(() -> { // expect: IgnoredFuture
            try {
                parse("x");
            } catch (RuntimeException e) {
                throw new IllegalStateException(e);
            }
        });
        pool.submit(() -> { // expect: IgnoredFuture
            int before = parse("x");
            safely();
        });
        pool.submit(() -> { // expect: IgnoredFuture
            try {
                Thread.sleep(1);
            } catch (RuntimeException e) {
                e.printStackTrace();
            }
            return 1;
        });
    }

    Object sound(ExecutorService pool, Reporting reporting, Form form, CompletionService<Integer> results, CountDownLatch done) {
        pool.execute(() -> parse("x"));
        pool.submit(this::safely);
        pool.submit(done::countDown);
        pool.submit(new FutureTask<>(() -> parse("x")));
        pool.submit(() -> {
            System.out.println("start " + System.nanoTime());
            while (!Thread.currentThread().isInterrupted()) {
                safely();
            }
            done.countDown();
        });
        pool.submit(new Shielded() {
            @Override
            void work() { parse("x"); }
        });
        reporting.submit((Runnable) () -> parse("x"));
        form.submit(() -> parse("x"));
        results.submit(() -> parse("x"));
        return pool.submit(() -> parse("x"));
    }

    static class Deaf extends ScheduledThreadPoolExecutor {
        Deaf() { super(1); }

        @Override
        protected void afterExecute(Runnable task, Throwable failure) { System.out.println(failure); }
    }

    static class Listening extends Deaf {
        @Override
        protected void afterExecute(Runnable task, Throwable failure) {
            try {
                ((Future<?>) task).get();
            } catch (Exception e) {
                e.printStackTrace();
            }
        }
    }

    void hooks(Runnable job, Map<String, ExecutorService> byName) {
        byName.getOrDefault("a", new Listening()).submit(job);
        new Deaf().submit(job); // expect: IgnoredFuture
        new Listening().submit(job);
        new Deaf().submit(() -> System.out.println("can't fail"));
    }

    Future<?> async(ExecutorService pool, Runnable job) { return pool.submit(job); }

    void throughHelper(ExecutorService pool, Shielded shielded) {
        async(pool, () -> parse("x")); // expect: IgnoredFuture
        async(pool, this::safely);
        async(pool, () -> parse("x")).isDone();
        pool.submit(shielded);
    }

    static class Stages {
        static int parse(String text) { return Integer.parseInt(text); }

        CompletableFuture<Integer> load(String text) { return CompletableFuture.supplyAsync(() -> parse(text)); }

        void dropped(String text, CountDownLatch done) {
            CompletableFuture.supplyAsync(() -> parse(text)).thenAccept(System.out::println); // expect: IgnoredFuture
            CompletableFuture.supplyAsync(() -> text).thenApply(Stages::parse); // expect: IgnoredFuture
            CompletableFuture.runAsync(() -> parse(text)).whenComplete((none, failure) -> done.countDown()); // expect: IgnoredFuture
            CompletableFuture<Void> unread = CompletableFuture.runAsync(() -> parse(text)); // expect: IgnoredFuture
            load(text); // expect: IgnoredFuture
        }

        void seen(String text, List<CompletableFuture<?>> all) {
            CompletableFuture.runAsync(() -> parse(text)).whenComplete((none, failure) -> System.out.println(failure));
            CompletableFuture.supplyAsync(() -> parse(text)).thenApply(number -> number + 1).handle((number, failure) -> 0);
            CompletableFuture.runAsync(() -> System.out.println(text));
            CompletableFuture<Void> awaited = CompletableFuture.runAsync(() -> parse(text));
            CompletableFuture.allOf(awaited, load(text)).join();
            all.add(CompletableFuture.runAsync(() -> parse(text)));
        }
    }
}
