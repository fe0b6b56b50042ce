package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.ThreadLocalUsage;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;

/** Finds values that a task leaves on a pool's thread, for the next task to find. */
final class PooledThreadLocal implements Rule {
    @Override
    public RuleId id() {
        return RuleId.POOLED_THREAD_LOCAL;
    }

    @Override
    public void check(Context context, Findings findings) {
        Model model = context.model();
        for (Expr.Invocation creation : ThreadLocalUsage.creations(model)) {
            findings.examine(
                    creation,
                    () -> new ThreadLocalUsage(model, creation)
                            .leaks()
                            .forEach(leak -> findings.add(complain(model, leak))));
        }
    }

    private static Violation complain(Model model, ThreadLocalUsage.Leak leak) {
        Node cause = leak.cause();
        String when = cause == null
                ? "never removes it"
                : cause instanceof Stmt.Return
                        ? "can return without removing it"
                        : "does not remove it if " + (cause instanceof Stmt.Throw ? "it" : Phrases.quote(cause))
                                + " throws";
        String code = leak.set() instanceof Expr.Call set
                        && set.parent() instanceof Stmt.Eval
                        && model.roles().is(set, ThreadRole.SETS_LOCAL)
                ? Phrases.code(set) + ";\n" + Phrases.inFinally(Phrases.receiver(set) + ".remove()")
                : "";
        return Violation.at(
                        leak.set(),
                        "a pooled task sets a thread-local here, and " + when
                                + ", so the thread's next task sees the value")
                .failsBy(
                        cause == null
                                ? "The worker keeps the value after every run. A later task that sets none acts on it, and it is never collected while the thread lives."
                                : "After a run that skips the removal, the worker keeps the value, and a later task that sets none acts on it.")
                .related(cause, "this skips the removal")
                .related(leak.path().start(), "the task is started here")
                .advise("remove the value in a finally block", code);
    }
}
