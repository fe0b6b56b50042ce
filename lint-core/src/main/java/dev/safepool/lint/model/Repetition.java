package dev.safepool.lint.model;

import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How often code runs. */
public final class Repetition {
    private final Model model;

    Repetition(Model model) {
        this.model = model;
    }

    /** Whether the code runs while its object or class is being set up. */
    public boolean initializes(Node code) {
        if (!(code.routine() instanceof Method method)) {
            return code.routine() instanceof Variable;
        }
        List<Expr.Invocation> callers =
                method.modifiers().isPrivate() ? model.calls().callers(method) : List.of();
        return isSetUp(method)
                || (!callers.isEmpty() && callers.stream().allMatch(caller -> isSetUp(caller.routine())));
    }

    private boolean isSetUp(Node routine) {
        return routine instanceof Method method
                && (method.isConstructorOrInitializer() || isCalledOnceByFramework(method));
    }

    private boolean isCalledOnceByFramework(Declaration routine) {
        return model.roles().isAnnotated(routine, AnnotationRole.BEAN)
                || model.roles().isAnnotated(routine, AnnotationRole.SETS_UP);
    }

    /** Whether the code runs at most once in a program, as {@code main} and static initializers do. */
    public boolean runsOnce(Node code) {
        Set<Node> seen = new HashSet<>();
        Node at = code;
        while (at.enclosingLoop() == null && at.routine() instanceof Declaration routine && seen.add(routine)) {
            if (isCalledOnceByFramework(routine) || model.roles().is(routine, EffectRole.STARTS_PROGRAM)) {
                return true;
            } else if (!(routine instanceof Method method) || method.isInitializer()) {
                return routine instanceof Variable field
                        ? field.isStatic()
                        : routine.modifiers().isStatic();
            } else if (!method.modifiers().isPrivate()
                    || model.calls().callers(method).size() != 1) {
                return false;
            }
            at = model.calls().callers((Method) routine).get(0);
        }
        return false;
    }
}
