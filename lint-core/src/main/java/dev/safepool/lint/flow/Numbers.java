package dev.safepool.lint.flow;

import dev.safepool.lint.library.NumberRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Evaluates numbers and truth values as Java does, with its promotions, casts and overflow. */
final class Numbers {
    private static final Set<String> TESTS = Set.of("==", "!=", "<", ">", "<=", ">=", "&&", "||");

    private final Values values;
    private final Resolver resolver;

    Numbers(Values values) {
        this.values = values;
        this.resolver = values.resolver;
    }

    Quantity of(Node node, Frame frame) {
        return values.query.number(new Value(node, frame), () -> {
            List<Quantity> alternatives = new ArrayList<>();
            List<Quantity> conditions = new ArrayList<>();
            for (Origin origin : values.origins.of(node, frame)) {
                Value value = origin.value();
                alternatives.add(
                        value.node() == node && value.frame() == frame ? evaluate(node, frame) : originValue(value));
                conditions.add(origin.when());
            }
            return Quantity.join(alternatives, conditions).within(NumberType.of(resolver.typeOf(node)));
        });
    }

    /** A call that may run an unseen override is among its own origins, and its other ones are counted already. */
    private Quantity originValue(Value origin) {
        Node node = origin.node();
        return node instanceof Variable
                ? Quantity.UNKNOWN.within(NumberType.of(resolver.typeOf(node)))
                : of(node, origin.frame());
    }

    private Quantity evaluate(Node node, Frame frame) {
        if (node instanceof Expr.Literal literal) {
            return constant(literal.value, NumberType.of(resolver.typeOf(literal)));
        } else if (node instanceof Expr.Binary binary) {
            return binary(binary, frame);
        } else if (node instanceof Expr.Unary unary) {
            return unary(unary, frame);
        } else if (node instanceof Expr.Assign compound) {
            Quantity before = of(compound.target, frame);
            String operator = compound.operator.substring(0, compound.operator.length() - 1);
            return operate(before, operator, of(compound.value, frame)).castTo(before.type);
        } else if (node instanceof Expr.Cast cast) {
            return of(cast.operand, frame).castTo(NumberType.of(resolver.typeOf(cast)));
        } else if (node instanceof Expr.Call call) {
            return libraryCall(call, frame);
        } else if (node instanceof Expr.Name || node instanceof Expr.Select) {
            Number value = resolver.libraries()
                    .constant(resolver.fieldOwner((Expr) node).name(), node.name());
            return constant(value, value instanceof Long ? NumberType.LONG : NumberType.INT);
        }
        return Quantity.UNKNOWN;
    }

    private static Quantity constant(@Nullable Object value, NumberType type) {
        if (value instanceof Number number) {
            return Quantity.of(
                    type.isFractional()
                            ? Range.between(number.doubleValue(), number.doubleValue())
                            : Range.of(number.longValue()),
                    type);
        } else if (value instanceof Character letter) {
            return Quantity.of(Range.of(letter), type);
        }
        return value instanceof Boolean truth ? (truth ? Quantity.TRUE : Quantity.FALSE) : Quantity.UNKNOWN;
    }

    private Quantity unary(Expr.Unary unary, Frame frame) {
        return switch (unary.operator) {
            case "!" -> of(unary.operand, frame).not();
            case "-", "+" -> operate(constant(0, NumberType.INT), unary.operator, of(unary.operand, frame));
            case "~" -> operate(constant(-1, NumberType.INT), "-", of(unary.operand, frame));
            default -> Quantity.UNKNOWN;
        };
    }

    private Quantity binary(Expr.Binary binary, Frame frame) {
        boolean equality = binary.operator.equals("==") || binary.operator.equals("!=");
        Expr tested = isNullLiteral(binary.right) ? binary.left : isNullLiteral(binary.left) ? binary.right : null;
        if (equality && tested != null) {
            Quantity isNull = isNull(tested, frame);
            return binary.operator.equals("==") ? isNull : isNull.not();
        }
        return operate(of(binary.left, frame), binary.operator, of(binary.right, frame));
    }

    private static Quantity operate(Quantity left, String operator, Quantity right) {
        boolean shifts = operator.startsWith("<<") || operator.startsWith(">>");
        NumberType type = left.type.promoted(shifts ? NumberType.INT : right.type);
        Quantity result = left.within(type).apply(operator, shifts ? right : right.within(type), type);
        return TESTS.contains(operator) ? result.within(NumberType.BOOLEAN) : result.castTo(type);
    }

    private static boolean isNullLiteral(Node node) {
        return node instanceof Expr.Literal literal && literal.value == null;
    }

    /** Only an argument is judged, since a field is null until it is written. */
    private Quantity isNull(Expr tested, Frame frame) {
        Variable variable = tested instanceof Expr.Name ? resolver.variable(tested) : null;
        Value argument = variable == null ? null : frame.argument(variable);
        if (variable == null
                || argument == null
                || !resolver.references().writes(variable).isEmpty()) {
            return Quantity.MAYBE;
        } else if (argument.node() instanceof Expr.Literal literal) {
            return literal.value == null ? Quantity.TRUE : Quantity.FALSE;
        }
        boolean made = argument.node() instanceof Expr.New || argument.node() instanceof Expr.Lambda;
        return made ? Quantity.FALSE : isNull((Expr) argument.node(), argument.frame());
    }

    boolean mayBeArithmetic(Expr.Call call) {
        return Arrays.stream(NumberRole.values())
                .anyMatch(role -> resolver.roles().fits(call, role));
    }

    private Quantity libraryCall(Expr.Call call, Frame frame) {
        for (NumberRole role : NumberRole.values()) {
            if (resolver.roles().is(call, role)) {
                return role == NumberRole.COUNTS_CPUS ? Quantity.CPUS : function(role, call.arguments, frame);
            }
        }
        return Quantity.UNKNOWN;
    }

    private Quantity function(NumberRole role, List<Expr> arguments, Frame frame) {
        Quantity first = of(arguments.get(0), frame);
        return switch (role) {
            case MIN -> first.apply("min", of(arguments.get(1), frame));
            case MAX -> first.apply("max", of(arguments.get(1), frame));
            case CEIL -> first.round(Math::ceil);
            case FLOOR -> first.round(Math::floor);
            default ->
                first.round(value -> Math.floor(value + 0.5))
                        .castTo(first.type == NumberType.DOUBLE ? NumberType.LONG : NumberType.INT);
        };
    }
}
