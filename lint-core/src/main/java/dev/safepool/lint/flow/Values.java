package dev.safepool.lint.flow;

import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.resolve.TypeNames;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The questions that can be asked about values. For one thread.
 *
 * <p>A value is worked out whole or not at all: where a budget runs out, these throw a {@link SearchCut}.
 */
public final class Values {
    /** Graphs are quick to build, and all of a large project's would not fit in memory. */
    private static final int GRAPHS_KEPT = 256;

    final Resolver resolver;
    final Budgets budgets;
    final ValueQuery query;
    final Origins origins;
    final Numbers numbers;
    final Conditions conditions;
    final Definitions definitions;
    final Dispatch dispatch;
    private final CallGraph calls;
    private final Tracker plain;
    private final InjectionPoints injectionPoints;
    private final Map<Node, ControlFlow> graphs = new LinkedHashMap<>(GRAPHS_KEPT, 0.75f, true);

    /** The methods whose parameters the current question found unbound, if it asks for them. */
    private @Nullable Set<Method> awaited;

    Injection injection = Injection.NONE;

    public Values(Resolver resolver, Budgets budgets) {
        this.resolver = resolver;
        this.budgets = budgets;
        query = new ValueQuery(budgets);
        origins = new Origins(this);
        numbers = new Numbers(this);
        conditions = new Conditions(this);
        definitions = new Definitions(this);
        dispatch = new Dispatch(this);
        calls = new CallGraph(this);
        injectionPoints = new InjectionPoints(this);
        plain = new Tracker(this, call -> false);
        plain.forgetWith(resolver.memos());
    }

    public InjectionPoints injectionPoints() {
        return injectionPoints;
    }

    public CallGraph calls() {
        return calls;
    }

    /** The paths through a method, a lambda or a field's initializer. */
    public ControlFlow flowOf(Node routine) {
        ControlFlow flow = graphs.get(routine);
        if (flow == null) {
            flow = new ControlFlow(routine, handler -> catches(handler, Types.RUNTIME_EXCEPTION), budgets);
            graphs.put(routine, flow);
            if (graphs.size() > GRAPHS_KEPT) {
                graphs.remove(graphs.keySet().iterator().next());
            }
        }
        return flow;
    }

    /** Whether the handler takes every exception of this class. */
    public boolean catches(Stmt.Catch handler, String exception) {
        TypeNames types = resolver.types();
        return handler.types.stream()
                .anyMatch(caught -> types.isA(
                        Type.named(exception), types.resolve(caught, handler).name()));
    }

    /** Where the value can come from, apart from null: creations, functions, literals, library calls, or unknowns. */
    public List<Value> origins(Node node, Frame frame) {
        return origins.of(node, frame).stream()
                .map(Origin::value)
                .filter(origin -> !(origin.node() instanceof Expr.Literal literal && literal.value == null))
                .distinct()
                .toList();
    }

    public List<Value> origins(Value value) {
        return origins(value.node(), value.frame());
    }

    public Quantity number(Value value) {
        return numbers.of(value.node(), value.frame());
    }

    /** A truth value: whether the conditions on the way let the code run. */
    public Quantity reached(Value code) {
        return conditions.reached(code.node(), code.frame());
    }

    /** Whether two expressions are the same once variables and getters are seen through. */
    public boolean same(Value a, Value b) {
        return CanonicalForm.of(this, a).equals(CanonicalForm.of(this, b));
    }

    /** The text of a string, as far from its start as it is constant. */
    public String constantPrefix(Value value) {
        Set<Node> seen = new HashSet<>();
        List<Value> found = origins(value);
        while (found.size() == 1
                && found.get(0).node() instanceof Expr.Binary concatenation
                && seen.add(concatenation)) {
            found = origins(concatenation.left, found.get(0).frame());
        }
        return found.size() == 1
                        && found.get(0).node() instanceof Expr.Literal literal
                        && literal.value instanceof String text
                ? text
                : "";
    }

    /** Asks the question, and returns the methods whose callers could make its answer more exact. */
    public Set<Method> awaitedBy(Runnable question) {
        Set<Method> outer = awaited;
        Set<Method> found = new LinkedHashSet<>();
        awaited = found;
        try {
            question.run();
        } finally {
            awaited = outer;
        }
        return found;
    }

    /** Asks the question of one configuration of the program. To all other questions, what is injected is unknown. */
    public <T> T under(Injection configuration, Supplier<T> question) {
        Injection outer = injection;
        injection = configuration;
        try {
            return question.get();
        } finally {
            injection = outer;
        }
    }

    void await(Method method) {
        if (awaited != null) {
            awaited.add(method);
        }
    }

    /** Where the value goes, if no library call hands it on. */
    public Uses uses(Value value) {
        return plain.follow(value);
    }
}
