package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Lifetimes;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds objects that shut down a pool that others still use. */
final class SharedPoolShutdown extends PoolRule {

    @Override
    public RuleId id() {
        return RuleId.SHARED_POOL_SHUTDOWN;
    }

    @Override
    public void check(Context context, Findings findings) {
        super.check(context, findings);
        Model model = context.model();
        for (Variable field : model.values().injectionPoints().all()) {
            if (model.values().injectionPoints().beansFor(field).stream().anyMatch(model.lifetimes()::hasShortScope)) {
                continue; // Each user gets a pool of its own.
            }
            findings.examine(
                    field,
                    () -> model.callsOn(Value.of(field)).forEach(call -> {
                        if (model.roles().fits(call, PoolRole.SHUTS_DOWN)
                                && isByOneOfMany(model, call)
                                && !isConditional(model, call)) {
                            findings.add(complain(
                                            call,
                                            "the executor that is injected as `" + field.name()
                                                    + "`, which the container shares")
                                    .related(field, "injected here"));
                        }
                    }));
        }
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        Model model = context.model();
        Optional<Use> kept = pool.usage().keptIn();
        if (kept.isEmpty()) {
            return;
        }
        Variable home = (Variable) kept.get().node();
        pool.usage().shutdowns().forEach(shutdown -> {
            Node call = shutdown.outermostCall();
            if (!(call instanceof Expr.Invocation && call.routine() instanceof Method method)
                    || method.modifiers().isStatic()) {
                return;
            }
            boolean isOwn = !home.isStatic()
                    && model.resolver()
                            .types()
                            .isA(
                                    Type.of(method.enclosingType()),
                                    home.enclosingType().qualifiedName());
            // A nested builder only holds the pool for the object that it is about to make.
            boolean isFromBuilder = !home.isStatic() && method.enclosingType().contains(home);
            if (isOwn || isFromBuilder || method.enclosingType().isAnonymous()) {
                return;
            }
            Optional<Node> lending = lendingToOneOfSeveral(model, pool, method.enclosingType());
            if (lending.isPresent() && !isConditional(model, call) && isCalled(model, method)) {
                findings.add(
                        complain(call, Phrases.pool(pool.heldView()) + ", which it only borrows and others still use")
                                .related(lending.get(), "lent here")
                                .related(pool.holder(), "the pool is made here"));
            } else if (lending.isEmpty()
                    && Loads.of(model).runsOnce(pool.holder())
                    && isByOneOfMany(model, call)
                    && (home.isStatic() || Loads.of(model).isSingleton(home.enclosingType()))
                    && !isLent(pool, method.enclosingType())) {
                findings.add(complain(
                                call,
                                Phrases.pool(pool.heldView())
                                        + ", which the whole process shares and nothing makes again")
                        .related(pool.holder(), "the pool is made here"));
            }
        });
    }

    /** A wrapper has all the methods of an executor, whether or not anybody calls them. */
    private static boolean isCalled(Model model, Method stop) {
        TypeDecl type = stop.enclosingType();
        return !model.resolver().types().isA(Type.of(type), Types.EXECUTOR)
                || Search.complete(model.objectsOf(type))
                        .flatMap(wrapper ->
                                model.values().uses(Value.of(wrapper)).all())
                        .any(use -> use.kind() == Use.Kind.CLOSED
                                || (use.kind() == Use.Kind.CALLED
                                        && use.node().name().equals(stop.name())));
    }

    private static boolean isLent(Pool pool, TypeDecl borrower) {
        return pool.usage().fields().any(field -> field.enclosingType() == borrower && !field.isStatic());
    }

    /** A call that lends the pool to such an object, where that happens more than once in the pool's life. */
    private static Optional<Node> lendingToOneOfSeveral(Model model, Pool pool, TypeDecl borrower) {
        List<Use> loans = pool.usage()
                .uses()
                .ofKind(Use.Kind.STORED)
                .filter(use ->
                        use.node() instanceof Variable field && field.isField() && field.enclosingType() == borrower)
                .all();
        // A pool that came through a builder's field is lent by each creation.
        List<Node> lendings = loans.stream()
                .<Node>flatMap(loan -> loan.frame().call() != null
                        ? Stream.of(loan.outermostCall())
                        : loan.isShared() && ((Variable) loan.node()).isFinal()
                                ? model.resolver().references().creations(Type.of(borrower)).stream()
                                : Stream.empty())
                .distinct()
                .toList();
        return lendings.stream()
                .filter(lending -> !Loads.happensOnceInLifeOf(pool, lending))
                .findFirst()
                .or(() -> lendings.stream()
                        .filter(lending -> lendings.get(0).routine() == lending.routine())
                        .skip(1)
                        .filter(lending -> !stopsWithItsOwner(model, lending))
                        .findFirst());
    }

    /** Parts that an object keeps for its whole life stop together. */
    private static boolean stopsWithItsOwner(Model model, Node lending) {
        Variable holder = model.lifetimes().variableFor(lending);
        return holder != null && holder.isField();
    }

    /** A singleton's stop method runs when all users have gone, and so does code that runs once. */
    private static boolean isByOneOfMany(Model model, Node shutdown) {
        Lifetimes lifetimes = model.lifetimes();
        if (!(shutdown.routine() instanceof Method method)
                || method.enclosingType().isAnonymous()
                || lifetimes.hears(LifecycleRole.STOPS_APPLICATION, method)) {
            return false;
        }
        return lifetimes.isCalledAgainAndAgain(method)
                || (Loads.of(model).isMadeRepeatedly(method.enclosingType())
                        && !Loads.of(model).runsOnce(shutdown));
    }

    /** Under a flag of the object's own, which may say whether the pool is its own. */
    private static boolean isConditional(Model model, Node shutdown) {
        return model.lifetimes().waysIn(shutdown).stream()
                .allMatch(way -> way.stream().anyMatch(step -> isGuarded(model, step.node())));
    }

    private static boolean isGuarded(Model model, Node shutdown) {
        return model.values().flowOf(shutdown.routine()).guards(shutdown).stream()
                .flatMap(guard -> guard.parts().stream())
                .map(Guard::test)
                .anyMatch(test -> test instanceof Expr.Binary comparison
                        ? model.resolver().isA(comparison.left, Types.EXECUTOR)
                                && model.resolver().isA(comparison.right, Types.EXECUTOR)
                        : test instanceof Expr.InstanceOf
                                || isSetElsewhere(model, model.resolver().variable(test), shutdown));
    }

    /** A flag that the stop method sets itself only says that it has run. */
    private static boolean isSetElsewhere(Model model, @Nullable Variable flag, Node shutdown) {
        return flag != null
                && model.resolver().references().writes(flag).stream()
                        .noneMatch(write -> write.routine() == shutdown.routine());
    }

    private static Violation complain(Node shutdown, String pool) {
        return Violation.at(shutdown, Phrases.method((Method) shutdown.routine()) + " shuts down " + pool)
                .advise("leave the shutdown to whoever made the pool, or give each object a pool of its own", "");
    }
}
