// Whatever the helper does, it cannot end a loop that swallows the interrupt. It may well end the other one.
import com.example.common.Threads;
import java.util.concurrent.*;

class HelperInAJarStopsThePool {
    private final ExecutorService pool = Executors.newFixedThreadPool(2);

    void start(BlockingQueue<String> events) {
        pool.execute(() -> {
            while (true) { // expect: UnstoppableTask
                try {
                    events.take();
                } catch (Exception ignored) {
                }
            }
        });
        pool.submit(() -> {
            while (true) {
                events.take();
            }
        });
    }

    void close() {
        Threads.shutdownPool(pool);
    }
}
