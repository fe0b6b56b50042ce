package dev.safepool.lint.rules;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.tree.Expr;
import java.util.List;

/** A rule that judges each call that schedules a periodic task. */
abstract class PeriodicTaskRule extends CallRule {
    abstract void check(Submission submission, Context context, Findings findings);

    @Override
    public final List<Role> rolesOfInterest() {
        return List.of(TaskRole.SCHEDULES_PERIODIC);
    }

    @Override
    final void check(Expr.Invocation call, Context context, Findings findings) {
        Model model = context.model();
        Submission submission = Submission.at(model, Value.of(call));
        if (submission != null && model.roles().is(call, TaskRole.SCHEDULES_PERIODIC)) {
            check(submission, context, findings);
        }
    }
}
