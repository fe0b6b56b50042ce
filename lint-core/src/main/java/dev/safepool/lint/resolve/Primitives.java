package dev.safepool.lint.resolve;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.TypeRef;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Java's rules for the types of literals and operators (JLS 5.6 and chapter 15). */
final class Primitives {
    static final Type BOOLEAN = Type.named("boolean");
    static final Type INT = Type.named("int");
    private static final Type STRING = Type.named("java.lang.String");

    /** From narrow to wide. */
    private static final List<String> NUMERIC = List.of("byte", "short", "char", "int", "long", "float", "double");

    private static final Set<String> BUILT_IN =
            Set.of("int", "long", "boolean", "void", "double", "float", "short", "byte", "char", TypeRef.ARRAY);

    private static final Map<String, Type> BY_BOX = Map.of(
            "java.lang.Boolean", BOOLEAN,
            "java.lang.Byte", Type.named("byte"),
            "java.lang.Short", Type.named("short"),
            "java.lang.Character", Type.named("char"),
            "java.lang.Integer", INT,
            "java.lang.Long", Type.named("long"),
            "java.lang.Float", Type.named("float"),
            "java.lang.Double", Type.named("double"));

    private Primitives() {}

    static boolean isNumeric(Type type) {
        return NUMERIC.contains(type.name());
    }

    /** Whether it is a primitive, {@code void} or the name of arrays. */
    static boolean isBuiltIn(String name) {
        return BUILT_IN.contains(name);
    }

    /** How far apart two numeric primitives are, or a negative number if the first does not widen to the second. */
    static int wideningSteps(Type from, Type to) {
        return to.name().equals("char") && !from.equals(to)
                ? -1
                : NUMERIC.indexOf(to.name()) - NUMERIC.indexOf(from.name());
    }

    static Type unboxed(Type type) {
        return BY_BOX.getOrDefault(type.name(), type);
    }

    static Type boxed(Type type) {
        for (Map.Entry<String, Type> box : BY_BOX.entrySet()) {
            if (box.getValue().equals(type)) {
                return Type.named(box.getKey());
            }
        }
        return type;
    }

    static Type ofLiteral(@Nullable Object value) {
        return value == null
                ? Type.UNKNOWN
                : Type.named(value.getClass().getName()).unboxed();
    }

    static Type ofUnary(String operator, Type operand) {
        return switch (operator) {
            case "!" -> BOOLEAN;
            case "++", "--" -> operand;
            default -> promoted(operand, INT);
        };
    }

    static boolean isTest(String operator) {
        return switch (operator) {
            case "==", "!=", "<", ">", "<=", ">=", "&&", "||" -> true;
            default -> false;
        };
    }

    /** For an operator that is no test. */
    static Type ofBinary(String operator, Type left, Type right) {
        if (operator.equals("+") && (left.equals(STRING) || right.equals(STRING))) {
            return STRING;
        } else if (left.unboxed().equals(BOOLEAN) || right.unboxed().equals(BOOLEAN)) {
            return operator.equals("+") ? STRING : BOOLEAN;
        }
        boolean shifts = operator.startsWith("<<") || operator.startsWith(">>");
        return promoted(left, shifts ? INT : right);
    }

    static Type ofConditional(Expr whenTrue, Type first, Expr whenFalse, Type second) {
        if (first.isUnknown() || second.isUnknown()) {
            Type known = first.isUnknown() ? second : first;
            boolean otherIsNull = (first.isUnknown() ? whenTrue : whenFalse) instanceof Expr.Literal;
            return otherIsNull ? boxed(known) : known.isNumber() ? Type.UNKNOWN : known;
        } else if (first.equals(second)) {
            return first;
        }
        Type a = first.unboxed();
        Type b = second.unboxed();
        if (a.equals(b) || holds(a, whenFalse, b)) {
            return a;
        } else if (holds(b, whenTrue, a)) {
            return b;
        }
        return isNumeric(a) && isNumeric(b) ? promoted(a, b) : boxed(first);
    }

    /** Whether a narrow type holds the other operand, which then does not widen the conditional. */
    private static boolean holds(Type narrow, Expr other, Type otherType) {
        if (!(other instanceof Expr.Literal literal && literal.value instanceof Integer value)) {
            return narrow.name().equals("short") && otherType.name().equals("byte");
        }
        return switch (narrow.name()) {
            case "byte" -> value == value.byteValue();
            case "short" -> value == value.shortValue();
            case "char" -> value == (char) value.intValue();
            default -> false;
        };
    }

    /** Unknown if an operand is, since that one may be the wider. */
    private static Type promoted(Type left, Type right) {
        int a = NUMERIC.indexOf(left.unboxed().name());
        int b = NUMERIC.indexOf(right.unboxed().name());
        return a < 0 || b < 0
                ? Type.UNKNOWN
                : Type.named(NUMERIC.get(Math.max(NUMERIC.indexOf(INT.name()), Math.max(a, b))));
    }
}
