package dev.safepool.lint.flow;

import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The questions that can be asked about values. For one thread. */
public final class Values {
    final Resolver resolver;
    final Budget budget = new Budget();
    final Origins origins = new Origins(this);
    final FieldValues fields = new FieldValues(this);
    final Numbers numbers = new Numbers(this);
    final Conditions conditions = new Conditions(this);
    final Dispatch dispatch = new Dispatch(this);

    /** The methods whose parameters the current question found unbound. */
    Set<Method> awaited = new LinkedHashSet<>();

    public Values(Resolver resolver) {
        this.resolver = resolver;
    }

    public Resolver resolver() {
        return resolver;
    }

    public Dispatch dispatch() {
        return dispatch;
    }

    /** Where the value can come from, apart from null: creations, functions, literals, library calls, or unknowns. */
    public List<Value> origins(Value value) {
        List<Value> found = new ArrayList<>();
        origins.trace(value.node(), value.frame(), Quantity.TRUE, (origin, when) -> {
            if (!(origin.node() instanceof Expr.Literal literal && literal.value == null)) {
                found.add(origin);
            }
        });
        return found;
    }

    public List<Value> origins(Node node, Frame frame) {
        return origins(new Value(node, frame));
    }

    public Quantity number(Value value) {
        return numbers.of(value.node(), value.frame());
    }

    /** A truth value: whether the conditions around the code let it run. */
    public Quantity reached(Value code) {
        return conditions.reached(code.node(), code.frame());
    }

    /** Whether two expressions are the same once variables and getters are seen through. */
    public boolean same(Value a, Value b) {
        return new CanonicalForm(this).of(a).equals(new CanonicalForm(this).of(b));
    }

    /** The text of a string, as far from its start as it is constant. */
    public String constantPrefix(Value value) {
        Value start = value;
        for (int hops = 0; hops < 20; hops++) {
            List<Value> found = origins(start);
            Node only = found.size() == 1 ? found.get(0).node() : null;
            if (!(only instanceof Expr.Binary concatenation)) {
                return only instanceof Expr.Literal literal && literal.value instanceof String text ? text : "";
            }
            start = new Value(concatenation.left, found.get(0).frame());
        }
        return "";
    }

    /** Asks the question, and returns the methods whose callers could make its answer more exact. */
    public Set<Method> awaitedBy(Runnable question) {
        Set<Method> found = new LinkedHashSet<>();
        awaited = found;
        question.run();
        awaited = new LinkedHashSet<>();
        return found;
    }

    /** Where the value goes. A library call that passes the test hands the value on in its result. */
    public List<Use> uses(Value value, Predicate<Expr.Invocation> carries) {
        return new Flow(resolver, carries).from(value);
    }
}
