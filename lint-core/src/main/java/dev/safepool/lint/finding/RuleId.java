package dev.safepool.lint.finding;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every kind of finding, with its severity in the {@code recommended} preset. */
public enum RuleId {
    UNBOUNDED_QUEUE("UnboundedQueue", Severity.ERROR),
    UNBOUNDED_THREADS("UnboundedThreads", Severity.ERROR),
    UNBOUNDED_SCHEDULER("UnboundedScheduler", Severity.WARNING),
    UNREACHABLE_MAX_THREADS("UnreachableMaxThreads", Severity.ERROR),
    INVALID_POOL_CONFIG("InvalidPoolConfig", Severity.ERROR),
    UNNAMED_THREADS("UnnamedThreads", Severity.WARNING),
    SILENT_REJECTION("SilentRejection", Severity.WARNING),
    LEAKED_POOL("LeakedPool", Severity.ERROR),
    UNCLOSED_POOL("UnclosedPool", Severity.WARNING),
    SHARED_POOL_SHUTDOWN("SharedPoolShutdown", Severity.WARNING),
    UNCANCELLED_PERIODIC_TASK("UncancelledPeriodicTask", Severity.WARNING),
    AWAIT_WITHOUT_SHUTDOWN("AwaitWithoutShutdown", Severity.WARNING),
    SHUTDOWN_ORDER("ShutdownOrder", Severity.WARNING),
    UNSTOPPABLE_TASK("UnstoppableTask", Severity.WARNING),
    SKIPPED_SIGNAL("SkippedSignal", Severity.WARNING),
    POOLED_THREAD_LOCAL("PooledThreadLocal", Severity.WARNING),
    LOST_CONTEXT("LostContext", Severity.WARNING),
    SELF_DEADLOCK("SelfDeadlock", Severity.ERROR),
    IGNORED_FUTURE("IgnoredFuture", Severity.WARNING),
    UNGUARDED_PERIODIC_TASK("UnguardedPeriodicTask", Severity.WARNING),
    CANCELLED_TASK_RETENTION("CancelledTaskRetention", Severity.WARNING),
    UNSAFE_RESIZE("UnsafeResize", Severity.WARNING),
    IGNORED_OFFER("IgnoredOffer", Severity.WARNING),
    BLOCKING_COMMON_POOL("BlockingCommonPool", Severity.WARNING),
    INEFFECTIVE_ASYNC("IneffectiveAsync", Severity.WARNING),
    STARVED_SCHEDULER("StarvedScheduler", Severity.WARNING),
    LEGACY_TIMER("LegacyTimer", Severity.WARNING),
    RAW_THREAD("RawThread", null),
    UNBOUNDED_BLOCKING_QUEUE("UnboundedBlockingQueue", null),
    UNREADABLE_SOURCE("UnreadableSource", Severity.ERROR),
    NOT_READ("NotRead", Severity.WARNING),
    INCOMPLETE_ANALYSIS("IncompleteAnalysis", Severity.WARNING),
    INVALID_SUPPRESSION("InvalidSuppression", Severity.WARNING),
    UNUSED_SUPPRESSION("UnusedSuppression", Severity.WARNING);

    private final String id;
    private final @Nullable Severity recommended;

    RuleId(String id, @Nullable Severity recommended) {
        this.id = id;
        this.recommended = recommended;
    }

    public static Optional<RuleId> of(String id) {
        return Arrays.stream(values()).filter(rule -> rule.id.equals(id)).findFirst();
    }

    /** The name that users see and write. */
    public String id() {
        return id;
    }

    /** Empty for a rule that is off by default. */
    public Optional<Severity> recommended() {
        return Optional.ofNullable(recommended);
    }
}
