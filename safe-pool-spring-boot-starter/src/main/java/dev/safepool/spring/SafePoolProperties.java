package dev.safepool.spring;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/** The settings that {@code spring.task.*} has no word for. A misspelt one stops the start. */
@ConfigurationProperties(SafePoolProperties.PREFIX)
public class SafePoolProperties {
    static final String PREFIX = "safe-pool";

    private final Execution execution = new Execution();
    private final Scheduling scheduling = new Scheduling();

    /** Whether the MDC, the security context and traces go with each task. It needs io.micrometer:context-propagation. */
    private boolean propagateContext;

    /** Further pools, by the names of their beans. */
    private final Map<String, Pool> pools = new LinkedHashMap<>();

    public Execution getExecution() {
        return execution;
    }

    public Scheduling getScheduling() {
        return scheduling;
    }

    public boolean isPropagateContext() {
        return propagateContext;
    }

    public void setPropagateContext(boolean propagateContext) {
        this.propagateContext = propagateContext;
    }

    public Map<String, Pool> getPools() {
        return pools;
    }

    /** What becomes of a task that finds neither a thread nor room in the queue. */
    public enum WhenFull {
        /** The submitter gets an exception. */
        REJECT,
        /** The submitter runs the task. */
        CALLER_RUNS,
        /** The submitter waits for room, and gets an exception once max-wait is over. */
        BLOCK
    }

    /** How a pool behaves under load. */
    public static class Execution {
        /** What becomes of a task that finds the pool full. By default it is rejected. */
        private @Nullable WhenFull whenFull;

        /** How long a submitter waits for room, if when-full is block. */
        private Duration maxWait = Duration.ofSeconds(30);

        /** Whether threads are added up to the maximum before any task is queued. */
        private boolean growBeforeQueueing;

        /** How long tasks may wait while none finishes, before the workers' stacks are logged. */
        private Duration stallAfter = Duration.ofSeconds(60);

        public @Nullable WhenFull getWhenFull() {
            return whenFull;
        }

        public void setWhenFull(@Nullable WhenFull whenFull) {
            this.whenFull = whenFull;
        }

        public Duration getMaxWait() {
            return maxWait;
        }

        public void setMaxWait(Duration maxWait) {
            this.maxWait = maxWait;
        }

        public boolean isGrowBeforeQueueing() {
            return growBeforeQueueing;
        }

        public void setGrowBeforeQueueing(boolean growBeforeQueueing) {
            this.growBeforeQueueing = growBeforeQueueing;
        }

        public Duration getStallAfter() {
            return stallAfter;
        }

        public void setStallAfter(Duration stallAfter) {
            this.stallAfter = stallAfter;
        }
    }

    /** The scheduler's settings. */
    public static class Scheduling {
        /** How many tasks may be scheduled at once. */
        private int queueCapacity = 10_000;

        /** How long due tasks may wait while none finishes, before the workers' stacks are logged. */
        private Duration stallAfter = Duration.ofSeconds(60);

        public int getQueueCapacity() {
            return queueCapacity;
        }

        public void setQueueCapacity(int queueCapacity) {
            this.queueCapacity = queueCapacity;
        }

        public Duration getStallAfter() {
            return stallAfter;
        }

        public void setStallAfter(Duration stallAfter) {
            this.stallAfter = stallAfter;
        }
    }

    /** A further pool. Its sizes are spelt as under {@code spring.task.execution.pool}. */
    public static class Pool extends Execution {
        /** How many tasks may wait, or 0 for none. Required. */
        private @Nullable Integer queueCapacity;

        /** How many threads start before tasks are queued. By default 8, or max-size if that is less. */
        private @Nullable Integer coreSize;

        /** How many threads may run while the queue is full. By default, the core size. */
        private @Nullable Integer maxSize;

        /** How long a thread may be idle before it exits. */
        private Duration keepAlive = Duration.ofSeconds(60);

        /** Whether idle core threads exit too. */
        private boolean allowCoreThreadTimeout = true;

        /** What the threads' names start with. By default, the pool's name and a hyphen. */
        private @Nullable String threadNamePrefix;

        /** How long its tasks get to finish when the application stops. By default, as long as the default pool's. */
        private @Nullable Duration awaitTerminationPeriod;

        public @Nullable Integer getQueueCapacity() {
            return queueCapacity;
        }

        public void setQueueCapacity(@Nullable Integer queueCapacity) {
            this.queueCapacity = queueCapacity;
        }

        public @Nullable Integer getCoreSize() {
            return coreSize;
        }

        public void setCoreSize(@Nullable Integer coreSize) {
            this.coreSize = coreSize;
        }

        public @Nullable Integer getMaxSize() {
            return maxSize;
        }

        public void setMaxSize(@Nullable Integer maxSize) {
            this.maxSize = maxSize;
        }

        public Duration getKeepAlive() {
            return keepAlive;
        }

        public void setKeepAlive(Duration keepAlive) {
            this.keepAlive = keepAlive;
        }

        public boolean isAllowCoreThreadTimeout() {
            return allowCoreThreadTimeout;
        }

        public void setAllowCoreThreadTimeout(boolean allowCoreThreadTimeout) {
            this.allowCoreThreadTimeout = allowCoreThreadTimeout;
        }

        public @Nullable String getThreadNamePrefix() {
            return threadNamePrefix;
        }

        public void setThreadNamePrefix(@Nullable String threadNamePrefix) {
            this.threadNamePrefix = threadNamePrefix;
        }

        public @Nullable Duration getAwaitTerminationPeriod() {
            return awaitTerminationPeriod;
        }

        public void setAwaitTerminationPeriod(@Nullable Duration awaitTerminationPeriod) {
            this.awaitTerminationPeriod = awaitTerminationPeriod;
        }
    }
}
