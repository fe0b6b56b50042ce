package dev.safepool.lint.flow;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Exact interval arithmetic, with inclusive ends. Overflow is {@link NumberType}'s business. */
record Range(BigDecimal low, BigDecimal high) {
    /** Its ends lie beyond any double. */
    static final Range ANY = new Range(new BigDecimal("-1e400"), new BigDecimal("1e400"));

    static final Range TRUE = of(1);
    static final Range FALSE = of(0);
    static final Range MAYBE = new Range(BigDecimal.ZERO, BigDecimal.ONE);

    static Range of(long value) {
        return new Range(BigDecimal.valueOf(value), BigDecimal.valueOf(value));
    }

    static Range between(double low, double high) {
        return Double.isFinite(low) && Double.isFinite(high)
                ? new Range(new BigDecimal(low), new BigDecimal(high))
                : ANY;
    }

    boolean isPoint() {
        return low.compareTo(high) == 0;
    }

    boolean contains(Range other) {
        return low.compareTo(other.low) <= 0 && other.high.compareTo(high) <= 0;
    }

    Range union(Range other) {
        return new Range(low.min(other.low), high.max(other.high));
    }

    Range clamped(Range limits) {
        return new Range(
                low.max(limits.low).min(limits.high), high.min(limits.high).max(limits.low));
    }

    Range truncated() {
        return isUnbounded() ? ANY : new Range(low.setScale(0, RoundingMode.DOWN), high.setScale(0, RoundingMode.DOWN));
    }

    /** The function must never decrease. */
    Range map(DoubleUnaryOperator function) {
        return between(function.applyAsDouble(low.doubleValue()), function.applyAsDouble(high.doubleValue()));
    }

    private boolean isUnbounded() {
        return low.compareTo(ANY.low) <= 0 || high.compareTo(ANY.high) >= 0;
    }

    /** The operator is one of Java's, or {@code min} or {@code max}; the type says how it divides and shifts. */
    Range apply(String operator, Range other, NumberType type) {
        boolean same = isPoint() && contains(other);
        boolean apart = high.compareTo(other.low) < 0 || low.compareTo(other.high) > 0;
        return switch (operator) {
            case "min" -> new Range(low.min(other.low), high.min(other.high));
            case "max" -> new Range(low.max(other.low), high.max(other.high));
            case "<" -> truth(high.compareTo(other.low) < 0, low.compareTo(other.high) >= 0);
            case "<=" -> truth(high.compareTo(other.low) <= 0, low.compareTo(other.high) > 0);
            case ">" -> other.apply("<", this, type);
            case ">=" -> other.apply("<=", this, type);
            case "==" -> truth(same, apart);
            case "!=" -> truth(apart, same);
            case "&&" ->
                truth(low.signum() > 0 && other.low.signum() > 0, high.signum() <= 0 || other.high.signum() <= 0);
            case "||" ->
                truth(low.signum() > 0 || other.low.signum() > 0, high.signum() <= 0 && other.high.signum() <= 0);
            default -> isUnbounded() || other.isUnbounded() ? ANY : arithmetic(operator, other, type);
        };
    }

    private Range arithmetic(String operator, Range other, NumberType type) {
        return switch (operator) {
            case "+" -> new Range(low.add(other.low), high.add(other.high));
            case "-" -> new Range(low.subtract(other.high), high.subtract(other.low));
            case "*" -> corners(other, BigDecimal::multiply);
            case "/" ->
                other.contains(FALSE)
                        ? ANY
                        : corners(
                                other,
                                (a, b) -> type.isFractional()
                                        ? a.divide(b, MathContext.DECIMAL128)
                                        : a.divide(b, 0, RoundingMode.DOWN));
            case "%" ->
                isPoint() && other.isPoint() && !other.contains(FALSE) ? corners(other, BigDecimal::remainder) : ANY;
            default ->
                isPoint() && other.isPoint() ? bits(operator, low.longValue(), other.low.longValue(), type) : ANY;
        };
    }

    private static Range bits(String operator, long a, long b, NumberType type) {
        long distance = b & (type == NumberType.LONG ? Long.SIZE - 1 : Integer.SIZE - 1);
        return switch (operator) {
            case "<<" -> of(a << distance);
            case ">>" -> of(a >> distance);
            case ">>>" -> of((type == NumberType.LONG ? a : Integer.toUnsignedLong((int) a)) >>> distance);
            case "&" -> of(a & b);
            case "|" -> of(a | b);
            case "^" -> of(a ^ b);
            default -> ANY;
        };
    }

    private Range corners(Range other, BinaryOperator<BigDecimal> operation) {
        BigDecimal a = operation.apply(low, other.low);
        BigDecimal b = operation.apply(low, other.high);
        BigDecimal c = operation.apply(high, other.low);
        BigDecimal d = operation.apply(high, other.high);
        return new Range(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
    }

    private static Range truth(boolean certain, boolean impossible) {
        return certain ? TRUE : impossible ? FALSE : MAYBE;
    }
}
