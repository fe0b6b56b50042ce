import java.util.concurrent.*;
import lombok.*;

class Lombok {
    static ExecutorService make(BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(1, 1, 1, TimeUnit.SECONDS, queue, task -> new Thread(task, "a"));
    }

    @Getter
    private final ExecutorService shared = make(new SynchronousQueue<>());

    @Value
    static class FixBounds {
        int capacity;
    }

    @RequiredArgsConstructor
    static class Owner {
        private final ExecutorService pool;

        void nested() {
            pool.submit(() -> pool.submit(() -> 1).get()).isDone(); // expect: SelfDeadlock, IgnoredFuture
        }
    }

    static void use(Lombok lombok, Runnable job) {
        lombok.getShared().shutdown();
        @Cleanup("shutdown")
        ExecutorService local = make(new SynchronousQueue<>());
        local.execute(job);
        new Owner(make(new LinkedBlockingQueue<>(new FixBounds(Integer.MAX_VALUE).getCapacity()))); // expect: UnboundedQueue, UnclosedPool
    }
}
