package dev.safepool.lint.flow;

import dev.safepool.lint.resolve.References;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which writes of a variable reach which reads of it within one routine. */
final class Definitions {
    /** @param initial whether the value that the variable had before these writes can reach the read too */
    record Reaching(List<Expr> writes, boolean initial) {}

    private final Values values;
    private final Memo<Variable, Set<Node>> writeSets;

    Definitions(Values values) {
        this.values = values;
        this.writeSets = values.resolver.memos().add();
    }

    /** For a field, only the writes in the read's own routine count, as writes to the same object. */
    Reaching reaching(Variable variable, Node read) {
        Node routine = variable.isField() ? read.routine() : variable.routine();
        Set<Node> writes = writes(variable);
        if (writes.isEmpty()
                || (variable.isField() && writes.stream().noneMatch(write -> write.routine() == routine))) {
            return new Reaching(List.of(), true);
        }
        List<Expr> reaching = new ArrayList<>();
        boolean initial = false;
        for (Node step : values.flowOf(routine).lastBefore(read, node -> node == variable || writes.contains(node))) {
            if (writes.contains(step)) {
                reaching.add((Expr) step);
            } else {
                initial = true;
            }
        }
        reaching.sort(Comparator.comparingInt(write -> write.start));
        return new Reaching(reaching, initial);
    }

    /** The reads of a local variable that may see this write, or with none, its first value. */
    List<Expr> readsOf(Variable variable, @Nullable Expr write) {
        Set<Node> writes = writes(variable);
        if (writes.isEmpty()) {
            return reads(variable);
        }
        Predicate<Node> overwrites = node -> node == variable || writes.contains(node);
        List<Expr> reads = new ArrayList<>();
        for (Node step : values.flowOf(variable.routine()).stepsAfter(write == null ? variable : write, overwrites)) {
            if (step instanceof Expr.Lambda || step instanceof TypeDecl) {
                reads(variable).stream().filter(step::contains).forEach(reads::add);
            } else if (step instanceof Expr.Name name
                    && name.name().equals(variable.name())
                    && !References.isWritten(name)
                    && values.resolver.variable(name) == variable) {
                reads.add(name);
            }
        }
        reads.sort(Comparator.comparingInt(read -> read.start));
        return reads;
    }

    List<Expr> reads(Variable variable) {
        List<Expr> reads = new ArrayList<>(values.resolver.references().uses(variable));
        reads.removeIf(References::isWritten);
        return reads;
    }

    private Set<Node> writes(Variable variable) {
        List<Expr> writes = values.resolver.references().writes(variable);
        return writes.isEmpty() ? Set.of() : writeSets.answer(variable, key -> new HashSet<>(writes));
    }
}
