package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/** Spells an expression in terms of what can't be seen through, so that two ways to say one thing compare equal. */
final class CanonicalForm {
    private static final int MAX_TERMS = 100;

    private final Values values;
    private final List<Object> terms = new ArrayList<>();
    private int steps;

    CanonicalForm(Values values) {
        this.values = values;
    }

    List<Object> of(Value value) {
        spell(value.node(), value.frame());
        return terms;
    }

    private void spell(Node node, Frame frame) {
        if (++steps > MAX_TERMS) {
            return;
        }
        Variable variable = values.resolver.variable(node);
        List<Frame> runs = node instanceof Expr.Call call ? values.dispatch.runs(call, frame) : List.of();
        List<Expr> results = runs.size() == 1 ? Functions.results(runs.get(0).routine()) : List.of();
        if (variable != null) {
            spellVariable(variable, node, frame);
        } else if (results.size() == 1) {
            spell(results.get(0), runs.get(0));
        } else if (!(node instanceof Expr.Self)) {
            terms.add(
                    node instanceof Expr.Literal literal
                            ? String.valueOf(literal.value)
                            : node instanceof Expr.Binary binary ? binary.operator : node.name());
            node.children().forEach(child -> spell(child, frame));
        }
    }

    private void spellVariable(Variable variable, Node read, Frame frame) {
        List<Expr> writes = values.resolver.references().writes(variable);
        Value argument = frame.argument(variable);
        if (writes.isEmpty() && argument != null) {
            spell(argument.node(), argument.frame());
        } else if (writes.isEmpty() && variable.initializer != null && (variable.isFinal() || !variable.isField())) {
            spell(variable.initializer, frame);
        } else if (writes.size() == 1
                && variable.initializer == null
                && variable.position() < 0
                && writes.get(0) instanceof Expr.Assign only) {
            spell(only.value, frame);
        } else {
            terms.add(variable);
            if (read instanceof Expr.Select select && !variable.isStatic()) {
                spell(select.target, frame);
            }
        }
    }
}
