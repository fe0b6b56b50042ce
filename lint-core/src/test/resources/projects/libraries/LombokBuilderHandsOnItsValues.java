// What a generated factory is given reaches the field, and a size that a builder sets is not taken for zero.
import java.util.concurrent.*;
import lombok.Builder;
import lombok.RequiredArgsConstructor;

public class LombokBuilderHandsOnItsValues {
    static class Workers {
        private final ExecutorService pool;

        @Builder
        Workers(int threads, BlockingQueue<Runnable> queue, ThreadFactory factory) {
            pool = new ThreadPoolExecutor(threads, threads, 0, TimeUnit.SECONDS, queue, factory);
        }

        public void close() {
            pool.shutdown();
        }
    }

    @RequiredArgsConstructor(staticName = "of")
    static class Limits {
        final int capacity;
    }

    static final ExecutorService POOL = new ThreadPoolExecutor( // expect: UnboundedQueue
            1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(Limits.of(Integer.MAX_VALUE).capacity), task -> new Thread(task, "a"));

    static final Workers WORKERS = Workers.builder()
            .threads(2)
            .queue(new ArrayBlockingQueue<>(10))
            .factory(task -> new Thread(task, "worker"))
            .build();
}
