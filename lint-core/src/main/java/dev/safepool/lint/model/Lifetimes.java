package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How often code runs, how many objects a class has, and how they start and end. */
public final class Lifetimes {
    /** Threads that are left behind this often, and no more, cannot pile up. */
    private static final int A_HANDFUL = 5;

    private static final String DEFAULT_SCOPE = "singleton";

    private static final Map<LifecycleRole, String> TRIGGERS = new EnumMap<>(Map.of(
            LifecycleRole.ON_REQUEST, "for each request",
            LifecycleRole.ON_MESSAGE, "for each message",
            LifecycleRole.ON_EVENT, "for each event",
            LifecycleRole.ON_TIMER, "on a timer"));

    final RunCounter counter;
    private final Model model;
    private final Roles roles;

    Lifetimes(Model model) {
        this.model = model;
        this.roles = model.roles();
        this.counter = new RunCounter(model);
    }

    /** Whether the code is seen to run once in a program, or only a handful of times. */
    public boolean runsOnce(Node code) {
        return counter.runsOf(code).times() <= A_HANDFUL;
    }

    public boolean isSingleton(TypeDecl type) {
        return !roles.declared(Type.of(type), LifecycleRole.STOPS_APPLICATION).isEmpty()
                || counter.objectsOf(type).times() <= 1;
    }

    /** Whether its one object is a bean, or is kept in a static field. */
    public boolean lastsAsLongAsProcess(TypeDecl type) {
        return isSingleton(type)
                && (isBean(type)
                        || model.resolver().references().creations(Type.of(type)).stream()
                                .map(this::variableFor)
                                .allMatch(holder -> holder != null && holder.isStatic()));
    }

    /** The variable that the expression initializes or is assigned to. */
    public @Nullable Variable variableFor(Node value) {
        return value.parent() instanceof Expr.Assign assign
                ? model.resolver().variable(assign.target)
                : value.parent() instanceof Variable variable ? variable : null;
    }

    /** Whether the program is seen to make such objects, and not just one. */
    public boolean isMadeRepeatedly(TypeDecl type) {
        List<TypeDecl> family = new ArrayList<>(List.of(type));
        family.addAll(model.resolver().subtypes().of(Type.of(type)));
        return !isSingleton(type)
                && family.stream()
                        .anyMatch(member -> hasShortScope(member)
                                || !model.resolver()
                                        .references()
                                        .creations(Type.of(member))
                                        .isEmpty());
    }

    /** Whether a request, a message, an event or a timer leads to the method from its own class or a client of it. */
    public boolean isCalledAgainAndAgain(Method method) {
        return !stops(method)
                && model.calls()
                        .nearbyTo(List.of(new Value(Objects.requireNonNull(method.body), Frame.NONE)))
                        .nearest(code -> code.routine() instanceof Method caller
                                && trigger(caller).isPresent())
                        .isPresent();
    }

    /** Whether a container makes its objects, or gets them from a bean method. */
    public boolean isBean(TypeDecl type) {
        return isComponent(type)
                || model.resolver().references().creations(Type.of(type)).stream()
                        .anyMatch(creation -> creation.routine() instanceof Method maker
                                && roles.isAnnotated(maker, AnnotationRole.BEAN));
    }

    boolean isComponent(TypeDecl type) {
        return roles.isAnnotated(type, LifecycleRole.COMPONENT);
    }

    boolean hasShortScope(Declaration bean) {
        return roles.isAnnotated(bean, LifecycleRole.SHORT_SCOPE)
                || roles.annotations(bean, LifecycleRole.NAMED_SCOPE).stream()
                        .flatMap(scope ->
                                Stream.concat(scope.values("value").stream(), scope.values("scopeName").stream()))
                        .anyMatch(name -> !name.toLowerCase(Locale.ROOT).endsWith(DEFAULT_SCOPE));
    }

    /** The methods that end such an object, its own before those that it inherits. */
    public List<Method> stopMethods(TypeDecl type) {
        List<Method> found = new ArrayList<>(roles.annotatedMethods(type, LifecycleRole.STOPS));
        found.addAll(roles.declared(Type.of(type), LifecycleRole.STOPS));
        found.removeIf(method -> method.body == null
                || (method.modifiers().isPrivate() && !roles.isAnnotated(method, LifecycleRole.STOPS)));
        found.sort(Comparator.comparing(method -> method.enclosingType() != type));
        return found;
    }

    public boolean stops(Node routine) {
        return routine instanceof Method method
                && (roles.is(method, LifecycleRole.STOPS) || roles.isAnnotated(method, LifecycleRole.STOPS));
    }

    /** Whether a container calls the method once for each object. */
    boolean setsUp(Method method) {
        return roles.is(method, LifecycleRole.SETS_UP)
                || roles.isAnnotated(method, LifecycleRole.SETS_UP)
                || (isCalledFor(LifecycleRole.ON_EVENT, method) && hearsStartUp(method));
    }

    private boolean hearsStartUp(Method listener) {
        Libraries libraries = model.resolver().libraries();
        return listener.parameters.stream()
                        .anyMatch(event -> roles.is(model.resolver().typeOf(event), LifecycleRole.START_UP_EVENT))
                || roles.annotations(listener, LifecycleRole.ON_EVENT).stream()
                        .flatMap(annotation -> annotation.values("value").stream())
                        .anyMatch(event ->
                                libraries.typeHas("?." + event.replace(".class", ""), LifecycleRole.START_UP_EVENT));
    }

    /** What has the method called again and again, in words such as "for each request". */
    Optional<String> trigger(Method method) {
        return TRIGGERS.entrySet().stream()
                .filter(trigger -> isCalledFor(trigger.getKey(), method) && !setsUp(method))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private boolean isCalledFor(LifecycleRole trigger, Method method) {
        return roles.is(method, trigger) || roles.isAnnotated(method, trigger);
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
                && (method.isConstructorOrInitializer()
                        || setsUp(method)
                        || roles.isAnnotated(method, AnnotationRole.BEAN));
    }
}
