package shop;

import java.util.Timer;
import java.util.concurrent.*;

public class Orders {
    public static final ExecutorService WORKERS = Pools.workers();

    public static final ExecutorService 订单 = new ThreadPoolExecutor(
            Runtime.getRuntime().availableProcessors(),
            Runtime.getRuntime().availableProcessors(),
            60L,
            java.util.concurrent.TimeUnit.SECONDS,
            new LinkedBlockingQueue<Runnable>(),
            Executors.defaultThreadFactory(),
            new ThreadPoolExecutor.AbortPolicy());

    public Timer timer() {
        return new Timer("orders");
    }

    public Timer timer(int unused) {
        return new Timer("orders");
    }

    // threadpool-lint:ignore  LegacyTimer   covers nothing
    int count;
}
