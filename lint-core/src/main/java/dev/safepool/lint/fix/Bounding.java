package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.load.Bound;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.load.Load;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.tree.Node;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses how one pool gets its bound, and grades that. */
final class Bounding {
    private final Model model;
    private final Hazards hazards;
    private final Pool pool;
    private final FixBounds limits;
    private final boolean limitsThreads;

    Bounding(Model model, Hazards hazards, Pool pool, FixBounds limits) {
        this.model = model;
        this.hazards = hazards;
        this.pool = pool;
        this.limits = limits;
        this.limitsThreads = !pool.kind().isScheduler() && !pool.settings().mayQueueWithoutBound();
    }

    Suggestion suggestion() {
        if (pool.kind().isSpring()) {
            return throughSetters();
        }
        SwapBlockers blockers = new SwapBlockers(model, pool, limits);
        Optional<Hazard> blocker = blockers.ofAnyBound();
        if (blocker.isPresent()) {
            return isSortedInPlace() && blockers.ofBuilder().isEmpty()
                    ? builder(null, false, "").despite(blocker.get())
                    : blocker.get().forbid();
        }
        JdkBound jdk = new JdkBound(model, pool, limits);
        NeverFills.Proof proof = prove(jdk);
        Optional<Hazard> noBuilder = limits.target() == Target.JDK ? jdk.blocker() : blockers.ofBuilder();
        if (limits.target() == Target.SAFE_POOL && noBuilder.isEmpty()) {
            Suggestion built = withBuilder(proof);
            if (proof == null || built.grade() == Grade.SAFE) {
                return built;
            }
        }
        if (proof != null) {
            return jdk.change(proof.size(), false).safe(advice(), proof.reason());
        }
        Optional<Hazard> noJdk = pool.kind() == PoolKind.PLAIN ? jdk.blocker() : noBuilder;
        return noJdk.map(Hazard::forbid).orElseGet(() -> inPlace(jdk));
    }

    private NeverFills.@Nullable Proof prove(JdkBound jdk) {
        boolean handsOff = pool.settings().queues().stream().allMatch(PoolQueue::isHandOff);
        if (limitsThreads && !(handsOff && pool.settings().core().isAlways("<=", Quantity.of(limits.maxThreads())))) {
            return null;
        }
        return new NeverFills(model, pool)
                .prove(bound(), !limitsThreads)
                .filter(proof -> jdk.blocker().isEmpty() && jdk.evaluatesAlike() && replacesOnlyConstants())
                .orElse(null);
    }

    /** A capacity or maximum that the edit drops must not be a value that could differ from run to run. */
    private boolean replacesOnlyConstants() {
        Value max = pool.settings().argument(Setting.MAX);
        List<? extends Node> dropped = pool.kind() != PoolKind.PLAIN
                ? List.of()
                : limitsThreads && max != null
                        ? List.of(max.node())
                        : Expressions.argumentsOf(
                                pool.settings().queues().get(0).origin());
        return dropped.stream().allMatch(value -> Certainties.isConstant(model.resolver(), value));
    }

    private Suggestion withBuilder(NeverFills.@Nullable Proof proof) {
        boolean waits = SafePoolDesigner.wouldBlock(pool);
        Optional<Hazard> hazard = hazards.ofBuilder(pool);
        if (proof != null && hazard.isEmpty() && !hazards.mayNoticeNames(pool)) {
            return builder(proof.size(), waits, "").safe(advice(), proof.reason());
        }
        hazard = hazard.or(() -> hazards.ofBounding(pool, bound(), waits));
        return hazard.map(seen -> builder(null, false, "").despite(seen))
                .orElseGet(() -> builder(knownSize(), waits, comment(waits)).unsafe(advice(), whatToCheck(waits)));
    }

    private Change builder(@Nullable String tasks, boolean waits, String comment) {
        return new BuilderCall(model, pool, SafePoolDesigner.design(model, pool, limits, waits), tasks, limits)
                .change(comment);
    }

