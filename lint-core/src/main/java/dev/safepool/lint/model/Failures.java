package dev.safepool.lint.model;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;

/** Which calls can throw. */
public final class Failures {
    private final Model model;

    Failures(Model model) {
        this.model = model;
    }

    /** Whether the step is a call that can, leaving its arguments aside. Code that can't be seen can. */
    public boolean mayThrow(Value step) {
        return step.node() instanceof Expr.Invocation call
                && !(call instanceof Expr.MethodRef)
                && new FailureScan(model).of(call, step.frame()).level() != FailureEscape.Level.GUARDED;
    }

    /** Whether the code is a log call, or part of one. */
    boolean isLogged(Node code) {
        return code instanceof Expr
                && !(code instanceof Expr.Lambda)
                && (model.roles().is(code, EffectRole.LOGS) || isLogged(code.parent()));
    }
}
