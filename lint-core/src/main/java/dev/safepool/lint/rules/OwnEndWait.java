package dev.safepool.lint.rules;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.TimeOuts;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.stream.Stream;

/** The part of {@link SelfDeadlock} that finds a task which waits for its own pool to terminate. */
final class OwnEndWait {
    private OwnEndWait() {}

    static void check(Model model, Pool pool, Findings findings) {
        Stream.of(PoolRole.AWAITS_TERMINATION, PoolRole.TESTS_TERMINATION, PoolRole.DRAINS)
                .forEach(role -> pool.usage().calls(role).forEach(use -> checkWait(model, pool, use, findings)));
    }

    private static void checkWait(Model model, Pool pool, Use use, Findings findings) {
        Node wait = use.node();
        if (!waitsForEndWithoutLimit(model, pool, use)) {
            return;
        }
        Walk leadUp = model.calls().to(List.of(use.value()));
        pool.usage()
                .submissions()
                .first(submission -> submission
                        .task()
                        .stepsTowards(() -> leadUp)
                        .any(step -> step.node() == wait && isOnOwnPool(model, pool, step) && alwaysWaits(model, step)))
                .ifPresent(submission -> findings.add(Violation.at(
                                wait,
                                "a task of " + Phrases.pool(pool.heldView())
                                        + " waits here for that pool to terminate, which it cannot while the task runs")
                        .failsBy(
                                "A pool terminates when its last task has ended, and this task ends when the pool has terminated. It hangs the first time that it runs.")
                        .related(submission.call(), "the waiting task is submitted here")
                        .related(pool.holder(), "the pool is made here")
                        .advise("let the task only call `shutdown`, and wait for the end on another thread", "")));
    }

    /** Only the JDK's own {@code close} hangs in a worker. */
    private static boolean waitsForEndWithoutLimit(Model model, Pool pool, Use use) {
        Roles roles = model.roles();
        if (roles.fits(use.node(), PoolRole.DRAINS)) {
            return !pool.kind().isSafePool() && !pool.kind().isSpring() && pool.subclass() == null;
        }
        return TimeOuts.isEndless(model, use.value());
    }

    private static boolean isOnOwnPool(Model model, Pool pool, Value call) {
        Expr target = ((Expr.Invocation) call.node()).target();
        return target != null
                && model.values().origins(target, call.frame()).stream().anyMatch(pool::mayBe);
    }

    /** Not if an argument switches the wait off, or the code first asks which thread it is on. */
    private static boolean alwaysWaits(Model model, Value wait) {
        return wait.frame().wayTo(wait.node()).stream()
                .noneMatch(step -> model.values().reached(step).is(0) || asksForThread(model, step.node()));
    }

    private static boolean asksForThread(Model model, Node code) {
        return model.values().flowOf(code.routine()).guards(code).stream()
                .flatMap(guard -> guard.test().own(Expr.Call.class).stream())
                .flatMap(call -> Stream.concat(
                        Stream.of(call),
                        model.calls().from(model.calls().runs(call, Frame.NONE)).nearby().all().stream()
                                .map(Value::node)))
                .anyMatch(call -> model.roles().isAny(call, ThreadRole.CURRENT, ThreadRole.READS_LOCAL));
    }
}
