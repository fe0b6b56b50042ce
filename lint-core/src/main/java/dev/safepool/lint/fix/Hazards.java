package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Tracker;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Locks;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Workload;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the ways in which a bound on a pool could hang working code, or wake behaviour that has never run. */
final class Hazards {

    private final Resolver resolver;
    private final Model model;
    private final Roles roles;
    private final Locks locks;
    private final Map<Workload, Optional<Node>> riskyCalls = new HashMap<>();
    private final Map<Unit, Optional<Hazard>> namingByUnit = new HashMap<>();

    Hazards(Model model) {
        this.model = model;

        this.resolver = model.resolver();

        this.roles = model.roles();
        this.locks = new Locks(model);
    }

    Optional<Hazard> ofBounding(Pool pool) {
        return dormantSettings(pool)
                .or(() -> ofNaming(pool))
                .or(() -> pool.outermost().all().stream()
                        .flatMap(outer -> inUsage(outer).stream())
                        .findFirst());
    }

    /** Only a pool that leaves its threads unnamed has them renamed. */
    Optional<Hazard> ofNaming(Pool pool) {
        if (!pool.settings().leavesThreadsUnnamed() && !pool.kind().isForkJoin()) {
            return Optional.empty();
        }
        Set<Unit> units = new LinkedHashSet<>(List.of(pool.site().unit()));
        pool.outermost()
                .forEach(outer -> outer.usage()
                        .uses()
                        .gather(
                                Unit.class,
                                uses -> uses.map(use -> use.node().unit()).distinct())
                        .forEach(units::add));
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
        Tracker text =
                new Tracker(model.values(), call -> call.target() != null && roles.fits(call, EffectRole.KEEPS_TEXT));
        for (String getter :
                readsNames(unit) ? resolver.libraries().methodNames(ThreadRole.READS_NAME) : Set.<String>of()) {
            for (Node node : unit.named(getter, unit)) {
                Optional<Use> test = roles.is(node, ThreadRole.READS_NAME)
                        ? text.follow(new Value(node, Frame.NONE))
                                .all()
                                .first(use -> roles.fits(use.node(), EffectRole.TESTS_TEXT))
                        : Optional.empty();
                if (test.isPresent()) {
                    return Hazard.at(
                            "the code may rely on the default names of threads",
                            test.get().node());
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
        for (Pool outer : pool.outermost().all()) {
            Value handler = outer.settings().get(Setting.HANDLER);
            if (handler != null && !outer.settings().rejection().alwaysThrows()) {
                return Hazard.at("a bound would wake a rejection handler that is not seen to throw", handler.node());
            }
        }
        return Optional.empty();
    }

    private Optional<Hazard> inUsage(Pool outer) {
        PoolUsage usage = outer.usage();
        for (Use use : usage.uses().ofKind(Use.Kind.PASSED).all()) {
            if (isIoLibrary(resolver.callee((Expr.Invocation) use.node()).owner(), use.node())) {
                return Hazard.at("a network library submits to it from its I/O threads", use.node());
            }
        }
        for (Use use : usage.setters().all()) {
            if (roles.settings(use.node()).contains(Setting.MAX)) {
                return Hazard.at("its maximum is changed later, and a bound would let it grow that far", use.node());
            }
        }
        if (outer.kind().hasOneThread() && outer.isLeaked()) {
            return Hazard.at(
                    "nothing shuts it down, and unlike the JDK's single-thread executor a SafePool is not stopped by the garbage collector",
                    outer.holder());
        }

        Workload workload = usage.workload();
        for (Submission stage : workload.ofKind(Submission.Kind.STAGE, outer).all()) {
            for (Use use : stage.futureUses().all()) {
                if (use.kind() == Use.Kind.CALLED
                        && usage.submissions()
                                .any(other -> other.call().end > stage.call().end
                                        && use.node().contains(other.call()))) {
                    return Hazard.at(
                            "one of its own tasks submits to it when it completes this stage, and could be refused or wait for itself",
                            use.node());
                }
            }
        }
        return workload.nearbyNestedIn(outer)
                .first()
                .flatMap(nested -> Hazard.at(
                        "one of its own tasks submits to it, and could be refused or wait for itself",
                        nested.inner().call()))
                .or(() -> riskyCalls
                        .computeIfAbsent(
                                workload,
                                key -> workload.nearbyLeadUp()
                                        .nearest(code -> inContext(code, outer).isPresent()))
                        .flatMap(code -> inContext(code, outer)));
    }

    private Optional<Hazard> inContext(Node code, Pool pool) {
        // A replacement that rejects never makes its submitter wait, whatever lock that holds.
        boolean waits = !pool.kind().isScheduler() && pool.settings().mayQueueWithoutBound();
        Set<Object> held = waits ? locks.heldAt(code) : Set.of();
        if (!held.isEmpty() && pool.usage().submissions().any(submission -> locks.takesAny(submission.task(), held))) {
            return Hazard.at(
                    "tasks are submitted under a lock that a task takes, so a submitter that waits for room could wait for ever",
                    code);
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
        if (routine.own(Expr.Call.class).stream().anyMatch(call -> roles.is(call, EffectRole.SELECTS))) {
            return true;
        }
        if (routine instanceof Expr.Lambda) {
            Node receiver = routine.parent();
            return receiver instanceof Expr.Invocation call
                    ? isIoLibrary(resolver.callee(call).owner(), call)
                            || (roles.fits(call, EffectRole.ADDS_LISTENER) && importsIo(call))
                    : receiver instanceof Variable && isIoLibrary(resolver.typeOf(receiver), receiver);
        }
        return roles.fits(routine, EffectRole.IO_CALLBACK) && isIoLibrary(Type.of(routine.enclosingType()), routine);
    }

    private boolean isIoLibrary(Type type, Node at) {
        return resolver.types().ancestors(type).stream()
                .anyMatch(ancestor -> ancestor.name().startsWith("?.")
                        ? importsIo(at)
                        : resolver.libraries().typeHas(ancestor.name(), TypeRole.NETWORK_IO));
    }

    private boolean importsIo(Node at) {
        return at.unit().imports.stream()
                .anyMatch(declared -> resolver.libraries()
                        .typeHas(declared.name() + (declared.onDemand() ? "." : ""), TypeRole.NETWORK_IO));
    }
}
