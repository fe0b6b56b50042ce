// The builder starts with no maximum, and hands off until it has a core size. One pool is behind every execAsync.
import cn.hutool.core.thread.ExecutorBuilder;
import cn.hutool.core.thread.GlobalThreadPool;
import cn.hutool.core.thread.NamedThreadFactory;
import cn.hutool.core.thread.RejectPolicy;
import cn.hutool.core.thread.ThreadUtil;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;

// quiet: UnclosedPool, UnboundedBlockingQueue
class HutoolBuilderAndGlobalPool {
    public static final ExecutorService PLAIN = ExecutorBuilder.create().build(); // expect: UnboundedThreads=error
    public static final ExecutorService CORE = new ExecutorBuilder().setCorePoolSize(4).build(); // expect: UnboundedThreads
    public static final ExecutorService BOUNDED = ExecutorBuilder.create().setCorePoolSize(4).setMaxPoolSize(8).build();
    public static final ExecutorService ARRAY = ExecutorBuilder.create().setCorePoolSize(4).setMaxPoolSize(4).useArrayBlockingQueue(10).build();
    public static final ExecutorService LINKED = ExecutorBuilder.create() // expect: UnboundedQueue, UnreachableMaxThreads
            .setCorePoolSize(4)
            .setMaxPoolSize(8)
            .setWorkQueue(new LinkedBlockingQueue<>())
            .setThreadFactory(new NamedThreadFactory("linked-", false))
            .build();
    public static final ExecutorService DROPS = ExecutorBuilder.create() // expect: SilentRejection
            .setMaxPoolSize(8)
            .setHandler(RejectPolicy.DISCARD.getValue())
            .build();
    public static final ExecutorService BLOCKS = ExecutorBuilder.create().setMaxPoolSize(8).setHandler(RejectPolicy.BLOCK.getValue()).build();
    public static final ExecutorService UPSIDE_DOWN = ThreadUtil.newExecutor(8, 4); // expect: InvalidPoolConfig
    public static final ExecutorService SERIAL = ThreadUtil.newExecutor(0, 8, 1_000); // expect: InvalidPoolConfig=warning
    public static final ExecutorService ENDLESS = ThreadUtil.newExecutor(4, 16, Integer.MAX_VALUE); // expect: UnboundedQueue, UnreachableMaxThreads
    public static final ExecutorService TIMERS = ThreadUtil.createScheduledExecutor(2); // expect: UnboundedScheduler
    static final ExecutorService SINGLE = ThreadUtil.newSingleExecutor();

    public static ExecutorService inSteps() {
        ExecutorBuilder builder = ExecutorBuilder.create();
        builder.setCorePoolSize(2);
        limit(builder);
        return builder.build();
    }

    private static void limit(ExecutorBuilder builder) {
        builder.setMaxPoolSize(4);
    }

    public static ExecutorService finishedElsewhere(com.example.Finisher finisher) {
        return finisher.finish(ExecutorBuilder.create());
    }

    public static void main(String[] arguments) {
        ThreadUtil.execute(() -> System.out.println("started")); // expect: UnboundedThreads=warning
    }

    public void each(List<Runnable> jobs) {
        for (Runnable job : jobs) {
            ThreadUtil.execAsync(job); // expect: UnboundedThreads=error
        }
    }

    public Future<?> one(Runnable job) {
        return GlobalThreadPool.submit(job); // expect: UnboundedThreads=error
    }

    public void onItsOwnThread(Runnable job) {
        ThreadUtil.execAsync(job, true);
    }

    public void leaks(Runnable job) {
        ExecutorService pool = ThreadUtil.newFixedExecutor(4, "job-", false); // expect: LeakedPool
        pool.execute(job);
    }

    public void waitsForItself() {
        SINGLE.submit(() -> SINGLE.submit(() -> 1).get()); // expect: SelfDeadlock
    }
}
