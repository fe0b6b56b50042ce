package dev.safepool.lint.model;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.flow.CallerTree;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.Map;
import java.util.Optional;

/** Looks for what shows a pool's load to be open: an entry point, a timer or a loop over data that leads to it. */
final class FeederSearch {
    /** For how many methods' callers it looks. Evidence from further off would convince no reader. */
    private static final int SEARCHES = 10;

    private final Model model;
    private final Roles roles;

    FeederSearch(Model model) {
        this.model = model;
        this.roles = model.roles();
    }

    /** Finding nothing leaves the load unknown, which is as grave. So this is a look for evidence, and no proof. */
    Optional<Load> find(Workload workload) {
        CallerTree leadUp = workload.sureLeadUp();

        return leadUp.nearestWithin(SEARCHES, code -> entryPoint(code).isPresent())
                .flatMap(this::entryPoint)
                .or(() -> leadUp.nearestWithin(SEARCHES, code -> dataLoop(code).isPresent())
                        .flatMap(this::dataLoop));
    }

    private Optional<Load> entryPoint(Node code) {
        Node routine = code.routine();
        Node function = routine instanceof Method && routine.enclosingType().isAnonymous()
                ? routine.enclosingType().parent()
                : routine;
        if (function instanceof Expr && roles.is(function.parent(), TaskRole.SCHEDULES_PERIODIC)) {
            return Optional.of(open("is fed by a periodic task in " + where(code) + ", on a timer", code));
        }
        return routine instanceof Method method
                ? model.lifetimes()
                        .trigger(method)
                        .map(trigger -> open("is fed by " + where(code) + ", " + trigger, code))
                : Optional.empty();
    }

    private Optional<Load> dataLoop(Node code) {
        Node visitor = code instanceof Expr.MethodRef
                ? code.parent()
                : code.routine() instanceof Expr.Lambda lambda ? lambda.parent() : null;
        boolean overData = roles.is(visitor, ContainerRole.VISITS_ALL) || roles.fits(code, TaskRole.SUBMITS_BATCH);
        boolean openEnded = false;
        for (Stmt loop = code.enclosingLoop(); loop != null; loop = loop.enclosingLoop()) {
            Expr limit = Loops.limit(model, loop);
            if (limit != null) {
                overData |= Loops.measured(model, limit) != null;
            } else if (Loops.mostRounds(model, loop).isEmpty()) {
                overData |= loop instanceof Stmt.ForEach;
                openEnded = true;
            }
        }
        String feeder = overData ? "a loop over data" : "an open-ended loop";
        return overData || openEnded
                ? Optional.of(open("is fed by " + feeder + " in " + where(code), code))
                : Optional.empty();
    }

    private static Load open(String words, Node code) {
        return new Load(LoadLevel.OPEN, words, Map.of(code, "fed from here"));
    }

    private static String where(Node code) {
        Method method = code.enclosing(Method.class);
        while (method != null && method.enclosingType().isAnonymous()) {
            method = method.enclosing(Method.class);
        }
        String type = code.enclosingType().named().name();
        return "`" + (method == null || method.isConstructorOrInitializer() ? type : type + "." + method.name()) + "`";
    }
}
