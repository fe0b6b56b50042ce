package dev.safepool.lint.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.model.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NumbersTest {
    @TempDir
    Path folder;

    /** The compiler works out the right-hand sides. */
    @SuppressWarnings({"ConstantOverflow", "BadShiftAmount", "IntLongMath", "NarrowCalculation"})
    static Stream<Arguments> expressions() {
        return Stream.of(
                Arguments.of("(int) Long.MAX_VALUE", (int) Long.MAX_VALUE),
                Arguments.of("4 * 1024 * 1024 * 1024", 4 * 1024 * 1024 * 1024),
                Arguments.of("4L * 1024 * 1024 * 1024", 4L * 1024 * 1024 * 1024),
                Arguments.of("Integer.MAX_VALUE + 1", Integer.MAX_VALUE + 1),
                Arguments.of("Long.MAX_VALUE - 1", Long.MAX_VALUE - 1),
                Arguments.of("-Integer.MIN_VALUE", -Integer.MIN_VALUE),
                Arguments.of("(byte) 200", (byte) 200),
                Arguments.of("(char) -1", 65_535),
                Arguments.of("(short) 1e9", (short) 1e9),
                Arguments.of("(int) 1e20", (int) 1e20),
                Arguments.of("1 << 31", 1 << 31),
                Arguments.of("1 << 33", 1 << 33),
                Arguments.of("1L << 33", 1L << 33),
                Arguments.of("-8 >>> 1", -8 >>> 1),
                Arguments.of("-7 / 2", -7 / 2),
                Arguments.of("-7 % 3", -7 % 3),
                Arguments.of("~5 & 0xFF | 'a'", (~5 & 0xFF) | 'a'),
                Arguments.of("(int) (0.29 * 100)", (int) (0.29 * 100)),
                Arguments.of("(int) (share / 4 * 8)", 2),
                Arguments.of("(int) Math.ceil(7 / 2)", 3),
                Arguments.of("Math.round(2.5f)", Math.round(2.5f)),
                Arguments.of("wrapped", (byte) 200));
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void aValueIsWhatJavaComputes(String expression, Number expected) throws IOException {
        Quantity value = evaluate("double share = 1; byte wrapped = 100; wrapped *= 2;", expression);

        assertThat(value.is(expected.longValue()))
                .as("%s to %s", value.low(1), value.high(1))
                .isTrue();
    }

    @Test
    void aSizeIsKnownForEachCountOfCpus() throws IOException {
        Quantity size = evaluate("int cpus = Runtime.getRuntime().availableProcessors();", "cpus > 4 ? cpus / 2 : 1");

        assertThat(List.of(size.low(4), size.high(4), size.low(16), size.high(16)))
                .containsExactly(1.0, 1.0, 8.0, 8.0);
    }

    @Test
    void anUnknownValueKeepsToItsTypeAndMayOverflow() throws IOException {
        assertThat(evaluate("", "n <= Integer.MAX_VALUE").is(1)).isTrue();
        assertThat(evaluate("", "(char) n").high(1)).isEqualTo(65_535);
        assertThat(evaluate("", "Math.max(1, n)").low(1)).isEqualTo(1);
        assertThat(evaluate("", "Math.max(1, n) * 2").low(1)).isNegative();
        assertThat(evaluate("int i = 1; while (n > 0) { i = i + 1; }", "i").isKnown())
                .isFalse();
    }

    @Test
    void noLimitOnSomePathSurvivesOnlyACastThatKeepsIt() throws IOException {
        assertThat(evaluate("long v = n > 0 ? n : Integer.MAX_VALUE;", "(int) v")
                        .mayBeUnlimited())
                .isTrue();
        assertThat(evaluate("long v = n > 0 ? n : Long.MAX_VALUE;", "(int) v").mayBeUnlimited())
                .isFalse();
        assertThat(evaluate("", "n").mayBeUnlimited()).isFalse();
    }

    private Quantity evaluate(String before, String expression) throws IOException {
        Program program =
                new Program(folder, "class A { void m(int n) { " + before + " probe(" + expression + "); } }");
        return program.model.values().number(program.probe());
    }
}
