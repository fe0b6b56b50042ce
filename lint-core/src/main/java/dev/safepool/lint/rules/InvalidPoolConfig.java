package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds arguments that make a pool throw or misbehave, on some count of CPUs. */
final class InvalidPoolConfig extends CreationRule {
    /** Larger machines exist, but most code never meets one. */
    private static final int COMMON_CPUS = 64;

    /** Up to this length, a burst soon fills the queue and the pool grows. */
    private static final Quantity ROOMY_QUEUE = Quantity.of(100);

    private static final Quantity ZERO = Quantity.of(0);

    /** A fault, and the least count of CPUs at which it is certain. */
    private record Fault(Quantity holds, String problem, String remedy, String failure) {
        Fault(Quantity holds, String problem, String remedy) {
            this(
                    holds,
                    problem,
                    remedy,
                    "The arguments are checked only at run time, so the code that sets the pool up throws, usually at start-up.");
        }
    }

    @Override
    public RuleId id() {
        return RuleId.INVALID_POOL_CONFIG;
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        Optional<Setup.Clue> refusal = pool.setup().grounds().refusal();
        if (refusal.isPresent()) {
            return Violation.at(
                            refusal.get().place(),
                            Phrases.pool(pool) + " " + refusal.get().label())
                    .advise("give its queue a capacity", "");
        } else if (pool.settings().isNeverInitialized()) {
            return Violation.at(
                            pool.site(),
                            Phrases.pool(pool)
                                    + " is no bean and is never initialized, so each task throws IllegalStateException")
                    .advise("return it from a `@Bean` method, or initialize it after its last setter", "");
        }
        Values values = context.model().values();
        List<Fault> faults = new ArrayList<>();
        addSizeFaults(pool, faults);
        addKeepAliveFaults(pool, values, context.model().roles(), faults);
        faults.removeIf(fault -> fault.holds.firstCpusWhereTrue() == 0);
        Fault worst = null;
        for (Fault fault : faults) {
            Fault met =
                    new Fault(fault.holds.and(pool.reached().possibly()), fault.problem, fault.remedy, fault.failure);
            int cpus = met.holds.firstCpusWhereTrue();
            worst = cpus > 0 && (worst == null || cpus < worst.holds.firstCpusWhereTrue()) ? met : worst;
        }
        if (worst == null) {
            return workerless(pool)
                    .or(() -> unorderedFutures(pool, context))
                    .or(() -> serial(pool))
                    .orElse(null);
        }
        int cpus = worst.holds.firstCpusWhereTrue();
        String machine = !worst.holds.dependsOnCpus()
                ? ""
                : cpus == 1 ? "on a machine with 1 CPU, " : "on a machine with " + cpus + " CPUs, ";
        String remedy = worst.remedy;
        return Violation.at(pool.site(), machine + Phrases.pool(pool) + " " + worst.problem)
                .failsBy(worst.failure
                        + (machine.isEmpty() ? "" : " Tests on a machine with another count of CPUs may pass."))
                .causedBy(remedy + cpus)
                .graded(cpus > COMMON_CPUS ? Severity.WARNING : Severity.ERROR)
                .suggest(() -> pool.isAsWritten()
                        ? context.replacements().corrected(pool, remedy)
                        : Suggestion.manual(remedy, ""));
    }

    private static void addSizeFaults(Pool pool, List<Fault> faults) {
        PoolSettings settings = pool.settings();
        PoolKind kind = pool.kind();
        boolean bySetters = kind.isSpring()
                || kind.isSafePool()
                || pool.has(PoolTrait.SIZED_BY_STEPS)
                || pool.containerOrigin().isPresent();
        Value coreSize = bySetters ? settings.get(Setting.CORE) : settings.argument(Setting.CORE);
        Value maxSize = bySetters ? settings.get(Setting.MAX) : settings.argument(Setting.MAX);
        if (pool.has(PoolTrait.ZERO_MEANS_DEFAULT)) {
            return;
        } else if (kind == PoolKind.SPRING_SIMPLE) {
            faults.add(new Fault(
                    settings.max().apply("==", ZERO),
                    "has a concurrency limit of 0, so it refuses every task",
                    "give it a limit of at least 1"));
            return;
        }
        Quantity core = coreSize == null ? Quantity.UNKNOWN : settings.number(coreSize);
        Quantity max = maxSize == null ? Quantity.UNKNOWN : settings.number(maxSize);
        String throwsIt = ", so making it throws IllegalArgumentException";
        faults.add(new Fault(core.apply("<", ZERO), "has a negative size" + throwsIt, "give it at least one thread"));
        if (kind.isJdkScheduler()) {
            boolean mayRunOnJava8 = Roles.javaRelease(pool.site()) <= 8;
            faults.add(
                    new Fault(
                            mayRunOnJava8 ? core.apply("==", ZERO) : ZERO,
                            "has no core thread, so on Java 8 it spins a CPU while it waits",
                            "give it at least one core thread",
                            "Its one thread polls for due tasks with the keep-alive time, which is zero on Java 8. Tasks do run, but a CPU is busy for as long as one is scheduled."));
            return;
        }
        faults.add(new Fault(
                max.apply("<=", ZERO),
                "may have no thread at all" + throwsIt,
                "give it at least one thread, as with Math.max(1, size)"));
        int cpus = Math.max(1, core.apply(">", max).firstCpusWhereTrue());
        String sizes =
                "has a core size of " + (long) core.low(cpus) + ", above its maximum of " + (long) max.high(cpus);
        faults.add(new Fault(
                core.apply(">", max),
                sizes + throwsIt,
                "keep the core size at or below the maximum, as with Math.min(core, max)"));
        for (PoolQueue queue : settings.queues()) {
            Quantity capacity = queue.capacity();
            if (capacity != null
                    && queue.api() != null
                    && queue.api() != QueueApi.SYNCHRONOUS
                    && settings.queues().size() == 1) {
                faults.add(new Fault(
                        capacity.apply("<=", ZERO),
                        "has a queue with no capacity" + throwsIt,
                        "give the queue a positive capacity, or hand tasks off directly"));
            }
        }
    }

