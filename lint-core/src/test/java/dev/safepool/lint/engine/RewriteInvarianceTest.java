package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same program gets the same findings, however it is written. */
class RewriteInvarianceTest {
    private static final long SEED = Long.getLong("rewrites.seed", 1);
    private static final JavaParser PARSER =
            new JavaParser(new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_21));
    private static final List<Path> FIXTURES = Stream.of("rules", "judged/risk", "judged/load")
            .map(Lint.RESOURCES::resolve)
            .flatMap(folder ->
                    Lint.list(folder).stream().filter(file -> file.getParent().equals(folder)))
            .toList();

    private static List<String> expected;

    @BeforeAll
    static void checkTheFixturesAsTheyAre(@TempDir Path folder) throws IOException {
        expected = findings(folder, rewrites -> {});
    }

    static Stream<Named<Consumer<Rewrites>>> rewrites() {
        return Stream.of(
                Named.of("loop forms", Rewrites::loopForms),
                Named.of("negations", Rewrites::negations),
                Named.of("anonymous classes", Rewrites::anonymousClasses),
                Named.of("extracted helpers", Rewrites::extractedHelpers),
                Named.of("private names", Rewrites::privateNames));
    }

    @ParameterizedTest
    @MethodSource("rewrites")
    void findingsSurvive(Consumer<Rewrites> rewrite, @TempDir Path folder) throws IOException {
        assertThat(findings(folder, rewrite)).hasSizeGreaterThan(200).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Each fixture gets a package of its own, since some declare classes of the same name. */
    private static List<String> findings(Path folder, Consumer<Rewrites> rewrite) throws IOException {
        Random random = new Random(SEED);
        for (Path fixture : FIXTURES) {
            CompilationUnit unit = PARSER.parse(fixture).getResult().orElseThrow();
            unit.setPackageDeclaration("p" + FIXTURES.indexOf(fixture));
            rewrite.accept(new Rewrites(unit, random));
            Files.writeString(folder.resolve(fixture.getFileName().toString()), unit.toString());
        }
        return Lint.withoutPools(folder).findings().stream()
                .map(finding -> finding.span().path() + " " + finding.rule() + " " + finding.severity())
                .toList();
    }
}
