package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out whether code can run, from the tests on the way to it. */
final class Conditions {
    private final Values values;

    Conditions(Values values) {
        this.values = values;
    }

    Quantity reached(Node code, Frame frame) {
        ControlFlow flow = values.flowOf(code.routine());
        Quantity reached = Quantity.TRUE;
        for (Guard guard : flow.guards(code)) {
            if (reached.is(0)) {
                break;
            } else if (guard.test() instanceof Stmt.Case arm) {
                reached = reached.and(mayRun(arm, flow, frame) ? Quantity.MAYBE : Quantity.FALSE);
            } else if (!(guard.test().parent() instanceof Stmt.Loop)) {
                Quantity truth = truth((Expr) guard.test(), frame);
                reached = reached.and(guard.outcome() ? truth : truth.not());
            }
        }
        return reached;
    }

    /** A condition that calls out with arguments is nearly always unknown, and finding that out would parse much. */
    Quantity truth(Expr condition, Frame frame) {
        for (Expr.Call call : condition.own(Expr.Call.class)) {
            if (call.target() != null && !call.arguments.isEmpty() && !values.numbers.mayBeArithmetic(call)) {
                return Quantity.MAYBE;
            }
        }
        return values.numbers.of(condition, frame).within(NumberType.BOOLEAN);
    }

    private boolean mayRun(Stmt.Case arm, ControlFlow flow, Frame frame) {
        Expr.Switch choice = (Expr.Switch) arm.parent();
        Object selected = constant(choice.selector, frame);
        if (selected == null) {
            return true;
        }
        Stmt.Case first = null;
        for (Stmt.Case candidate : choice.cases) {
            for (Node label : candidate.labels) {
                Object value = label instanceof Expr.Name && values.resolver.variable(label) == null
                        ? label.name()
                        : constant(label, frame);
                if (value == null) {
                    return true;
                }
                first = value.equals(selected) ? candidate : first;
            }
        }
        boolean running = false;
        for (Stmt.Case candidate : choice.cases.subList(0, choice.cases.indexOf(arm) + 1)) {
            running = (running && flow.fallsInto(candidate))
                    || (first == null ? candidate.isDefault : candidate == first);
        }
        return running;
    }

    /** A literal's value or an enum constant's name; null if the value is neither. */
    private @Nullable Object constant(Node node, Frame frame) {
        List<Value> origins = values.origins(node, frame);
        Node only = origins.size() == 1 ? origins.get(0).node() : null;
        if (only instanceof Expr.Literal literal) {
            return literal.value instanceof Character letter ? Integer.valueOf(letter) : literal.value;
        }
        return only instanceof Expr.New && only.parent().parent() instanceof TypeDecl.Header
                ? only.parent().name()
                : null;
    }
}
