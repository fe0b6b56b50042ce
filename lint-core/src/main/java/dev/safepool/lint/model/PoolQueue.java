package dev.safepool.lint.model;

import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.MethodPattern;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A blocking queue.
 *
 * @param origin the code that makes it, or that gives its capacity
 * @param capacity 0 for a hand-off, and null if not even the kind of queue is known
 * @param api the JDK class that it is or extends, where the code names one
 */
public record PoolQueue(
        Node origin,
        @Nullable Quantity capacity,
        @Nullable QueueApi api,
        boolean overridesOffer,
        boolean ordersNaturally) {
    /** From here on a number of tasks is no bound. */
    public static final long VAST = 10_000_000;

    static PoolQueue unknown(Node origin) {
        return new PoolQueue(origin, null, null, false, false);
    }

    static PoolQueue withCapacity(Node origin, Quantity capacity) {
        return new PoolQueue(origin, capacity, null, false, false);
    }

    /** One for each origin of the value, and at least one. */
    public static List<PoolQueue> of(Model model, Value queue) {
        List<PoolQueue> found = new ArrayList<>();
        model.values().origins(queue).forEach(origin -> found.add(madeBy(model, origin)));
        return found.isEmpty() ? List.of(unknown(queue.node())) : found;
    }

    private static PoolQueue madeBy(Model model, Value origin) {
        Resolver resolver = model.resolver();
        if (!(origin.node() instanceof Expr.Invocation call)) {
            return unknown(origin.node());
        } else if (model.roles().is(call, ContainerRole.MAKES_HAND_OFF)) {
            return withCapacity(call, Quantity.of(0));
        } else if (model.roles().is(call, ContainerRole.MAKES_BOUNDED_QUEUE) && !call.arguments.isEmpty()) {
            return withCapacity(call, model.values().number(new Value(call.arguments.get(0), origin.frame())));
        }
        boolean isLibrarys = !(call instanceof Expr.MethodRef)
                && resolver.callee(call).owner().declaration() == null;
        if (isLibrarys && model.roles().is(call, ContainerRole.BOUNDS_QUEUE_BY_LAST_ARGUMENT)) {
            Expr last = call.arguments.get(call.arguments.size() - 1);
            return withCapacity(call, model.values().number(new Value(last, origin.frame())));
        } else if (isLibrarys && model.roles().is(call, ContainerRole.MAKES_UNBOUNDED_QUEUE)) {
            return withCapacity(call, Quantity.UNLIMITED);
        }
        Type type = call instanceof Expr.New
                ? resolver.typeOf(call)
                : resolver.callee(call).owner();
        QueueApi api = Resolver.constructs(call)
                ? resolver.libraries().queue(resolver.types().libraryBase(type).name(), MethodPattern.CONSTRUCTOR)
                : resolver.libraries().queue(type.name(), call.name());
        List<Method> offers = model.roles().declared(type, ContainerRole.OFFERS);
        if (api == null || boundsItself(resolver, type, offers)) {
            return unknown(call);
        }
        List<Value> arguments = model.libraryArguments(origin);
        boolean natural = api == QueueApi.PRIORITY && arguments.size() < 2;
        return new PoolQueue(call, capacity(model, api, arguments), api, !offers.isEmpty(), natural);
    }

    private static @Nullable Quantity capacity(Model model, QueueApi api, List<Value> arguments) {
        if (api == QueueApi.SYNCHRONOUS) {
            return Quantity.of(0);
        } else if (arguments.isEmpty() || !(api == QueueApi.ARRAY || api.isLinked())) {
            return Quantity.UNLIMITED;
        }
        Value first = arguments.get(0);
        return model.resolver().isA(first.node(), Types.COLLECTION)
                ? Quantity.UNLIMITED
                : model.values().number(first);
    }

    /** A subclass that guards every way in, or measures itself when offered a task, has a bound of its own. */
    private static boolean boundsItself(Resolver resolver, Type type, List<Method> offers) {
        for (Method offer : offers) {
            for (Expr.Call call : offer.all(Expr.Call.class)) {
                if (resolver.roles().fits(call, ContainerRole.MEASURES)
                        && call.parent() instanceof Expr.Binary test
                        && (test.operator.contains("<") || test.operator.contains(">"))) {
                    return true;
                }
            }
        }
        return !offers.isEmpty()
                && !resolver.roles().declared(type, ContainerRole.PUTS).isEmpty();
    }

    public boolean mayBeUnbounded() {
        return capacity != null && capacity.mayBeUnlimited();
    }

    public boolean isUnbounded() {
        return capacity != null && capacity.mayBeUnlimited() && capacity.isKnown();
    }

    /** Whether it has a capacity, but so large a one that memory runs out first. */
    public boolean isVast() {
        return capacity != null && !capacity.mayBeUnlimited() && capacity.isAlways(">=", Quantity.of(VAST));
    }

    /** Whether it is seen to refuse a task at some point, as a hand-off does too. */
    public boolean mayFill() {
        return capacity != null && !isUnbounded();
    }

    public boolean isHandOff() {
        return capacity != null && capacity.isAlways("<=", Quantity.of(0));
    }
}
