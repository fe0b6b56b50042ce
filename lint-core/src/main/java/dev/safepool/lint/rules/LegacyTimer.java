package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Uses;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.FailureEscape;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Task;
import dev.safepool.lint.tree.Expr;
import java.util.List;

/** Finds {@code java.util.Timer}, whose one thread dies with the first task that throws. */
final class LegacyTimer implements Rule {

    @Override
    public RuleId id() {
        return RuleId.LEGACY_TIMER;
    }

    @Override
    public void check(Context context, Findings findings) {
        for (Expr.Invocation creation : context.model().creations(Types.TIMER)) {
            findings.examine(
                    creation,
                    () -> findings.add(Violation.at(
                                    creation,
                                    "a Timer runs all its tasks on one thread, and the first task that throws ends them all")
                            .graded(hasOneGuardedTask(context.model(), creation) ? Severity.NOTE : Severity.WARNING)
                            .suggest(() -> context.replacements().schedulerFor(creation))));
        }
    }

    /** Then no task holds up another, and none ends the thread. */
    private static boolean hasOneGuardedTask(Model model, Expr.Invocation timer) {
        Uses uses = model.values().uses(Value.of(timer));
        List<Use> tasks = uses.ofKind(Use.Kind.CALLED)
                .filter(use -> model.roles().fits(use.node(), EditRole.SETS_TIMER))
                .all();
        return tasks.size() == 1
                && tasks.get(0).node() instanceof Expr.Call call
                && call.enclosingLoop() == null
                && (call.routine() == timer.routine()
                        || Loads.of(model).runsOnce(call)
                        || model.lifetimes().initializes(call)
                        || model.roles().is(call.routine(), LifecycleRole.STARTS))
                && uses.all()
                        .none(use -> use.kind() == Use.Kind.PASSED
                                || use.kind() == Use.Kind.ESCAPED
                                || use.kind() == Use.Kind.HANDED_OUT)
                && new Task(
                                        model,
                                        List.of(new Value(
                                                call.arguments.get(0),
                                                tasks.get(0).frame())))
                                .failureEscape()
                                .level()
                        == FailureEscape.Level.GUARDED;
    }
}
