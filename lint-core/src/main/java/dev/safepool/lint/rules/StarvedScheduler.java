package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.spring.SharedThread;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a {@code @Scheduled} job that blocks the one thread that all jobs share. */
final class StarvedScheduler implements Rule {
    private static final int OTHERS_SHOWN = 3;

    @Override
    public RuleId id() {
        return RuleId.STARVED_SCHEDULER;
    }

    @Override
    public void check(Context context, Findings findings) {
        Map<Node, Optional<Value>> waits = new HashMap<>();
        for (SharedThread thread : context.spring().sharedThreads()) {
            for (SharedThread.Job job : thread.jobs()) {
                if (!job.leavesThread()) {
                    findings.examine(
                            job.annotation(),
                            () -> waits.computeIfAbsent(job.method(), key -> firstWait(context.model(), job))
                                    .ifPresent(wait -> findings.add(complain(thread, job, wait.node()))));
                }
            }
        }
    }

    private static Optional<Value> firstWait(Model model, SharedThread.Job job) {
        return model.calls()
                .from(List.of(Frame.of(job.method())))
                .nearest(step -> step.node() instanceof Expr.Invocation call
                        && model.roles().isAny(call, EffectRole.BLOCKS, EffectRole.BLOCKS_MANAGED)
                        && model.resolver().callee(call).method() == null);
    }

    private static Violation complain(SharedThread thread, SharedThread.Job job, Node wait) {
        List<SharedThread.Job> others = thread.jobs().stream()
                .filter(other -> other.method() != job.method())
                .toList();
        Violation violation = Violation.at(
                        job.annotation(),
                        "`" + job.method().name() + "` blocks in " + Phrases.quote(wait)
                                + " on the scheduler's only thread, and meanwhile "
                                + (others.size() == 1 ? "the other job" : "the " + others.size() + " other jobs")
                                + " cannot run"
                                + (thread.profile().isEmpty() ? "" : " (profile " + thread.profile() + ")"))
                .related(wait, "blocks here");
        others.stream().limit(OTHERS_SHOWN).forEach(other -> violation.related(other.annotation(), "this job waits"));
        return violation
                .related(thread.scheduler(), "the scheduler comes from here")
                .advise(thread.remedy() + ", or make this job `@Async`", thread.code());
    }
}
