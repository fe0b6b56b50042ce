package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps Spring stopping a bean as it did. Spring calls {@code close()} on a class that declares one, as a {@code
 * SafePool} does, and that waits for every task; on the JDK's pools it calls {@code shutdown()}.
 */
final class BeanShutdown {
    private static final String ATTRIBUTE = "destroyMethod";
    private static final String SETTING = ATTRIBUTE + " = \"shutdown\"";

    private final Model model;
    private final Pool pool;
    private final List<Edit> edits = new ArrayList<>();
    private final List<Hazard> hazards = new ArrayList<>();

    BeanShutdown(Model model, Pool pool) {
        this.model = model;
        this.pool = pool;
        Set<Method> beans = new LinkedHashSet<>();
        pool.outermost().forEach(outer -> {
            if (outer.usage().isBean()) {
                outer.usage().uses().all().forEach(use -> {
                    if (use.node() instanceof Method method && !isWrappedIn(method, outer)) {
                        beans.add(method);
                    }
                });
            }
        });
        beans.forEach(bean -> model.roles()
                .annotations(bean, AnnotationRole.INFERS_DESTROY_METHOD)
                .forEach(annotation -> keep(bean, annotation)));
    }

    List<Edit> edits() {
        return edits;
    }

    Optional<Hazard> hazard() {
        return hazards.stream().findFirst();
    }

    /** Then Spring looks at the wrapper's class, which stays the same. */
    private static boolean isWrappedIn(Method bean, Pool outer) {
        return outer.usage()
                .uses()
                .ofKind(Use.Kind.PASSED)
                .any(use -> bean.contains(use.node())
                        && Functions.results(bean).stream()
                                .anyMatch(result -> result == use.node() || isHeldIn(result, use.node())));
    }

    private static boolean isHeldIn(Expr result, Node wrapper) {
        return result instanceof Expr.Name
                && wrapper.parent() instanceof Variable variable
                && variable.name().equals(result.name());
    }

    private void keep(Method bean, Modifiers.Annotation annotation) {
        List<String> given = annotation.values(ATTRIBUTE);
        if (!given.isEmpty() && !given.get(0).toLowerCase(Locale.ROOT).contains("infer")) {
            return;
        }
        boolean allShutDown = Functions.results(bean).stream()
                .flatMap(result -> model.values().origins(result, Frame.NONE).stream())
                .allMatch(origin -> model.resolver().isA(origin.node(), Types.EXECUTOR_SERVICE));
        if (bean.unit() != pool.site().unit() || !given.isEmpty() || !allShutDown) {
            hazards.add(new Hazard(
                    "Spring would stop the bean " + Expressions.quote(bean)
                            + " with close(), which waits for every task",
                    bean,
                    "give that @" + annotation.simpleName() + " " + SETTING + ", and then bound the pool"));
            return;
        }
        Unit unit = bean.unit();
        Extent extent = annotation.extent();
        int open = unit.code.chars().substring(0, extent.end()).indexOf('(', extent.start());
        if (open < 0) {
            edits.add(Change.insert(unit, extent.end(), "(" + SETTING + ")"));
            return;
        }
        String arguments = unit.code.chars().substring(open + 1, extent.end() - 1);
        if (annotation.attributes().size() == 1 && !arguments.matches("(?s)\\s*\\w+\\s*=.*")) {
            edits.add(Change.insert(unit, open + 1, "value = "));
        }
        edits.add(Change.insert(unit, extent.end() - 1, (annotation.attributes().isEmpty() ? "" : ", ") + SETTING));
    }
}