    /** The setters are replayed in order, since each checks against what is set at that moment. */
    private static void addKeepAliveFaults(Pool pool, Values values, Roles roles, List<Fault> faults) {
        Value argument = pool.settings().argument(Setting.KEEP_ALIVE);
        Quantity keepAlive =
                argument != null ? values.number(argument) : pool.kind() == PoolKind.FIXED ? ZERO : Quantity.UNKNOWN;
        faults.add(new Fault(
                keepAlive.apply("<", ZERO),
                "has a negative keep-alive time, so making it throws IllegalArgumentException",
                "give it a keep-alive time of zero or more"));
        String problem =
                "lets core threads time out while its keep-alive time is zero, which throws IllegalArgumentException";
        String remedy = "set a positive keep-alive time before allowing core threads to time out";
        List<Use> setters = pool.kind().isSafePool()
                ? List.of()
                : pool.usage()
                        .setters()
                        .filter(use -> roles.settings(use.node()).contains(Setting.KEEP_ALIVE)
                                || roles.settings(use.node()).contains(Setting.CORE_TIMEOUT))
                        .all();
        boolean inOrder = !pool.kind().isSpring()
                && !pool.has(PoolTrait.SIZED_BY_STEPS)
                && setters.stream().map(use -> use.node().routine()).distinct().count() == 1;
        Quantity timesOut = ZERO;
        for (Use setter : setters) {
            List<Expr> arguments = ((Expr.Invocation) setter.node()).arguments;
            Quantity value =
                    arguments.isEmpty() ? Quantity.UNKNOWN : values.number(new Value(arguments.get(0), setter.frame()));
            if (roles.settings(setter.node()).contains(Setting.KEEP_ALIVE)) {
                keepAlive = value;
            } else {
                timesOut = value.and(
                        values.reached(new Value(setter.node(), setter.frame())).possibly());
            }
            if (inOrder || setter.equals(setters.get(setters.size() - 1))) {
                faults.add(new Fault(timesOut.and(keepAlive.apply("==", ZERO)), problem, remedy));
            }
        }
    }

    private static Optional<Violation> serial(Pool pool) {
        PoolSettings settings = pool.settings();
        if (!Set.of(PoolKind.PLAIN, PoolKind.SPRING_POOL, PoolKind.LIBRARY).contains(pool.kind())
                || !settings.core().is(0)
                || settings.growsBeforeQueueing()
                || settings.max().apply(">", Quantity.of(1)).firstCpusWhereTrue() == 0
                || !settings.queues().stream().allMatch(InvalidPoolConfig::isRoomy)
                || !settings.laterCoreSizes().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Violation.at(
                        pool.site(),
                        Phrases.pool(pool)
                                + " has no core threads, so it runs one task at a time until its queue is full")
                .graded(Severity.WARNING)
                .failsBy(
                        "A pool grows past its core size only when its queue is full. One thread does all the work, and tasks wait behind it while the maximum goes unused.")
                .causedBy(ROOMY_QUEUE)
                .advise("make the core size equal to the maximum, and let core threads time out", ""));
    }

    /** An unbounded queue is {@link UnreachableMaxThreads}' to report. */
    private static boolean isRoomy(PoolQueue queue) {
        Quantity capacity = queue.capacity();
        return capacity != null
                && !queue.isUnbounded()
                && !queue.overridesOffer()
                && capacity.isAlways(">=", ROOMY_QUEUE);
    }

    private static Optional<Violation> workerless(Pool pool) {
        String remedy = "pass the factory's Runnable to the thread, as in new Thread(worker, name)";
        return pool.settings()
                .threadWithoutWorker()
                .map(thread -> Violation.at(
                                pool.site(),
                                Phrases.pool(pool)
                                        + " has a thread factory that drops its Runnable, so it accepts tasks and never runs one")
                        .related(pool.site().contains(thread) ? null : thread, "this thread is not given the Runnable")
                        .failsBy(
                                "The Runnable is the pool's worker. A thread without it ends at once, so tasks stay queued and their futures never complete.")
                        .causedBy(thread)
                        .advise(remedy, ""));
    }

    private static Optional<Violation> unorderedFutures(Pool pool, Context context) {
        if (!pool.settings().queues().stream().allMatch(PoolQueue::ordersNaturally)
                || Stream.of(PoolRole.WRAPS_TASK, TaskRole.SUBMITS, TaskRole.EXECUTES)
                        .anyMatch(pool::overrides)) {
            return Optional.empty();
        }
        Set<Submission.Kind> wrapping = Set.of(Submission.Kind.SUBMIT, Submission.Kind.BATCH, Submission.Kind.STAGE);
        return pool.outermost()
                .flatMap(outer -> outer.usage().submissions())
                .first(submission -> wrapping.contains(submission.kind()))
                .map(submission -> Violation.at(
                                pool.site(),
                                Phrases.pool(pool) + " sorts tasks by their natural order, but `"
                                        + submission.call().name()
                                        + "` wraps them in futures that have none, so queueing one throws ClassCastException")
                        .failsBy(
                                "While a thread is free, tasks skip the queue and all is well. Under load, the submitter gets a ClassCastException, and its task is lost.")
                        .related(submission.call(), "submitted here")
                        .suggest(() -> context.replacements()
                                .corrected(pool, "use BoundedQueues.priority, which also orders submitted tasks")));
    }
}
