package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Uses;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Lifetimes;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.model.Shutdowns;
import dev.safepool.lint.model.UnstoppedOwners;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Finds pools and timers that outlive the object that keeps them. */
final class UnclosedPool extends PoolRule {
    /**
     * A pool or a timer that nothing stops.
     *
     * @param holdsJvm whether its threads are seen not to be daemons
     */
    private record Running(
            Expr.Invocation creation, String phrase, Variable field, BooleanSupplier holdsJvm, Optional<Pool> pool) {}

    @Override
    public RuleId id() {
        return RuleId.UNCLOSED_POOL;
    }

    @Override
    public void check(Context context, Findings findings) {
        super.check(context, findings);
        for (Expr.Invocation timer : context.model().creations(Types.TIMER)) {
            findings.examine(timer, () -> checkTimer(context, timer).ifPresent(findings::add));
        }
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        Model model = context.model();
        PoolUsage usage = pool.usage();
        context.spring()
                .beanWithoutDestroyMethod(pool)
                .filter(bean -> isLeftRunning(model, pool, bean))
                .ifPresent(bean -> findings.add(Violation.at(
                                pool.holder(),
                                "the bean `" + bean.name()
                                        + "` has its destroy method switched off, and nothing else shuts its pool down, so its threads keep the JVM alive")
                        .advise("let Spring stop it", "@Bean(destroyMethod = \"shutdown\")")));
        Optional<Use> kept = usage.keptIn();
        if (pool.settings().threadsAllExpire()) {
            return;
        } else if (kept.isEmpty()) {
            usage.onlyLoan()
                    .filter(any -> !usage.isShutDown())
                    .flatMap(loan -> onlyLent(pool, loan))
                    .ifPresent(findings::add);
            return;
        } else if (usage.isBean() && !isForEachUser(pool, (Variable) kept.get().node())) {
            return;
        }
        String phrase = Phrases.pool(pool.heldView());
        Variable field = (Variable) kept.get().node();
        Optional<Violation> found;
        if (!usage.isShutDown()) {
            boolean endsWithJvm = Loads.of(model).runsOnce(pool.holder())
                    && usage.uses()
                            .ofKind(Use.Kind.PASSED)
                            .any(use -> model.roles().is(use.node(), PoolRole.STOPS_ARGUMENT_AT_EXIT));
            found = endsWithJvm
                    ? Optional.empty()
                    : neverStopped(
                            context,
                            new Running(pool.holder(), phrase, field, pool::hasUserThreads, Optional.of(pool)));
        } else {
            List<UnstoppedOwners.Forgotten> parts = field.isStatic()
                    ? List.of()
                    : new UnstoppedOwners(model)
                            .forgotten(kept.get(), usage.shutdowns().all());
            found = parts.isEmpty()
                    ? new StopPaths(pool).fault(field)
                    : Optional.of(inForgottenParts(pool, phrase, field, parts));
        }
        found.filter(violation -> !Shutdowns.mayHappenOutOfSight(model, usage.uses()))
                .ifPresent(findings::add);
    }

    /** A container does not stop such a bean, so a user that has an end must. */
    private static boolean isForEachUser(Pool pool, Variable field) {
        Lifetimes lifetimes = pool.model().lifetimes();
        return !lifetimes.stopMethods(field.enclosingType()).isEmpty()
                && pool.usage()
                        .uses()
                        .ofKind(Use.Kind.HANDED_OUT)
                        .any(use -> use.node() instanceof Method bean && lifetimes.hasShortScope(bean));
    }

    private static Optional<Violation> onlyLent(Pool pool, Node loan) {
        Model model = pool.model();
        TypeDecl owner = pool.holder().enclosingType();
        boolean isStatic = pool.holder().routine() instanceof Variable field
                ? field.isStatic()
                : pool.holder().routine() instanceof Method maker
                        && maker.modifiers().isStatic();
        return model.lifetimes().stopMethods(owner).stream()
                .findFirst()
                .filter(stop -> !isStatic
                        && !Loads.isLeaked(pool)
                        && (pool.hasUserThreads() || !Loads.of(model).lastsAsLongAsProcess(owner)))
                .map(stop -> Violation.at(
                                pool.holder(),
                                "only `" + loan.name()
                                        + "` gets this pool, and it never shuts it down, so its threads go on after "
                                        + Phrases.method(stop))
                        .related(stop, "this stop method cannot reach it")
                        .advise("keep the pool in a field, and shut it down in " + Phrases.method(stop), ""));
    }

    /** Code may get the bean by a call, and then stop it. */
    private static boolean isLeftRunning(Model model, Pool pool, Method bean) {
        return !pool.usage().isShutDown()
                && !pool.settings().threadsAllExpire()
                && pool.hasUserThreads()
                && !Shutdowns.mayHappenOutOfSight(model, pool.usage().uses())
                && model.calls().callers(bean).stream()
                        .allMatch(call -> model.callsOn(Value.of(call))
                                .none(use -> model.roles().fits(use, PoolRole.SHUTS_DOWN)));
    }

