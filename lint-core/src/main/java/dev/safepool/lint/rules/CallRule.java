package dev.safepool.lint.rules;

import dev.safepool.lint.library.Role;
import dev.safepool.lint.tree.Expr;

/** A rule that judges each call whose signature has one of its {@link #rolesOfInterest}. */
abstract class CallRule implements Rule {
    abstract void check(Expr.Invocation call, Context context, Findings findings);

    @Override
    public void check(Context context, Findings findings) {
        for (Role role : rolesOfInterest()) {
            for (Expr.Invocation call : context.model().resolver().references().callsThatFit(role)) {
                findings.examine(call, () -> check(call, context, findings));
            }
        }
    }
}
