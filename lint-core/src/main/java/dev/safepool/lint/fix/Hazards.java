package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Effects;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Locks;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the ways in which a bound on a pool could hang working code, or wake behaviour that has never run. */
final class Hazards {

    private final Resolver resolver;
    private final Model model;
    private final Locks locks;
    private final Map<Unit, Optional<Hazard>> namingByUnit = new HashMap<>();

    Hazards(Model model) {
        this.model = model;

        this.resolver = model.resolver();

        this.locks = new Locks(model);
    }

    Optional<Hazard> ofBounding(Pool pool) {
        return dormantSettings(pool)
                .or(() -> ofNaming(pool))
                .or(() -> pool.outermost().stream()
                        .flatMap(outer -> inLife(outer).stream())
                        .findFirst());
    }

    /** Only a pool that leaves its threads unnamed has them renamed. */
    Optional<Hazard> ofNaming(Pool pool) {
        if (!pool.settings().leavesThreadsUnnamed() && !pool.kind().isForkJoin()) {
            return Optional.empty();
        }
        Set<Unit> units = new LinkedHashSet<>(List.of(pool.site().unit()));
        pool.outermost()
                .forEach(outer ->
                        outer.usage().uses().forEach(use -> units.add(use.node().unit())));
        return units.stream()
                .flatMap(unit -> namingByUnit.computeIfAbsent(unit, this::reliesOnNames).stream())
                .findFirst();
    }

    /** Tells from the text, which spares parsing every other call of {@code getName}. */
    private static boolean readsNames(Unit unit) {
        return Stream.of("currentThread", "getAllStackTraces", "hread.getName", "pool-", "thread-")
                .anyMatch(unit.code.chars()::contains);
    }

