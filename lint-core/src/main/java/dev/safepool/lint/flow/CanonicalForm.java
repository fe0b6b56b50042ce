package dev.safepool.lint.flow;

import dev.safepool.lint.search.Limit;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Spells an expression in terms of what can't be seen through, so that two ways to say one thing compare equal. */
final class CanonicalForm {
    private final Values values;
    private final List<Object> terms = new ArrayList<>();
    private final Set<Variable> underWay = new HashSet<>();
    private int steps;

    private CanonicalForm(Values values) {
        this.values = values;
    }

    static List<Object> of(Values values, Value value) {
        CanonicalForm form = new CanonicalForm(values);
        form.spell(value.node(), value.frame());
        return form.terms;
    }

    private void spell(Node node, Frame frame) {
        values.budgets.check(Limit.VALUE_STEPS, ++steps, node);
        Variable variable = values.resolver.variable(node);
        List<Frame> runs = node instanceof Expr.Call call ? values.dispatch.runs(call, frame) : List.of();
        List<Expr> results = runs.size() == 1 && !runs.get(0).isRecursive()
                ? Functions.results(runs.get(0).routine())
                : List.of();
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
        Expr only = null;
        if (writes.isEmpty() && (variable.isFinal() || !variable.isField())) {
            only = variable.initializer;
        } else if (writes.size() == 1
                && variable.initializer == null
                && variable.position() < 0
                && writes.get(0) instanceof Expr.Assign write) {
            only = write.value;
        }
        if (writes.isEmpty() && argument != null) {
            spell(argument.node(), argument.frame());
        } else if (only != null && underWay.add(variable)) {
            spell(only, frame);
            underWay.remove(variable);
        } else {
            terms.add(variable);
            if (read instanceof Expr.Select select && !variable.isStatic()) {
                spell(select.target, frame);
            }
        }
    }
}
