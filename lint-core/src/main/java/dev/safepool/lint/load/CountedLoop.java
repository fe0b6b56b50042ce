package dev.safepool.lint.load;

import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A loop in which a local counter covers the distance from {@code low} to {@code high}, upwards or downwards.
 *
 * @param extra 1 if both ends are included
 * @param isExact whether each round steps by one, and only the body is repeated as often as that says
 */
record CountedLoop(Expr low, Expr high, int extra, boolean isExact) {
    static Optional<CountedLoop> of(Model model, Stmt.Loop loop) {
        for (Guard part : loop.condition == null ? List.<Guard>of() : new Guard(loop.condition, true).parts()) {
            if (part.test() instanceof Expr.Binary test) {
                String holds = part.outcome() ? test.operator : opposite(test.operator);
                CountedLoop counted = of(model, loop, test.left, holds, test.right);
                counted = counted != null ? counted : of(model, loop, test.right, mirrored(holds), test.left);
                if (counted != null) {
                    return Optional.of(counted);
                }
            }
        }
        return Optional.empty();
    }

    private static @Nullable CountedLoop of(Model model, Stmt.Loop loop, Expr tested, String holds, Expr end) {
        Variable counter = model.resolver().variable(tested instanceof Expr.Unary step ? step.operand : tested);
        if (counter == null || counter.isField() || counter.initializer == null) {
            return null;
        }
        List<Expr> writes = model.resolver().references().writes(counter);
        if (writes.size() != 1
                || counter.enclosingLoop() != loop.enclosingLoop()
                || !isInEachRound(writes.get(0), loop)) {
            return null;
        }
        long step = stepOf(model, counter, writes.get(0));
        boolean nears = step > 0 ? holds.startsWith("<") : step < 0 && holds.startsWith(">");
        if (!nears && !(holds.equals("!=") && Math.abs(step) == 1)) {
            return null;
        }
        boolean isExact = nears
                && Math.abs(step) == 1
                && loop.testsFirst
                && !(tested instanceof Expr.Unary)
                && counter.type.name().matches("int|long");
        int extra = nears && holds.endsWith("=") ? 1 : 0;
        return step > 0
                ? new CountedLoop(counter.initializer, end, extra, isExact)
                : new CountedLoop(end, counter.initializer, extra, isExact);
    }

    private static boolean isInEachRound(Expr write, Stmt.Loop loop) {
        Node statement = write.parent() instanceof Stmt.Eval ? write.parent() : write;
        return loop.updates.contains(statement)
                || loop.updates.contains(write)
                || (loop.condition != null && write.parent() == loop.condition)
                || ((statement == loop.body || statement.parent() == loop.body)
                        && loop.body.own(Stmt.Jump.class).stream()
                                .noneMatch(jump -> !jump.isBreak && jump.target() == loop && jump.start < write.start));
    }

    /** Zero if it is no known constant. */
    private static long stepOf(Model model, Variable counter, Expr write) {
        if (write instanceof Expr.Unary step) {
            return step.operator.equals("++") ? 1 : -1;
        }
        Expr.Assign assign = (Expr.Assign) write;
        String operator = assign.operator.substring(0, 1);
        Expr amount = assign.value;
        if (assign.operator.equals("=") && amount instanceof Expr.Binary sum) {
            boolean isFirst = model.resolver().variable(sum.left) == counter;
            boolean isSecond = sum.operator.equals("+") && model.resolver().variable(sum.right) == counter;
            operator = isFirst || isSecond ? sum.operator : "";
            amount = isFirst ? sum.right : sum.left;
        }
        Quantity size = model.values().number(Value.of(amount));
        long sign = operator.equals("+") ? 1 : operator.equals("-") ? -1 : 0;
        return size.isConstant() ? sign * (long) size.low(1) : 0;
    }

    private static String opposite(String comparison) {
        return switch (comparison) {
            case "<" -> ">=";
            case "<=" -> ">";
            case ">" -> "<=";
            case ">=" -> "<";
            case "==" -> "!=";
            default -> "";
        };
    }

    private static String mirrored(String comparison) {
        return comparison.startsWith("<") ? comparison.replace('<', '>') : comparison.replace('>', '<');
    }
}
