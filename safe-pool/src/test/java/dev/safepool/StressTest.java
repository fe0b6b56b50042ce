package dev.safepool;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Contract 1, exactly once whatever races with it, on a copy of the library whose race windows are widened. */
class StressTest extends PoolTestBase {
    private static final ClassLoader WIDENED = new WidenedRaces(false);

    static Stream<String> races() {
        return Arrays.stream(Races.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .map(Method::getName)
                .sorted();
    }

    @ParameterizedTest
    @MethodSource("races")
    void holds(String race) throws Exception {
        run(WIDENED, race, Duration.ofMillis(600L * EFFORT), LONG);
    }

    @Test
    void plantedLostWakeUpIsCaught() {
        assertThatThrownBy(() -> run(new WidenedRaces(true), "submitAgainstFallingAsleep", LONG, Duration.ofSeconds(1)))
                .hasRootCauseInstanceOf(TimeoutException.class);
    }

    private static void run(ClassLoader library, String race, Duration length, Duration patience) throws Exception {
        Class<?> races = library.loadClass(Races.class.getName());
        long end = System.nanoTime() + length.toNanos();
        for (long seed = 0; seed < 10 || System.nanoTime() - end < 0; seed++) {
            try {
                Object round = races.getConstructor(long.class, long.class).newInstance(seed, patience.toMillis());
                races.getMethod(race).invoke(round);
            } catch (InvocationTargetException e) {
                throw new AssertionError(race + " failed with seed " + seed, e);
            }
        }
    }
}
