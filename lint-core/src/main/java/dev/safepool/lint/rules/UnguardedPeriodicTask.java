package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.TaskApi;
import dev.safepool.lint.model.Exposure;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.tree.Expr;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds periodic tasks that one exception ends for good. */
final class UnguardedPeriodicTask implements Rule {

    @Override
    public RuleId id() {
        return RuleId.UNGUARDED_PERIODIC_TASK;
    }

    @Override
    public Set<String> methodsOfInterest() {
        return TaskApi.PERIODIC.methods();
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        Model model = context.model();
        for (Expr.Invocation call : model.calls(TaskApi.PERIODIC)) {
            Submission submission = Submission.at(model, new Value(call, Frame.NONE));
            if (submission == null || call.arguments.size() < 2 || survivesFailures(model, call)) {
                continue;
            }
            for (Submission concrete : submission.forEachCaller()) {
                Exposure exposure = concrete.task().exposure();
                if (exposure.level() == Exposure.Level.EXPOSED
                        && concrete.waits().stream().allMatch(Submission.Wait::timed)) {
                    String timing = call.arguments.stream()
                            .skip(1)
                            .map(argument -> ", " + Phrases.code(argument))
                            .collect(Collectors.joining());
                    findings.accept(
                            Violation.at(call, "one exception ends this periodic task for good, and nothing reports it")
                                    .related(exposure.cause(), "a failure here is not caught")
                                    .advise(
                                            "catch and log inside the task",
                                            Phrases.guardedTask(Phrases.receiver(call) + "." + call.name(), timing)));
                }
            }
        }
    }

    /** A scheduler that overrides the method may guard the task itself. */
    private static boolean survivesFailures(Model model, Expr.Invocation call) {
        List<Pool> pools = model.poolsOf(call);
        return model.resolver().callee(call).method() != null
                || (!pools.isEmpty()
                        && pools.stream()
                                .allMatch(pool -> pool.overrides(call.name())
                                        || !pool.usage()
                                                .calls("keepPeriodicAlive")
                                                .isEmpty()));
    }
}