    private Suggestion inPlace(JdkBound jdk) {
        boolean waits = jdk.canWait();
        String check = whatToCheck(waits);
        return hazards.ofLosingCollector(pool)
                .or(() -> hazards.ofBounding(pool, bound(), waits))
                .map(seen -> jdk.change(null, false).despite(seen))
                .orElseGet(() -> jdk.change(knownSize(), waits)
                        .withComment(pool.site(), comment(waits))
                        .unsafe(advice(), check));
    }

    private Suggestion throughSetters() {
        SpringBound setters = new SpringBound(model, pool, limits);
        boolean waits = pool.kind() == PoolKind.SPRING_SIMPLE;
        String check = whatToCheck(waits);
        return setters.blocker()
                .or(() -> waits && Loads.isFedByRequests(pool)
                        ? Hazard.at(
                                "at its limit this executor would hold up the threads of requests",
                                pool.site(),
                                "use a ThreadPoolTaskExecutor with a maximum and a capacity, which rejects when it is full")
                        : Optional.empty())
                .map(Hazard::forbid)
                .or(() -> hazards.ofBounding(pool, bound(), waits).map(setters.change(comment(waits))::despite))
                .orElseGet(() -> setters.change(comment(waits)).unsafe(setters.advice(), check));
    }

    /** Then the builder can show a bounded queue with the same order. */
    private boolean isSortedInPlace() {
        PoolQueue queue = pool.settings().queues().get(0);
        return limits.target() == Target.SAFE_POOL
                && Expressions.isPlainNew(queue.origin(), QueueApi.PRIORITY)
                && queue.origin().parent() == pool.site();
    }

    private int bound() {
        return limitsThreads ? limits.maxThreads() : limits.queueCapacity();
    }

    private String advice() {
        if (limitsThreads) {
            return "give the pool a thread limit";
        }
        Node queue = pool.settings().queues().get(0).origin();
        String where = pool.site().contains(queue) || !pool.isDirect() ? "" : " where it is made";
        return (pool.kind().isScheduler() ? "use a scheduler with a bounded queue" : "bound the queue" + where)
                + (PinnedMaximum.isNeeded(pool)
                        ? ", and lower the maximum to the threads that the pool uses today"
                        : "");
    }

    /** What stands above the bound: what is known of the load, or else a reminder that the size is a guess. */
    private String comment(boolean waits) {
        if (!limits.basis().isEmpty()) {
            return limits.basis();
        }
        List<Load> loads = pool.outermost().map(Loads::on).all();
        boolean isKnown = loads.stream()
                .allMatch(load -> load.isFixed()
                        && (waits || !load.backlog().isBatchOfData())
                        && (load.backlog().count() <= bound() || knownSize() != null));
        return isKnown
                ? "Room for today's load: it "
                        + loads.stream()
                                .max(Comparator.comparingLong(
                                        load -> load.backlog().count()))
                                .orElseThrow()
                                .words()
                                .replace("`", "")
                        + "."
                : "TODO: " + whatToCheck(waits);
    }

    /** The number of tasks, where that is known and more than the usual capacity holds. */
    private @Nullable String knownSize() {
        List<Bound> backlogs =
                pool.outermost().map(outer -> Loads.on(outer).backlog()).all();
        long most = backlogs.stream().mapToLong(Bound::count).max().orElse(0);
        return !limitsThreads
                        && !pool.kind().isSpring()
                        && most > bound()
                        && backlogs.stream().allMatch(backlog -> backlog.isAtMost(Bound.VAST - 1))
                ? Literals.of(most)
                : null;
    }

    private String whatToCheck(boolean waits) {
        String whenFull =
                waits ? "then submitters wait" : limitsThreads ? "more tasks are rejected" : "more are rejected";
        return limitsThreads
                ? "check that " + limits.maxThreads() + " threads are enough; " + whenFull
                : String.format(
                        Locale.ROOT, "check that %,d waiting tasks are enough; %s", limits.queueCapacity(), whenFull);
    }
}
