import com.alibaba.ttl.threadpool.TtlExecutors;
import com.google.common.util.concurrent.MoreExecutors;
import java.util.concurrent.*;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import shaded.com.google.common.util.concurrent.ThreadFactoryBuilder;

class Builders {
    static ThreadPoolExecutor make(ThreadFactory factory) {
        return new ThreadPoolExecutor(1, 1, 1, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), factory);
    }

    static Object guava = make(new ThreadFactoryBuilder().setDaemon(true).build()); // expect: UnnamedThreads
    static Object guavaNamed = make(new ThreadFactoryBuilder().setNameFormat("a-%d").setDaemon(true).build());
    static Object commons = make(new BasicThreadFactory.Builder().daemon(true).build()); // expect: UnnamedThreads
    static Object commonsNamed = make(new BasicThreadFactory.Builder().namingPattern("a-%d").build());
    static Object hutool = make(cn.hutool.core.thread.ThreadFactoryBuilder.create().build()); // expect: UnnamedThreads
    static Object hutoolNamed = make(cn.hutool.core.thread.ThreadFactoryBuilder.create().setNamePrefix("a-").build());

    static Object inSteps() {
        ThreadFactoryBuilder builder = new ThreadFactoryBuilder();
        builder.setNameFormat("a-%d");
        return make(builder.build());
    }

    void wrappers(ThreadFactory factory, Runnable job) {
        MoreExecutors.listeningDecorator(make(factory)).execute(job); // expect: LeakedPool
        TtlExecutors.getTtlExecutorService(make(factory)).execute(job); // expect: LeakedPool
        TtlExecutors.getTtlExecutorService(make(factory)).shutdown();
        MoreExecutors.getExitingExecutorService(make(factory)).execute(job); // expect: LeakedPool
        MoreExecutors.shutdownAndAwaitTermination(make(factory), 1, TimeUnit.SECONDS);
    }
}
