// Spring runs these methods on a pool, so a failure skips the count and leaves the tenant on the worker.
import java.util.concurrent.CountDownLatch;
import org.springframework.scheduling.annotation.Async;

class AsyncMethodsAreTasks {
    static class Importer {
        private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

        @Async
        public void load(String tenant, String row, CountDownLatch done) {
            TENANT.set(tenant); // expect: PooledThreadLocal
            Long.parseLong(row);
            done.countDown(); // expect: SkippedSignal
        }
    }

    void run(Importer importer) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        importer.load("shop", "1", done);
        done.await();
    }
}