    private static Optional<Violation> checkTimer(Context context, Expr.Invocation timer) {
        Model model = context.model();
        Uses uses = model.values().uses(Value.of(timer));
        Search<Use> calls = uses.ofKind(Use.Kind.CALLED);
        Optional<Variable> field =
                uses.ofKind(Use.Kind.STORED).map(use -> (Variable) use.node()).first(Variable::isField);
        if (field.isEmpty()
                || calls.any(use -> model.roles().fits(use.node(), TaskRole.CANCELS))
                || calls.isEmpty()
                || Shutdowns.mayHappenOutOfSight(model, uses)) {
            return Optional.empty();
        }
        BooleanSupplier holdsJvm = () -> timer.arguments.stream()
                .noneMatch(flag -> model.resolver().isA(flag, "boolean")
                        && !model.values().number(Value.of(flag)).is(0));
        return neverStopped(
                context,
                new Running(timer, "timer `" + field.get().name() + "`", field.get(), holdsJvm, Optional.empty()));
    }

    private static Optional<Violation> neverStopped(Context context, Running running) {
        Model model = context.model();
        Lifetimes lifetimes = model.lifetimes();
        TypeDecl owner = ownerOf(running);
        String name = owner.named().name();
        Optional<Method> stop = lifetimes.stopMethods(owner).stream()
                .filter(method -> shouldStop(model, method, running))
                .findFirst();
        String subject = "nothing shuts down " + running.phrase;
        Violation violation;
        if (stop.isPresent()) {
            violation = Violation.at(
                            running.creation, subject + ", so its threads go on after " + Phrases.method(stop.get()))
                    .related(stop.get(), "this stop method passes it over");
        } else if (running.field.isStatic()) {
            return Optional.empty();
        } else if (!Loads.of(model).runsOnce(running.creation)) {
            violation = Violation.at(running.creation, subject + ", so its threads outlive each " + name);
        } else if (lifetimes.isBean(owner) && running.holdsJvm.getAsBoolean()) {
            violation = Violation.at(
                            running.creation,
                            subject + ", and its threads are no daemons, so they keep the JVM alive after the bean "
                                    + name + " is destroyed")
                    .failsBy(
                            "Closing the application context leaves these threads running, so the process does not exit, and each redeployment or restart of the context adds more.");
        } else {
            return Optional.empty();
        }
        return Optional.of(violation
                .related(running.field.contains(running.creation) ? null : running.field, "kept in this field")
                .suggest(() -> running.pool
                        .flatMap(pool -> context.replacements()
                                .stoppedItsOwnWay(pool, "where " + name + " is closed or stopped"))
                        .orElseGet(() -> context.replacements()
                                .stoppedWithOwner(running.creation, running.field, stop.orElse(null)))));
    }

    /** An object that makes a pool while it is constructed owns it, whichever of its helpers keeps it. */
    private static TypeDecl ownerOf(Running running) {
        Node routine = running.creation.routine();
        boolean whileConstructed = routine instanceof Method method
                ? method.isConstructor()
                : routine instanceof Variable field && !field.isStatic();
        return whileConstructed && !running.field.isStatic() ? routine.enclosingType() : running.field.enclosingType();
    }

    /** One object among many must not stop what they share, and daemons that last as long as the process need no stop. */
    private static boolean shouldStop(Model model, Method stop, Running running) {
        TypeDecl owner = ownerOf(running);
        boolean isResponsible = running.field.isStatic()
                ? stop.enclosingType() == owner
                        && (stop.modifiers().isStatic() || Loads.of(model).isSingleton(owner))
                : !stop.modifiers().isStatic();
        return isResponsible
                && (stop.own(Expr.Call.class).stream()
                                .anyMatch(call -> model.roles().is(call, PoolRole.SHUTS_DOWN))
                        || running.holdsJvm.getAsBoolean()
                        || !(running.field.isStatic() || Loads.of(model).lastsAsLongAsProcess(owner)));
    }

    private static Violation inForgottenParts(
            Pool pool, String phrase, Variable field, List<UnstoppedOwners.Forgotten> parts) {
        String name = field.enclosingType().named().name();
        UnstoppedOwners.Forgotten first = parts.get(0);
        String stop = Phrases.method(first.stopMethod());
        Violation violation = Violation.at(
                        pool.holder(),
                        "only stopping its " + name + " shuts down " + phrase + ", and " + stop + " never stops `"
                                + first.field().name() + "`")
                .failsBy(
                        "The part's threads and periodic tasks go on after its owner has stopped, and each new owner adds more.")
                .advise("stop `" + first.field().name() + "` in " + stop, "");
        parts.forEach(part -> violation
                .related(part.creation(), "a " + name + " is made here")
                .related(part.stopMethod(), "this stop method passes it over"));
        return violation;
    }
}
