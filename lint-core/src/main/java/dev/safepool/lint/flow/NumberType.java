package dev.safepool.lint.flow;

import dev.safepool.lint.resolve.Type;
import java.math.BigDecimal;
import java.util.Map;

/** Java's primitive types, with their ranges and conversions. A truth value is 0 or 1. */
enum NumberType {
    BOOLEAN(0, 1),
    BYTE(Byte.MIN_VALUE, Byte.MAX_VALUE),
    SHORT(Short.MIN_VALUE, Short.MAX_VALUE),
    CHAR(0, Character.MAX_VALUE),
    INT(Integer.MIN_VALUE, Integer.MAX_VALUE),
    LONG(Long.MIN_VALUE, Long.MAX_VALUE),
    FLOAT,
    DOUBLE,
    UNKNOWN;

    private static final Map<String, NumberType> BY_NAME = Map.of(
            "boolean", BOOLEAN, "byte", BYTE, "short", SHORT, "char", CHAR, "int", INT, "long", LONG, "float", FLOAT,
            "double", DOUBLE);

    @SuppressWarnings("ImmutableEnumChecker") // It holds two BigDecimals.
    final Range range;

    NumberType(long least, long greatest) {
        range = new Range(BigDecimal.valueOf(least), BigDecimal.valueOf(greatest));
    }

    NumberType() {
        range = Range.ANY;
    }

    static NumberType of(Type type) {
        return BY_NAME.getOrDefault(type.unboxed().name(), UNKNOWN);
    }

    boolean isFractional() {
        return this == FLOAT || this == DOUBLE;
    }

    /** The type in which an operator works on operands of these two. */
    NumberType promoted(NumberType other) {
        NumberType wider = compareTo(other) > 0 ? this : other;
        return wider == BOOLEAN || wider.compareTo(INT) > 0 ? wider : INT;
    }

    /** What a cast to this type makes of the values. A range that may wrap around covers the whole type. */
    Range cast(Range values, NumberType from) {
        if (isFractional() || this == UNKNOWN) {
            return values.map(value -> this == FLOAT ? (double) (float) value : value);
        }
        Range whole = from.isFractional() ? values.truncated().clamped((this == LONG ? LONG : INT).range) : values;
        if (range.contains(whole)) {
            return whole;
        } else if (!whole.isPoint()) {
            return range;
        }
        long bits = whole.low().longValue();
        return Range.of(
                switch (this) {
                    case BYTE -> (long) (byte) bits;
                    case SHORT -> (long) (short) bits;
                    case CHAR -> (long) (char) bits;
                    case INT -> (long) (int) bits;
                    default -> bits;
                });
    }
}
