import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

class SkippedSignal {
    private final ExecutorService pool = Executors.newFixedThreadPool(4);
    private final Semaphore slots = new Semaphore(4);
    private final Semaphore inside = new Semaphore(4);
    private final Semaphore tried = new Semaphore(4);

    static int parse(String row) { return Integer.parseInt(row); }

    void returnsEarly(String row) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        pool.execute(() -> {
            if (row.isEmpty()) {
                return;
            }
            done.countDown(); // expect: SkippedSignal
        });
        done.await();
    }

    void catches(String row) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(4);
        pool.execute(() -> {
            try {
                parse(row);
            } catch (Exception e) {
                e.printStackTrace();
            }
            done.countDown();
        });
        pool.execute(() -> {
            try {
                parse(row);
                done.countDown(); // expect: SkippedSignal
            } catch (Exception e) {
                e.printStackTrace();
            }
        });
        pool.execute(() -> {
            try {
                parse(row);
                done.countDown();
            } catch (RuntimeException e) {
                parse("0");
                done.countDown();
            }
        });
        pool.execute(() -> {
            System.out.println(row);
            done.countDown();
            parse(row);
        });
        done.await();
    }

    static class Worker implements Runnable {
        private final CountDownLatch done;

        Worker(CountDownLatch done) { this.done = done; }

        @Override
        public void run() {
            parse("x");
            finish(); // expect: SkippedSignal
        }

        private void finish() { done.countDown(); }
    }

    void named() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        pool.execute(new Worker(done));
        done.await();
    }

    private void load(String row, CountDownLatch done) {
        parse(row);
        done.countDown(); // expect: SkippedSignal
    }

    private void loadGuarded(String row, CountDownLatch done) {
        parse(row);
        done.countDown();
    }

    void throughHelpers(String row) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(2);
        CompletableFuture.runAsync(() -> load(row, done), pool);
        pool.execute(() -> {
            try {
                loadGuarded(row, done);
            } catch (RuntimeException e) {
                done.countDown();
            }
        });
        done.await();
    }

    void notInATask(String row) throws InterruptedException {
        CountDownLatch start = new CountDownLatch(1);
        pool.submit(() -> {
            start.await();
            return 1;
        });
        parse(row);
        start.countDown();
    }

    void permits(String row) throws InterruptedException {
        slots.acquire();
        pool.execute(() -> {
            parse(row);
            slots.release(); // expect: SkippedSignal
        });
        pool.execute(() -> {
            parse(row);
            inside.acquireUninterruptibly();
            try {
                parse(row);
            } finally {
                inside.release();
            }
        });
        pool.execute(() -> {
            if (!tried.tryAcquire()) {
                return;
            }
            try {
                parse(row);
            } finally {
                tried.release();
            }
        });
    }

    int narrowCatch(String row) {
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        pool.execute(() -> answer.complete(parse(row))); // expect: SkippedSignal
        return answer.thenApply(number -> number + 1).join();
    }

    int limited(String row) {
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        pool.execute(() -> answer.complete(parse(row)));
        return answer.orTimeout(1, TimeUnit.SECONDS).join();
    }

    int handled(String row) {
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        CompletableFuture.runAsync(() -> answer.complete(parse(row)), pool).exceptionally(failure -> {
            answer.completeExceptionally(failure);
            return null;
        });
        return answer.join();
    }

    int alreadyDone() {
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        pool.execute(() -> {
            if (answer.isDone()) {
                return;
            }
            answer.complete(1);
        });
        return answer.join();
    }

    void polls(ScheduledExecutorService timer, AtomicBoolean ready) throws InterruptedException {
        CountDownLatch up = new CountDownLatch(1);
        timer.scheduleAtFixedRate(() -> {
            if (!ready.get()) {
                return;
            }
            up.countDown();
        }, 1, 1, TimeUnit.SECONDS);
        up.await();
    }
}
