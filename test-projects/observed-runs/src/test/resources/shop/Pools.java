package shop;

import java.util.concurrent.*;

final class Pools {
    static ExecutorService fixed(BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, queue);
    }

    static class Derived extends ThreadPoolExecutor {
        Derived(BlockingQueue<Runnable> queue) {
            super(1, 1, 0, TimeUnit.SECONDS, queue);
        }
    }
}
