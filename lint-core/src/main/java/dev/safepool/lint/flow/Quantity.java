package dev.safepool.lint.flow;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A number, known as a range for each count of CPUs. A truth value is a number from 0 to 1. */
public final class Quantity {
    public static final int MAX_CPUS = 256;

    /** People write a little less than {@code Integer.MAX_VALUE} too, and mean the same. */
    private static final BigDecimal NO_LIMIT = BigDecimal.valueOf(Integer.MAX_VALUE - 8);

    public static final Quantity UNKNOWN = of(Range.ANY, NumberType.UNKNOWN);
    public static final Quantity UNLIMITED = of(Range.of(Integer.MAX_VALUE), NumberType.INT);
    public static final Quantity CPUS = forEachCount(MAX_CPUS, Range::of, NumberType.INT, null);
    static final Quantity TRUE = of(Range.TRUE, NumberType.BOOLEAN);
    static final Quantity FALSE = of(Range.FALSE, NumberType.BOOLEAN);
    static final Quantity MAYBE = of(Range.MAYBE, NumberType.BOOLEAN);

    /** One entry if the count of CPUs makes no difference, else one for each. */
    private final Range[] ranges;

    final NumberType type;

    /** A value that some path gives it, and that stands for no limit. */
    private final @Nullable Range noLimit;

    private Quantity(Range[] ranges, NumberType type, @Nullable Range onSomePath) {
        this.ranges = ranges;
        this.type = type;
        this.noLimit = meansNoLimit(ranges[0]) ? ranges[0] : meansNoLimit(onSomePath) ? onSomePath : null;
    }

    private static boolean meansNoLimit(@Nullable Range range) {
        return range != null && range.low().compareTo(NO_LIMIT) >= 0;
    }

    public static Quantity of(long value) {
        return of(Range.of(value), NumberType.LONG);
    }

    static Quantity of(Range range, NumberType type) {
        return new Quantity(new Range[] {range}, type, null);
    }

    private static Quantity forEachCount(
            int counts, IntFunction<Range> rangeAt, NumberType type, @Nullable Range onSomePath) {
        Range[] ranges = new Range[counts];
        boolean varies = false;
        for (int cpus = 1; cpus <= counts; cpus++) {
            ranges[cpus - 1] = rangeAt.apply(cpus);
            varies |= !ranges[0].contains(ranges[cpus - 1]) || !ranges[cpus - 1].contains(ranges[0]);
        }
        return new Quantity(varies ? ranges : new Range[] {ranges[0]}, type, onSomePath);
    }

    private Range at(int cpus) {
        return ranges[Math.min(cpus, ranges.length) - 1];
    }

    public double low(int cpus) {
        return at(cpus).low().doubleValue();
    }

    public double high(int cpus) {
        return at(cpus).high().doubleValue();
    }

    public boolean dependsOnCpus() {
        return ranges.length > 1;
    }

    /** Whether the value is certain once the count of CPUs is. */
    public boolean isKnown() {
        return Arrays.stream(ranges).allMatch(Range::isPoint);
    }

    public boolean isConstant() {
        return !dependsOnCpus() && ranges[0].isPoint();
    }

    public boolean is(long value) {
        return isConstant() && ranges[0].low().compareTo(BigDecimal.valueOf(value)) == 0;
    }

    public boolean isAlways(String comparison, Quantity other) {
        return apply(comparison, other).is(1);
    }

    /** Whether some path is seen to make it {@code Integer.MAX_VALUE}. An unknown value is not. */
    public boolean mayBeUnlimited() {
        return noLimit != null;
    }

    /** For a truth value: the least count of CPUs at which it certainly holds, or 0. */
    public int firstCpusWhereTrue() {
        for (int cpus = 1; cpus <= ranges.length; cpus++) {
            if (low(cpus) == 1) {
                return cpus;
            }
        }
        return 0;
    }

    Quantity not() {
        return apply("<=", FALSE);
    }

    public Quantity and(Quantity other) {
        return equals(TRUE) ? other : other.equals(TRUE) ? this : apply("&&", other);
    }

    /** For a truth value: 1 wherever it may hold. */
    public Quantity possibly() {
        return !dependsOnCpus() && !is(0)
                ? TRUE
                : forEachCount(
                        ranges.length, cpus -> high(cpus) > 0 ? Range.TRUE : Range.FALSE, NumberType.BOOLEAN, null);
    }

    /** Works without overflow. The operator is one of Java's, or {@code min} or {@code max}. */
    public Quantity apply(String operator, Quantity other) {
        return apply(operator, other, type.promoted(other.type));
    }

    Quantity apply(String operator, Quantity other, NumberType result) {
        Range onSomePath = operator.equals("max")
                ? (noLimit != null ? noLimit : other.noLimit)
                : operator.equals("min") && noLimit != null && other.noLimit != null
                        ? noLimit.apply(operator, other.noLimit, result)
                        : null;
        return forEachCount(
                Math.max(ranges.length, other.ranges.length),
                cpus -> at(cpus).apply(operator, other.at(cpus), result),
                result,
                onSomePath);
    }

    /** As Java's cast, which is also what overflow does to a result. */
    Quantity castTo(NumberType target) {
        return map(range -> target.cast(range, type), target);
    }

    /** The value of an expression of this static type, which says what an unknown value can at most be. */
    Quantity within(NumberType declared) {
        if (declared == NumberType.UNKNOWN || declared == type) {
            return this;
        }
        return declared.isFractional() ? castTo(declared) : map(range -> range.clamped(declared.range), declared);
    }

    Quantity round(DoubleUnaryOperator rounding) {
        return map(range -> range.map(rounding), NumberType.DOUBLE);
    }

    private Quantity map(UnaryOperator<Range> change, NumberType result) {
        return forEachCount(
                ranges.length, cpus -> change.apply(at(cpus)), result, noLimit == null ? null : change.apply(noLimit));
    }

    /** The range that covers each alternative, at the counts of CPUs where its condition may hold. */
    static Quantity join(List<Quantity> alternatives, List<Quantity> conditions) {
        int counts = 1;
        NumberType type = alternatives.isEmpty() ? NumberType.UNKNOWN : NumberType.BOOLEAN;
        Range onSomePath = null;
        for (int i = 0; i < alternatives.size(); i++) {
            Quantity alternative = alternatives.get(i);
            counts = Math.max(counts, Math.max(alternative.ranges.length, conditions.get(i).ranges.length));
            type = i == 0 || type == alternative.type ? alternative.type : type.promoted(alternative.type);
            onSomePath = onSomePath != null ? onSomePath : alternative.noLimit;
        }
        NumberType joined = type;
        IntFunction<Range> union = cpus -> {
            Range all = null;
            for (int i = 0; i < alternatives.size(); i++) {
                if (conditions.get(i).high(cpus) > 0) {
                    all = all == null
                            ? alternatives.get(i).at(cpus)
                            : all.union(alternatives.get(i).at(cpus));
                }
            }
            return all == null ? joined.range : all;
        };
        return forEachCount(counts, union, joined, onSomePath);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Quantity quantity && Arrays.equals(ranges, quantity.ranges);
    }

    @Override
    public int hashCode() {
        return ranges[0].hashCode();
    }
}
