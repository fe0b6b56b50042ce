package dev.safepool.lint.fix;

import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.TypeRef;
import java.util.Set;
import java.util.stream.Collectors;

/** Whether a guarded task must return a value, so that the call that takes it still picks the same overload. */
enum TaskShape {
    RUNS,
    RETURNS,
    UNKNOWN;

    /** @param work the task object or method reference, or the expression that is a lambda's body */
    static TaskShape of(Resolver resolver, Expr.Invocation call, int position, Expr work) {
        Callee callee = resolver.callee(call);
        boolean isObject = work.parent() == call && !(work instanceof Expr.MethodRef);
        if (isObject) {
            boolean isCallable = resolver.isA(work, Types.CALLABLE);
            return isCallable == resolver.isA(work, Types.RUNNABLE) ? UNKNOWN : isCallable ? RETURNS : RUNS;
        } else if (resolver.roles().fits(call, TaskRole.SCHEDULES_PERIODIC)) {
            return RUNS;
        } else if (!(work instanceof Expr.Invocation || work instanceof Expr.Assign)) {
            return RETURNS;
        }
        // Nothing takes the result of a library's submit here, so there either overload will do.
        Set<String> taken = callee.method() == null || resolver.roles().is(call, TaskRole.SUBMITS)
                ? Set.of(Types.RUNNABLE)
                : resolver.methods(callee.owner(), call.name()).stream()
                        .filter(overload ->
                                overload.accepts(call.arguments.size()) && position < overload.parameters.size())
                        .map(overload -> resolver.typeOf(overload.parameters.get(position))
                                .name())
                        .collect(Collectors.toSet());
        if (!taken.contains(Types.CALLABLE) || taken.size() == 1) {
            return taken.contains(Types.CALLABLE) ? RETURNS : RUNS;
        }
        Method method =
                work instanceof Expr.Invocation inner ? resolver.callee(inner).method() : null;
        return method == null ? UNKNOWN : method.signature.result().equals(TypeRef.named("void")) ? RUNS : RETURNS;
    }
}
