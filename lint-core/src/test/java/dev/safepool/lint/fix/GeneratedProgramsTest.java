package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Grade;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated programs behave the same after {@code fix}, and after {@code fix --unsafe} too if no task fails and the load fits. */
class GeneratedProgramsTest {
    /** The profile {@code fix-programs} raises it. */
    private static final int PROGRAMS = Integer.getInteger("fix.programs", 48);

    private static final int FIRST_SEED = Integer.getInteger("fix.firstSeed", 0);
    private static final int FOR_EACH_JVM = 250;

    @TempDir
    Path folder;

    private int edited;
    private int bounded;
    private int editedUnsafely;
    private int comparedUnsafely;

    @Test
    void safeFixesChangeNothingThatAProgramCanObserve() throws Exception {
        for (int first = 0; first < PROGRAMS; first += FOR_EACH_JVM) {
            compare(IntStream.range(first, Math.min(PROGRAMS, first + FOR_EACH_JVM))
                    .map(index -> FIRST_SEED + index)
                    .boxed()
                    .toList());
        }

        System.out.printf(
                "Of %d programs, fix edited %d and bounded the pool in %d; fix --unsafe edited %d, and %d were compared after it%n",
                PROGRAMS, edited, bounded, editedUnsafely, comparedUnsafely);
        assertThat(comparedUnsafely).isGreaterThan(PROGRAMS / 2);
        assertThat(edited).isGreaterThan(PROGRAMS / 2);
        assertThat(bounded).isGreaterThan(PROGRAMS / 20);
        assertThat(editedUnsafely).isGreaterThanOrEqualTo(edited);
    }

    private void compare(List<Integer> seeds) throws Exception {
        Path batch = folder.resolve("from" + seeds.get(0));
        List<String> names = seeds.stream().map(seed -> "p" + seed).toList();
        for (int seed : seeds) {
            String name = "p" + seed;
            String program = new ProgramGenerator(seed).program(name);
            write(batch.resolve("before"), name, program);
            String safe = fixed(write(batch.resolve("safe"), name, program), Grade.SAFE, Target.JDK);
            String unsafe = fixed(
                    write(batch.resolve("unsafe"), name, program),
                    Grade.UNSAFE,
                    seed % 4 == 0 ? Target.JDK : Target.SAFE_POOL);
            assertThat(safe).doesNotContain("import dev.safepool.Safe", "import dev.safepool.Named", "Overload");
            edited += safe.equals(program) ? 0 : 1;
            bounded += safe.matches("(?s).*(Queue|Deque)<\\w*>\\((8\\)|[\\w.]*Math).*|.*\\b6, 60L?,.*") ? 1 : 0;
            editedUnsafely += unsafe.equals(program) ? 0 : 1;
        }
        List<String> afterUnsafe = run(compile(batch.resolve("unsafe")), names);
        List<String> before = run(compile(batch.resolve("before")), names);
        List<String> after = run(compile(batch.resolve("safe")), names);

        assertThat(before)
                .hasSameSizeAs(names)
                .noneMatch(line -> line.contains("all ran false") || line.contains("returned false"));
        for (int i = 0; i < names.size(); i++) {
            assertThat(after.get(i))
                    .as(Files.readString(batch.resolve("safe/" + names.get(i) + "/Program.java")))
                    .isEqualTo(before.get(i));
            Path program = Path.of(names.get(i), "Program.java");
            if (!ProgramGenerator.mayTellAnUnsafeFix(
                    Files.readString(batch.resolve("before").resolve(program)))) {
                comparedUnsafely++;
                assertThat(withoutDetails(afterUnsafe.get(i)))
                        .as(Files.readString(batch.resolve("unsafe").resolve(program)))
                        .isEqualTo(withoutDetails(before.get(i)));
            }
        }
    }

    /** An unsafe fix stops the threads that were left running, and a {@code SafePool} says why it refuses a size. */
    private static String withoutDetails(String outcome) {
        return outcome.replaceAll("alive \\w+|<.*>", "");
    }

    private static Path write(Path root, String name, String program) throws IOException {
        return Files.writeString(Files.createDirectories(root.resolve(name)).resolve("Program.java"), program);
    }

    /** Each program is a project of its own, since one that reads a thread's name would speak for all. */
    private static String fixed(Path file, Grade grade, Target target) throws IOException {
        Fixer.fix(
                file.getParent(),
                grade,
                (grade == Grade.SAFE ? ProgramGenerator.BOUNDS : FixBounds.DEFAULT).with(target));
        return Files.readString(file);
    }

    private static Path compile(Path root) throws IOException {
        Path classes = Files.createDirectories(root.resolve("classes"));
        Javac.assertCompiles(Lint.list(root), 8, classes);
        return classes;
    }

    /** In a JVM of their own, since many leave threads running. */
    private static List<String> run(Path classes, List<String> names) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                classes + File.pathSeparator + System.getProperty("java.class.path"),
                Probe.class.getName()));
        command.addAll(names);
        Path output = classes.resolve("output.txt");
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readAllLines(output);
    }
}
