package dev.safepool.spring;

import dev.safepool.SafePool;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * The bean {@code applicationTaskExecutor}. It is of Boot's type, so that code which injects, customizes or measures that
 * bean goes on working, but a {@link SafePool} runs its tasks.
 */
@SuppressWarnings("serial")
public class SafeTaskExecutor extends ThreadPoolTaskExecutor {
    private final PoolRecipe recipe;
    private final Supplier<ManagedPool> management;
    private @Nullable ThreadFactory standIns;
    private boolean coreTimesOut;
    private boolean prestarts;
    private volatile @Nullable TaskDecorator decorator;

    /** The superclass keeps its own pool private, so each method that touches that one is overridden. */
    private volatile @Nullable SafePool pool;

    SafeTaskExecutor(PoolRecipe recipe, Supplier<ManagedPool> management) {
        this.recipe = recipe;
        this.management = management;
    }

    /**
     * For work that had a new thread for each task without the starter, and may rely on what such a thread inherits. It keeps
     * one, and a worker from this factory holds its place in the pool.
     */
    void keepThreadPerTask(ThreadFactory workers) {
        standIns = workers;
    }

    @Override
    protected ExecutorService initializeExecutor(ThreadFactory threads, RejectedExecutionHandler handler) {
        SafePool built = recipe.build(super.getCorePoolSize(), super.getMaxPoolSize(), getQueueCapacity(), builder -> {
            PoolRecipe.keepCustomHandler(builder, handler);
            builder.keepAlive(getKeepAliveSeconds(), TimeUnit.SECONDS).allowCoreTimeout(coreTimesOut);
            TaskDecorator current = task -> TaskDecorators.apply(decorator, task);
            return standIns == null
                    ? management.get().build(builder, threads, current)
                    : management.get().build(builder, standIns, threads, current);
        });
        if (prestarts) {
            built.prestartAllCoreThreads();
        }
        pool = built;
        return built;
    }

    @Override
    public ThreadPoolExecutor getThreadPoolExecutor() {
        SafePool built = pool;
        return built != null ? built : super.getThreadPoolExecutor();
    }

    @Override
    public void setTaskDecorator(TaskDecorator decorator) {
        this.decorator = decorator;
    }

    @Override
    public void setAllowCoreThreadTimeOut(boolean allowed) {
        coreTimesOut = allowed;
    }

    @Override
    public void setPrestartAllCoreThreads(boolean prestart) {
        prestarts = prestart;
    }

    @Override
    public synchronized void setCorePoolSize(int core) {
        boolean hasMax = super.getMaxPoolSize() != Integer.MAX_VALUE;
        ifBuilt(built -> built.resize(core, hasMax ? built.getMaximumPoolSize() : Math.max(core, 1)));
        super.setCorePoolSize(core);
    }

    @Override
    public synchronized void setMaxPoolSize(int max) {
        ifBuilt(built -> built.setMaximumPoolSize(PoolRecipe.limit(built.getCorePoolSize(), max)));
        super.setMaxPoolSize(max);
    }

    @Override
    public void setKeepAliveSeconds(int seconds) {
        ifBuilt(built -> built.setKeepAliveTime(seconds, TimeUnit.SECONDS));
        super.setKeepAliveSeconds(seconds);
    }

    @Override
    public int getCorePoolSize() {
        return read(SafePool::getCorePoolSize, super.getCorePoolSize());
    }

    @Override
    public int getMaxPoolSize() {
        return read(SafePool::getMaximumPoolSize, PoolRecipe.limit(super.getCorePoolSize(), super.getMaxPoolSize()));
    }

    @Override
    public int getPoolSize() {
        return read(SafePool::getPoolSize, super.getPoolSize());
    }

    @Override
    public int getQueueSize() {
        return read(built -> built.getQueue().size(), 0);
    }

    @Override
    public int getActiveCount() {
        return read(SafePool::getActiveCount, 0);
    }

    /** Leaves the pool to {@link PoolLifecycle}, as Spring would drop its queue. */
    @Override
    public void destroy() {}

    private void ifBuilt(Consumer<SafePool> change) {
        Optional.ofNullable(pool).ifPresent(change);
    }

    private int read(Function<SafePool, Integer> figure, int beforehand) {
        return Optional.ofNullable(pool).map(figure).orElse(beforehand);
    }
}
