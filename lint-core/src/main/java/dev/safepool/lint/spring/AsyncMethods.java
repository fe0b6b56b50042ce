package dev.safepool.lint.spring;

import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The methods that {@code @Async} is meant for, and the calls of them that pass through Spring's proxy. */
final class AsyncMethods {
    /** @param annotation the method's own, or its class's */
    record Entry(Method method, Annotated annotation) {
        boolean isMarkedItself() {
            return annotation.declaration() == method;
        }
    }

    private final Model model;
    private final Annotations annotations;
    private final Map<Method, Entry> entries = new LinkedHashMap<>();
    private final Map<Method, Search<Submission>> submissions = new HashMap<>();

    AsyncMethods(Model model, Annotations annotations) {
        this.model = model;
        this.annotations = annotations;
        for (Annotated async : annotations.all(SpringAnnotation.ASYNC)) {
            if (async.declaration() instanceof Method method) {
                entries.put(method, new Entry(method, async));
            } else {
                for (Node member : async.declaration().children()) {
                    if (member instanceof Method method && !method.isConstructorOrInitializer() && isVirtual(method)) {
                        entries.putIfAbsent(method, new Entry(method, async));
                    }
                }
            }
        }
    }

    Collection<Entry> all() {
        return entries.values();
    }

    /** Whether the method, or one that it implements, is meant to be asynchronous. */
    boolean covers(Method method) {
        return entries.containsKey(method)
                || model.resolver().overridden(method).stream().anyMatch(entries::containsKey);
    }

    String qualifier(Entry entry) {
        return annotations.string(entry.annotation, "value");
    }

    private static boolean isVirtual(Method method) {
        return !method.modifiers().isPrivate() && !method.modifiers().isStatic();
    }

    /** A proxy for an interface also gets the calls of a final method. */
    boolean canBeProxied(Method method, Application application) {
        return isVirtual(method)
                && (!method.modifiers().isFinal()
                        || (application.boot.map(Boot::proxiesAsyncByInterface).orElse(true)
                                && implementsInterface(method)));
    }

    private boolean implementsInterface(Method method) {
        List<Method> overridden = model.resolver().overridden(method);
        return overridden.isEmpty()
                ? model.roles().isAnnotated(method, AnnotationRole.OVERRIDES)
                : overridden.stream().anyMatch(other -> other.enclosingType().kind == TypeDecl.Kind.INTERFACE);
    }

    static boolean isOnThis(Expr.Invocation call) {
        return call.target() == null || call.target() instanceof Expr.Self;
    }

    /** One for each call through the proxy. Where none is in sight, one at the method stands for the framework's. */
    Search<Submission> submissions(Method method) {
        return submissions.computeIfAbsent(
                method,
                key -> Search.run(found -> {
                    Submission.Kind kind = method.signature.result().name().equals("void")
                            ? Submission.Kind.EXECUTE
                            : Submission.Kind.SUBMIT;
                    for (Method body : method.body != null
                            ? List.of(method)
                            : model.calls().overrides(method)) {
                        List<Expr.Invocation> calls = model.calls().callers(body).stream()
                                .filter(call -> !isOnThis(call))
                                .toList();
                        for (Expr.Invocation call : calls.isEmpty() ? List.of(annotations.siteAtName(body)) : calls) {
                            found.add(Submission.byContainer(model, kind, call, body));
                        }
                    }
                }));
    }
}