    private Optional<Hazard> reliesOnNames(Unit unit) {
        for (Node node : readsNames(unit) ? unit.named("getName", unit) : List.<Node>of()) {
            if (resolver.is(node, Effects.THREAD_NAME)) {
                for (Use use : model.values()
                        .uses(
                                new Value(node, Frame.NONE),
                                call -> call.target() != null && call.name().matches("toLowerCase|trim"))) {
                    if (use.node() instanceof Expr.Invocation
                            && Effects.TEXT_TESTS.contains(use.node().name())) {
                        return Hazard.at("the code may rely on the default names of threads", use.node());
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Hazard> dormantSettings(Pool pool) {
        PoolSettings settings = pool.settings();
        Value max = settings.get(Setting.MAX);
        boolean queued = settings.mayQueueWithoutBound();
        if (queued
                && max != null
                && !pool.kind().isScheduler()
                && !settings.hasOneSize()
                && !settings.max().isAlways("<=", settings.core().apply("max", Quantity.of(1)))) {
            return Hazard.at("a bound would let it grow above its core size, which it has never done", max.node());
        }
        for (Pool outer : pool.outermost()) {
            Value handler = outer.settings().get(Setting.HANDLER);
            if (handler != null && !outer.settings().rejection().alwaysThrows()) {
                return Hazard.at("a bound would wake a rejection handler that is not seen to throw", handler.node());
            }
        }
        return Optional.empty();
    }

    private Optional<Hazard> inLife(Pool outer) {
        PoolUsage usage = outer.usage();
        for (Use use : usage.uses()) {
            if (use.kind() == Use.Kind.PASSED
                    && isIoLibrary(resolver.callee((Expr.Invocation) use.node()).owner(), use.node())) {
                return Hazard.at("a network library submits to it from its I/O threads", use.node());
            } else if (use.kind() == Use.Kind.CALLED && use.node().name().equals("setMaximumPoolSize")) {
                return Hazard.at("its maximum is changed later, and a bound would let it grow that far", use.node());
            }
        }
        if (outer.kind().hasOneThread() && outer.isLeaked()) {
            return Hazard.at(
                    "nothing shuts it down, and unlike the JDK's single-thread executor a SafePool is not stopped by the garbage collector",
                    outer.holder());
        }

        Set<Node> submitting =
                usage.submissions().stream().map(Submission::call).collect(Collectors.toSet());
        for (Submission submission : usage.submissions()) {
            for (Use use : submission.kind() == Submission.Kind.STAGE ? submission.futureUses() : List.<Use>of()) {
                if (use.kind() == Use.Kind.CALLED
                        && use.node().all(Expr.Invocation.class).stream()
                                .anyMatch(call -> call.end > submission.call().end && submitting.contains(call))) {
                    return Hazard.at(
                            "one of its own tasks submits to it when it completes this stage, and could be refused or wait for itself",
                            use.node());
                }
            }
            for (Submission inner : usage.submissionsBy(submission.task())) {
                return Hazard.at(
                        "one of its own tasks submits to it, and could be refused or wait for itself", inner.call());
            }
        }
        return usage.leadUp().stream()
                .flatMap(context -> inContext(context, outer).stream())
                .findFirst();
    }

    private Optional<Hazard> inContext(Node code, Pool pool) {
        // A replacement that rejects never makes its submitter wait, whatever lock that holds.
        boolean waits = !pool.kind().isScheduler() && pool.settings().mayQueueWithoutBound();
        Set<Object> held = waits ? locks.heldAt(code) : Set.of();
        for (Submission submission :
                held.isEmpty() ? List.<Submission>of() : pool.usage().submissions()) {
            if (!Collections.disjoint(held, locks.takenBy(submission.task()))) {
                return Hazard.at(
                        "tasks are submitted under a lock that a task takes, so a submitter that waits for room could wait for ever",
                        code);
            }
        }
        Node routine = code.routine();
        for (Node node = code; node != routine; node = node.parent()) {
            if (node.parent() instanceof Stmt.Try attempt && node == attempt.body) {
                for (Stmt.Catch handler : attempt.catches) {
                    if (catchesRejection(handler)) {
                        return Hazard.at(
                                "a bound would wake this catch of RejectedExecutionException, which so far meant only shutdown",
                                handler.variable);
                    }
                }
            }
        }
        return isIoCallback(routine)
                ? Hazard.at("tasks are submitted from an I/O callback, which must neither wait nor fail", code)
                : Optional.empty();
    }

    private static boolean catchesRejection(Stmt.Catch handler) {
        return Stream.concat(
                        handler.types.stream(),
                        handler.own(Expr.InstanceOf.class).stream().map(test -> test.type))
                .anyMatch(type -> type.simpleName().equals(Types.simpleName(Types.REJECTION)));
    }

    private boolean isIoCallback(Node routine) {
        if (routine.unit().importsFrom("java.nio.channels")
                && routine.own(Expr.Call.class).stream().anyMatch(call -> resolver.is(call, Effects.SELECTS))) {
            return true;
        }
        if (routine instanceof Expr.Lambda) {
            Node receiver = routine.parent();
            return receiver instanceof Expr.Invocation call
                    ? isIoLibrary(resolver.callee(call).owner(), call)
                            || (call.name().equals("addListener") && importsIo(call))
                    : receiver instanceof Variable && isIoLibrary(resolver.typeOf(receiver), receiver);
        }
        return Effects.IO_CALLBACKS.contains(routine.name()) && isIoLibrary(Type.of(routine.enclosingType()), routine);
    }

    private boolean isIoLibrary(Type type, Node at) {
        return resolver.types().ancestors(type).stream()
                .anyMatch(ancestor -> ancestor.name().startsWith("?.")
                        ? importsIo(at)
                        : Effects.IO_PACKAGES.stream().anyMatch(ancestor.name()::startsWith));
    }

    private static boolean importsIo(Node at) {
        return Effects.IO_PACKAGES.stream()
                .anyMatch(prefix -> at.unit().importsFrom(prefix.substring(0, prefix.length() - 1)));
    }
}
