// A builder stands for its pool, whichever of the builder's types holds it.
import dev.safepool.PoolBuilder;
import dev.safepool.SafePool;

// quiet: UnboundedQueue
class SafePoolBuilderInVariable {
    public SafePool handsOut(boolean daemon) {
        PoolBuilder.QueueStep sized = SafePool.builder("a").threads(2);
        PoolBuilder builder = sized.queueCapacity(10);
        return builder.daemon(daemon).build();
    }

    public void leaks(Runnable job) {
        PoolBuilder builder = SafePool.builder("b").threads(2).queueCapacity(10); // expect: LeakedPool
        builder.build().execute(job);
    }
}
