// A sequential executor has a queue of its own, and no thread. A direct executor has neither.
import com.google.common.util.concurrent.MoreExecutors;
import dev.safepool.SafePools;
import java.util.concurrent.Executor;

// quiet: UnnamedThreads, UnboundedThreads, LeakedPool, UnclosedPool
class GuavaSequentialExecutor {
    private static final Executor BOUNDED = SafePools.fixed("bounded", 4, 100);
    public final Executor inOrder = MoreExecutors.newSequentialExecutor(BOUNDED); // expect: UnboundedQueue=error
    public final Executor direct = MoreExecutors.newDirectExecutorService();

    public void two(Runnable first, Runnable second) {
        Executor pair = MoreExecutors.newSequentialExecutor(BOUNDED); // expect: UnboundedQueue=warning
        pair.execute(first);
        pair.execute(second);
    }

    public void close() {}
}
