package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Grade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that were written to break a fix. Each still compiles, and loses the findings that its comment names. */
class FixCasesTest {
    /** In the others, a bound would change what the program does, or is not proved. */
    private static final Set<String> BOUNDED_SAFELY = Set.of(
            "BatchOverListGetsBound",
            "CancelledTaskIsHandedBack",
            "CurrentThreadReferenceInMain",
            "LockPrintsItsOwner",
            "FailedTaskLeavesThreadLocal",
            "HandledFailureIsNotLogged",
            "OwnClassNamedMath");

    /** These can tell if their threads are named, or if the factory is another. */
    private static final Set<String> LEFT_ALONE = Set.of(
            "FactoryIsCastBack", "FactoryRegistersThreadByName", "ThreadNameIsPrinted", "ThreadNameTestedInOtherFile");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"SAFE,fix", "UNSAFE,fix --unsafe"})
    void eachHoldsUp(Grade grade, String command) throws IOException {
        List<Path> cases;
        try (Stream<Path> listed = Files.list(Lint.RESOURCES.resolve("fixed"))) {
            cases = listed.sorted().toList();
        }
        Set<String> bounded = new TreeSet<>();
        for (Path original : cases) {
            String name = original.getFileName().toString().replace(".java", "");
            Path copy = Files.createDirectory(folder.resolve(name));
            for (Path file : Lint.list(original)) {
                Files.copy(file, copy.resolve(file.getFileName().toString()));
            }
            String before = textOf(copy);
            long unbounded =
                    rulesIn(copy).filter(rule -> rule.startsWith("Unbounded")).count();

            Fixer.fix(copy, grade);

            List<String> left = rulesIn(copy).toList();
            Pattern.compile("// " + command + ": removes (\\w+)")
                    .matcher(before)
                    .results()
                    .forEach(mark -> assertThat(left).as(name).doesNotContain(mark.group(1)));
            if (left.stream().filter(rule -> rule.startsWith("Unbounded")).count() < unbounded) {
                bounded.add(name);
            }
            if (grade == Grade.SAFE && name.matches("CurrentThreadReferenceInMain|LockPrintsItsOwner")) {
                assertThat(textOf(copy)).doesNotContain("setName");
            } else if (grade == Grade.UNSAFE
                    && name.matches("PoolOutlivesItsBlockInOuterVariable|TimerTaskCancelsItsOwnTimer")) {
                assertThat(textOf(copy)).doesNotContain(".shutdown");
            } else if (grade == Grade.SAFE && LEFT_ALONE.contains(name)) {
                assertThat(textOf(copy)).isEqualTo(before);
            }
        }

        if (grade == Grade.SAFE) {
            assertThat(bounded).containsExactlyInAnyOrderElementsOf(BOUNDED_SAFELY);
            assertThat(textOf(folder)).doesNotContain("dev.safepool");
        }
        Javac.assertCompiles(Lint.list(folder), 8, Files.createDirectory(folder.resolve("classes")));
    }

    private static Stream<String> rulesIn(Path project) {
        return Lint.analyse(project).findings().stream()
                .map(finding -> finding.rule().id());
    }

    private static String textOf(Path project) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Path file : Lint.list(project)) {
            text.append(Files.readString(file));
        }
        return text.toString();
    }
}
