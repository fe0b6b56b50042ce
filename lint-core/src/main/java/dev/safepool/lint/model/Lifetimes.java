package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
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

/** How objects start and end, and what calls them from outside. */
public final class Lifetimes {

    private static final String DEFAULT_SCOPE = "singleton";

    private static final Map<LifecycleRole, String> TRIGGERS = new EnumMap<>(Map.of(
            LifecycleRole.ON_REQUEST, "for each request",
            LifecycleRole.ON_MESSAGE, "for each message",
            LifecycleRole.ON_EVENT, "for each event",
            LifecycleRole.ON_TIMER, "on a timer"));

    private final Model model;
    private final Roles roles;

    Lifetimes(Model model) {
        this.model = model;
        this.roles = model.roles();
    }

    /** The variable that the expression initializes or is assigned to. */
    public @Nullable Variable variableFor(Node value) {
        return value.parent() instanceof Expr.Assign assign
                ? model.resolver().variable(assign.target)
                : value.parent() instanceof Variable variable ? variable : null;
    }

    /** Whether a request, a message, an event or a timer leads to the method from its own class or a client of it. */
    public boolean isCalledAgainAndAgain(Method method) {
        return !stops(method)
                && model.calls()
                        .nearbyTo(List.of(new Value(Objects.requireNonNull(method.body), Frame.NONE)))
                        .any(step -> step.node().routine() instanceof Method caller
                                && trigger(caller).isPresent());
    }

    /** Whether a container makes its objects, or gets them from a bean method. */
    public boolean isBean(TypeDecl type) {
        return isComponent(type)
                || model.resolver().references().creations(Type.of(type)).stream()
                        .anyMatch(creation -> creation.routine() instanceof Method maker
                                && roles.isAnnotated(maker, AnnotationRole.BEAN));
    }

    public boolean isComponent(TypeDecl type) {
        return roles.isAnnotated(type, LifecycleRole.COMPONENT);
    }

    public boolean hasShortScope(Declaration bean) {
        return roles.isAnnotated(bean, LifecycleRole.SHORT_SCOPE)
                || (roles.isAnnotated(bean, LifecycleRole.UNSCOPED)
                        && !roles.isAnnotated(bean, LifecycleRole.COMPONENT))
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
                && (roles.is(method, LifecycleRole.STOPS)
                        || roles.isAnnotated(method, LifecycleRole.STOPS)
                        || hears(LifecycleRole.STOPS_APPLICATION, method));
    }

    /** Whether a container calls the method once for each object. */
    public boolean setsUp(Method method) {
        return roles.is(method, LifecycleRole.SETS_UP)
                || roles.isAnnotated(method, LifecycleRole.SETS_UP)
                || hears(LifecycleRole.START_UP_EVENT, method);
    }

    /** Whether the method listens for such an event. */
    public boolean hears(LifecycleRole event, Method listener) {
        Libraries libraries = model.resolver().libraries();
        return isCalledFor(LifecycleRole.ON_EVENT, listener)
                && (listener.parameters.stream()
                                .anyMatch(given -> roles.is(model.resolver().typeOf(given), event))
                        || roles.annotations(listener, LifecycleRole.ON_EVENT).stream()
                                .flatMap(annotation -> annotation.values("value").stream())
                                .anyMatch(named -> libraries.typeHas("?." + named.replace(".class", ""), event)));
    }

    /** What has the method called again and again, in words such as "for each request". */
    public Optional<String> trigger(Method method) {
        return TRIGGERS.entrySet().stream()
                .filter(trigger -> isCalledFor(trigger.getKey(), method) && !setsUp(method) && !stops(method))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    public boolean servesRequests(Node routine) {
        return routine instanceof Method method && isCalledFor(LifecycleRole.ON_REQUEST, method);
    }

    /** A name alone counts only where callers may be out of sight. */
    private boolean isCalledFor(LifecycleRole trigger, Method method) {
        return roles.isAnnotated(method, trigger)
                || method.parameters.stream().anyMatch(event -> roles.isAnnotated(event, trigger))
                || (roles.is(method, trigger)
                        && !method.modifiers().isPrivate()
                        && (!model.resolver().overridden(method).isEmpty()
                                || !roles.isByNameAlone(method, trigger)
                                || model.calls().mayHaveUnseenCallers(method)));
    }

    /** Whether the code runs while its object or class is being set up. */
    public boolean initializes(Node code) {
        return waysIn(code).stream()
                .allMatch(way -> isSetUp(way.get(way.size() - 1).node().routine()));
    }

    /** Each chain of calls from a method that others can call, through private helpers, to the code. */
    public List<List<Value>> waysIn(Node code) {
        Walk walk = model.calls().climb(Value.of(code), this::callersOfHelper);
        return walk.all()
                .filter(step -> callersOfHelper(step).isEmpty())
                .map(walk::wayTo)
                .all();
    }

    private List<Value> callersOfHelper(Value step) {
        return step.node().routine() instanceof Method method
                        && method.modifiers().isPrivate()
                        && !isSetUp(method)
                ? model.calls().callers(method).stream().map(Value::of).toList()
                : List.of();
    }

    private boolean isSetUp(Node routine) {
        return routine instanceof Method method
                ? method.isConstructorOrInitializer()
                        || setsUp(method)
                        || roles.isAnnotated(method, AnnotationRole.BEAN)
                : routine instanceof Variable;
    }
}
