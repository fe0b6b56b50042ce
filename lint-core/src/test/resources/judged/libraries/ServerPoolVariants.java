// Jetty's queue is bounded only by a maximum. Tomcat's pool grows first only once it is its queue's parent.
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.catalina.core.StandardThreadExecutor;
import org.apache.tomcat.util.threads.TaskQueue;
import org.apache.tomcat.util.threads.TaskThreadFactory;
import org.apache.tomcat.util.threads.ThreadPoolExecutor;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

// quiet: UnboundedBlockingQueue, UnclosedPool
class ServerPoolVariants {
    public static final Executor DEFAULTS = new QueuedThreadPool(); // expect: UnboundedQueue
    public static final Executor FEW = new QueuedThreadPool(4); // expect: UnboundedQueue
    public static final Executor IDLE_TIME = new QueuedThreadPool(64, 8, 60_000); // expect: UnboundedQueue
    public static final Executor NO_QUEUE = new QueuedThreadPool(64, 8, 60_000, null); // expect: UnboundedQueue
    public static final Executor GROWS = new QueuedThreadPool(64, 8, new BlockingArrayQueue<>(64, 64)); // expect: UnboundedQueue
    public static final Executor GROWS_TO = new QueuedThreadPool(64, 0, new BlockingArrayQueue<>(64, 64, 640));
    public static final Executor JDK_QUEUE = new QueuedThreadPool(64, 8, 60_000, new ArrayBlockingQueue<>(100));
    public static final Executor SWAPPED = new QueuedThreadPool(8, 64, new BlockingArrayQueue<>(10)); // expect: InvalidPoolConfig

    public static Executor unseenQueue(BlockingQueue<Runnable> queue) {
        return new QueuedThreadPool(64, 8, queue);
    }

    public static Executor limitless() {
        QueuedThreadPool pool = new QueuedThreadPool(200, 8, new BlockingArrayQueue<>(10)); // expect: UnboundedThreads
        pool.setMaxThreads(Integer.MAX_VALUE);
        return pool;
    }

    public void leaks(Runnable job) throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(8, 8, new BlockingArrayQueue<>(10)); // expect: LeakedPool
        pool.start();
        pool.execute(job);
    }

    public void stops(Runnable job) throws Exception {
        QueuedThreadPool pool = new QueuedThreadPool(8, 8, new BlockingArrayQueue<>(10));
        pool.start();
        pool.execute(job);
        pool.stop();
    }

    public static Executor orphanQueue() {
        return new ThreadPoolExecutor(8, 64, 60, TimeUnit.SECONDS, new TaskQueue()); // expect: UnboundedQueue, UnreachableMaxThreads, UnnamedThreads
    }

    public static Executor bounded() {
        TaskQueue queue = new TaskQueue(100);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(0, 64, 60, TimeUnit.SECONDS, queue, new TaskThreadFactory("web-", true, 5));
        queue.setParent(pool);
        pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy()); // expect: SilentRejection
        return pool;
    }

    public static Executor adoptedLater() {
        ThreadPoolExecutor pool = new ThreadPoolExecutor( // expect: UnboundedQueue, UnboundedThreads
                8, Integer.MAX_VALUE, 60, TimeUnit.SECONDS, new TaskQueue(), new TaskThreadFactory("web-", true, 5));
        ((TaskQueue) pool.getQueue()).setParent(pool);
        return pool;
    }

    public static Executor standard() {
        StandardThreadExecutor pool = new StandardThreadExecutor(); // expect: UnboundedQueue
        pool.setMaxThreads(400);
        return pool;
    }

    public static Executor standardBounded() {
        StandardThreadExecutor pool = new StandardThreadExecutor();
        pool.setMaxQueueSize(100);
        return pool;
    }
}
