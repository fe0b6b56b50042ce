package dev.safepool.lint.fix;

import java.time.Duration;
import java.util.Locale;

/** Writes values as Java code. */
final class Literals {
    private Literals() {}

    static String of(long number) {
        String digits = number < 10_000
                ? Long.toString(number)
                : String.format(Locale.ROOT, "%,d", number).replace(',', '_');
        return number > Integer.MAX_VALUE ? digits + "L" : digits;
    }

    /** A name comes from identifiers or from a literal's own text, so it needs no escapes. */
    static String of(String name) {
        return '"' + name + '"';
    }

    static String of(Duration time, TypeSpeller types) {
        return types.qualifier("java.time.Duration")
                + (time.toMillisPart() == 0 ? ".ofSeconds(" + of(time.toSeconds()) : ".ofMillis(" + of(time.toMillis()))
                + ")";
    }

    static String processors(TypeSpeller types) {
        return types.qualifier("java.lang.Runtime") + ".getRuntime().availableProcessors()";
    }

    static String max(String one, String other, TypeSpeller types) {
        return one.equals("1") && other.matches("[1-9][\\d_]*")
                ? other
                : types.qualifier("java.lang.Math") + ".max(" + one + ", " + other + ")";
    }
}
