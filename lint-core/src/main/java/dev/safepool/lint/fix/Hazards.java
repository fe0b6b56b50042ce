package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Locks;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Workload;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds the ways in which a bound on a pool could hang working code, or wake behaviour that has never run. */
final class Hazards {
    private static final String REFUSE =
            "bound it so that a full pool refuses a task and never waits, and handle that refusal";

    private record Question(Workload workload, boolean waits) {}

    private final Resolver resolver;
    private final Model model;
    private final Roles roles;
    private final Locks locks;
    private final ThreadNameReaders nameReaders;
    private final Map<Question, Optional<Node>> riskyCalls = new HashMap<>();

    Hazards(Model model, ThreadNameReaders nameReaders) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.locks = new Locks(model);
        this.nameReaders = nameReaders;
    }

    /**
     * A bound that all of a pool's tasks fit into wakes nothing, and makes nobody wait.
     *
     * @param waits whether a submitter would wait for room, and not be refused
     */
    Optional<Hazard> ofBounding(Pool pool, int bound, boolean waits) {
        return inEachView(
                pool,
                outer -> Loads.on(outer).backlog().isAtMost(bound - 1L)
                                || (!outer.settings().mayQueueWithoutBound() && EventLoops.fit(model, outer, bound))
                        ? Optional.empty()
                        : inHandler(outer).or(() -> inUsage(outer, waits)));
    }

    /** The ways in which a {@code SafePool} differs from the JDK's, even if it never fills. */
    Optional<Hazard> ofBuilder(Pool pool) {
        return (getsNewNames(pool) ? nameReaders.reliance(pool) : Optional.<Hazard>empty())
                .or(() -> ofLosingCollector(pool))
                .or(() -> inEachView(pool, this::inThreadState));
    }

    boolean mayNoticeNames(Pool pool) {
        return getsNewNames(pool)
                && (nameReaders.any(pool).isPresent()
                        || nameReaders.unreadFile().isPresent());
    }

    private static boolean getsNewNames(Pool pool) {
        return pool.settings().leavesThreadsUnnamed() || pool.kind().isForkJoin();
    }

    private static Optional<Hazard> inEachView(Pool pool, Function<Pool, Optional<Hazard>> search) {
        return pool.outermost().all().stream()
                .flatMap(outer -> search.apply(outer).stream())
                .findFirst();
    }

    /** The garbage collector stops a forgotten single-thread executor, and no other pool. */
    Optional<Hazard> ofLosingCollector(Pool pool) {
        return pool.kind() != PoolKind.SINGLE
                ? Optional.empty()
                : inEachView(
                        pool,
                        outer -> forgottenAt(outer)
                                .flatMap(place -> Hazard.at(
                                        Expressions.quote(outer) + " is not shut down "
                                                + (place == outer.holder() ? "at all" : "on the way out through here")
                                                + ", and the garbage collector stops only the JDK's single-thread executor",
                                        place,
                                        "shut it down on every path, and then bound it")));
    }

    private Optional<Node> forgottenAt(Pool outer) {
        Expr.Invocation holder = outer.holder();
        PoolUsage usage = outer.usage();
        if (Loads.isLeaked(outer)) {
            return Optional.of(holder);
        } else if (!usage.fields().isEmpty()
                || usage.escapes()
                || !usage.uses().ofKind(Use.Kind.CLOSED).isEmpty()) {
            return Optional.empty();
        }
        List<Node> shutdowns = usage.calls(PoolRole.SHUTS_DOWN).map(Use::node).all();
        return shutdowns.isEmpty() || shutdowns.stream().anyMatch(call -> call.routine() != holder.routine())
                ? Optional.empty()
                : model.values()
                        .flowOf(holder.routine())
                        .wayOut(holder, shutdowns::contains, call -> false)
                        .filter(exit -> exit instanceof Stmt);
    }

    /** The JDK replaces the thread of a task that throws out of {@code execute}, and a {@code SafePool} keeps it. */
    private Optional<Hazard> inThreadState(Pool outer) {
        if (outer.kind().isScheduler()) {
            return Optional.empty();
        }
        return outer.usage()
                .workload()
                .ofKind(Submission.Kind.EXECUTE, outer)
                .flatMap(submission -> Search.complete(submission.task().runs()))
                .map(run -> run.routine().own(Expr.Call.class))
                .filter(calls -> calls.stream().noneMatch(call -> roles.is(call, EditRole.CLEARS_THREAD_STATE)))
                .flatMap(Search::complete)
                .first(call -> roles.is(call, EditRole.SETS_THREAD_STATE))
                .flatMap(set -> Hazard.at(
                        "if this task throws, the next one would see " + Expressions.quote(set)
                                + ", since a SafePool keeps the thread",
                        set,
                        "remove the value in a finally block, and then bound the pool"));
    }

    private Optional<Hazard> inHandler(Pool outer) {
        Value handler = outer.settings().get(Setting.HANDLER);
        return handler == null || outer.settings().rejection().alwaysThrows()
                ? Optional.empty()
                : Hazard.at(
                        "a bound would wake the handler " + Expressions.quote(handler.node())
                                + ", which is not seen to throw",
                        handler.node(),
                        "check that the handler is right for a full pool, which it has never met, and then bound the pool");
    }

    private Optional<Hazard> inUsage(Pool outer, boolean waits) {
        PoolUsage usage = outer.usage();
        String name = Expressions.quote(outer);
        for (Use use : usage.uses().ofKind(Use.Kind.PASSED).all()) {
            if (isIoLibrary(resolver.callee((Expr.Invocation) use.node()).owner(), use.node())) {
                return Hazard.at(
                        "a network library submits to " + name + " from its I/O threads, through `"
                                + use.node().name() + "`",
                        use.node(),
                        "no bound is free of this hazard: choose one that the library never reaches, or let it make its own threads");
            }
        }
        for (Use use : usage.setters().all()) {
            if (roles.settings(use.node()).contains(Setting.MAX) && !isSetUpBy(use, outer)) {
                return Hazard.at(
                        "its maximum is changed later by " + Expressions.quote(use.node())
                                + ", and a bound would let it grow that far",
                        use.node(),
                        "check that so many threads are welcome, and then bound the pool");
            }
        }
        String ownTasks = "no bound is free of this hazard: give the inner tasks a pool of their own, or " + REFUSE;
        Workload workload = usage.workload();
        for (Submission stage : workload.ofKind(Submission.Kind.STAGE, outer).all()) {
            for (Use use : stage.futureUses().all()) {
                if (use.kind() == Use.Kind.CALLED
                        && usage.submissions()
                                .any(other -> other.call().end > stage.call().end
                                        && use.node().contains(other.call()))) {
                    return Hazard.at(
                            "one of its own tasks submits to " + name
                                    + " when it completes this stage, and could be refused or wait for itself",
                            use.node(),
                            ownTasks);
                }
            }
        }
        return workload.nearbyNestedIn(outer)
                .first()
                .flatMap(nested -> Hazard.at(
                        "one of its own tasks submits to " + name + " in "
                                + Expressions.memberAround(nested.inner().call()) + ", and could be refused"
                                + (waits ? " or wait for itself" : ""),
                        nested.inner().call(),
                        ownTasks))
                .or(() -> riskyCalls
                        .computeIfAbsent(
                                new Question(workload, waits),
                                key -> workload.nearbyLeadUp()
                                        .nearest(step -> inContext(step.node(), outer, waits)
                                                .isPresent())
                                        .map(Value::node))
                        .flatMap(code -> inContext(code, outer, waits)));
    }

    /** Spring's executors get their sizes from setters. */
    private static boolean isSetUpBy(Use setter, Pool pool) {
        return pool.kind().isSpring()
                && setter.node().routine() == pool.chain().get(0).site().routine();
    }

    private Optional<Hazard> inContext(Node code, Pool pool, boolean waits) {
        // A replacement that rejects never makes its submitter wait, whatever lock that holds.
        Set<Object> held = waits ? locks.heldAt(code) : Set.of();
        if (!held.isEmpty() && pool.usage().submissions().any(submission -> locks.takesAny(submission.task(), held))) {
            return Hazard.at(
                    Expressions.memberAround(code) + " submits to " + Expressions.quote(pool)
                            + " under a lock that a task takes, so if it waited for room it could wait for ever",
                    code,
                    REFUSE);
        }
        Node routine = code.routine();
        for (Node node = code; node != routine; node = node.parent()) {
            if (node.parent() instanceof Stmt.Try attempt && node == attempt.body) {
                for (Stmt.Catch handler : attempt.catches) {
                    if (catchesRejection(handler)) {
                        return Hazard.at(
                                "a bound would wake this catch of RejectedExecutionException in "
                                        + Expressions.memberAround(code) + ", which so far meant only shutdown",
                                handler.variable,
                                "make that catch tell a full pool from a stopped one, with isShutdown(), and then bound the pool");
                    }
                }
            }
        }
        return isIoCallback(routine)
                ? Hazard.at(
                        Expressions.memberAround(code) + " submits to " + Expressions.quote(pool)
                                + " from an I/O callback, which must neither wait nor fail",
                        code,
                        REFUSE + " in the callback")
                : Optional.empty();
    }

    static boolean catchesRejection(Stmt.Catch handler) {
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
