package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates numbers and truth values. */
final class Numbers {
    private static final Map<String, Quantity> CONSTANTS = Map.of(
            "java.lang.Integer.MAX_VALUE",
            Quantity.UNLIMITED,
            "java.lang.Long.MAX_VALUE",
            Quantity.of(0x1p63),
            "java.lang.Short.MAX_VALUE",
            Quantity.of(Short.MAX_VALUE),
            "java.lang.Boolean.TRUE",
            Quantity.TRUE,
            "java.lang.Boolean.FALSE",
            Quantity.FALSE,
            "org.springframework.core.task.SimpleAsyncTaskExecutor.UNBOUNDED_CONCURRENCY",
            Quantity.of(-1));

    private final Values values;

    Numbers(Values values) {
        this.values = values;
    }

    Quantity of(Node node, Frame frame) {
        List<Quantity> alternatives = new ArrayList<>();
        values.origins.trace(node, frame, Quantity.TRUE, (origin, when) -> {
            Quantity value = values.budget.enter() ? evaluate(origin.node(), origin.frame()) : Quantity.UNKNOWN;
            values.budget.leave();
            alternatives.add(value.where(when));
        });
        return Quantity.join(alternatives);
    }

    private Quantity evaluate(Node node, Frame frame) {
        if (node instanceof Expr.Literal literal) {
            return literal(literal.value);
        } else if (node instanceof Expr.Binary binary) {
            return binary(binary, frame);
        } else if (node instanceof Expr.Unary unary) {
            return switch (unary.operator) {
                case "!" -> of(unary.operand, frame).not();
                case "-", "+" -> Quantity.of(0).apply(unary.operator, of(unary.operand, frame));
                default -> Quantity.UNKNOWN;
            };
        } else if (node instanceof Expr.Cast cast) {
            boolean fractional =
                    cast.type.name().equals("double") || cast.type.name().equals("float");
            return of(cast.operand, frame).round(value -> fractional ? value : Quantity.truncate(value), fractional);
        } else if (node instanceof Expr.Call call) {
            return libraryCall(call, frame);
        } else if (node instanceof Expr.Name || node instanceof Expr.Select) {
            return CONSTANTS.getOrDefault(
                    values.resolver.fieldOwner((Expr) node).name() + "." + node.name(), Quantity.UNKNOWN);
        }
        return Quantity.UNKNOWN;
    }

    private static Quantity literal(@Nullable Object value) {
        if (value instanceof Number number) {
            return Quantity.of(number.doubleValue())
                    .round(same -> same, value instanceof Double || value instanceof Float);
        }
        return value instanceof Boolean truth ? (truth ? Quantity.TRUE : Quantity.FALSE) : Quantity.UNKNOWN;
    }

    private Quantity binary(Expr.Binary binary, Frame frame) {
        boolean equality = binary.operator.equals("==") || binary.operator.equals("!=");
        if (equality && binary.right instanceof Expr.Literal literal && literal.value == null) {
            Quantity isNull = isNull(binary.left, frame);
            return binary.operator.equals("==") ? isNull : isNull.not();
        }
        return of(binary.left, frame).apply(binary.operator, of(binary.right, frame));
    }

    /** Only an argument is judged, since a field is null until it is written. */
    private Quantity isNull(Expr tested, Frame frame) {
        Variable variable = tested instanceof Expr.Name ? values.resolver.variable(tested) : null;
        Value argument = variable == null ? null : frame.argument(variable);
        if (variable == null
                || argument == null
                || !values.resolver.references().writes(variable).isEmpty()) {
            return Quantity.MAYBE;
        } else if (argument.node() instanceof Expr.Literal literal) {
            return literal.value == null ? Quantity.TRUE : Quantity.FALSE;
        }
        boolean made = argument.node() instanceof Expr.New || argument.node() instanceof Expr.Lambda;
        return made ? Quantity.FALSE : isNull((Expr) argument.node(), argument.frame());
    }

    private Quantity libraryCall(Expr.Call call, Frame frame) {
        List<Expr> arguments = call.arguments;
        if (call.name().equals("availableProcessors") && arguments.isEmpty()) {
            return Quantity.CPUS;
        }
        String owner = values.resolver.callee(call).owner().name();
        if (arguments.isEmpty() || !(owner.equals("java.lang.Math") || owner.equals("java.lang.Integer"))) {
            return Quantity.UNKNOWN;
        }
        Expr last = arguments.get(arguments.size() - 1);
        return switch (call.name()) {
            case "min", "max" -> of(arguments.get(0), frame).apply(call.name(), of(last, frame));
            case "ceil" -> of(last, frame).round(Math::ceil, true);
            case "floor" -> of(last, frame).round(Math::floor, true);
            case "round" -> of(last, frame).round(value -> Math.floor(value + 0.5), false);
            default -> Quantity.UNKNOWN;
        };
    }
}
