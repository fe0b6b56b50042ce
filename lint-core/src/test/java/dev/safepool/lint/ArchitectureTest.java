package dev.safepool.lint;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.engine.Linter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the code to docs/architecture.md. */
class ArchitectureTest {
    private static final String ROOT = "dev.safepool.lint.";

    /** Each may use only those before it. */
    private static final List<String> LAYERS = List.of(
            "source",
            "tree",
            "syntax",
            "config",
            "search",
            "library",
            "resolve",
            "flow",
            "finding",
            "model",
            "load",
            "observed",
            "fix",
            "spring",
            "rules",
            "engine",
            "baseline",
            "report",
            "options",
            "discovery",
            "history",
            "writing",
            "command",
            "plugin",
            "cli");

    private static final JavaClasses CODE = new ClassFileImporter()
            .importUrl(Linter.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void dataFlowsOneWay() {
        slices().matching(ROOT + "(*)..").should().beFreeOfCycles().check(CODE);
        assertThat(CODE.stream()
                        .map(type -> type.getPackageName().substring(ROOT.length()))
                        .distinct())
                .isSubsetOf(LAYERS);
        for (int i = 0; i < LAYERS.size() - 1; i++) {
            String[] later = LAYERS.subList(i + 1, LAYERS.size()).stream()
                    .map(ROOT::concat)
                    .toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(ROOT + LAYERS.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(later)
                    .check(CODE);
        }
    }

    @Test
    void onlySyntaxSeesJavaParser() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + "syntax")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("com.github.javaparser..")
                .check(CODE);
    }

    @Test
    void aTypeIsPublicOnlyIfAnotherPackageUsesItOrASignatureExposesIt() throws IOException {
        List<Path> sources = mainSources("lint-core", "maven-plugin", "test-projects/corpus");
        Set<JavaClass> exposed = CODE.stream()
                .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMethods().stream())
                .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(method ->
                        method.getAllInvolvedRawTypes().stream().filter(type -> !type.equals(method.getOwner())))
                .collect(Collectors.toSet());
        Map<Path, String> texts = new HashMap<>();
        for (Path source : sources) {
            texts.put(source.getParent(), texts.getOrDefault(source.getParent(), "") + Files.readString(source));
        }
        assertThat(CODE.stream()
                        .filter(type ->
                                type.isTopLevelClass() && type.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(type -> type.getDirectDependenciesToSelf().stream()
                                .allMatch(
                                        use -> use.getOriginClass().getPackage().equals(type.getPackage())))
                        .filter(type -> !exposed.contains(type))
                        .map(JavaClass::getName)
                        .filter(name ->
                                texts.values().stream().noneMatch(text -> text.contains("import " + name + ";"))))
                .containsOnly(ROOT + "cli.Launcher", ROOT + "cli.Main", ROOT + "plugin.PluginMain");
    }

    @Test
    void noTwoFilesShareAName() throws IOException {
        assertThat(mainSources("safe-pool", "lint-launcher", "lint-core", "maven-plugin", "gradle-plugin").stream()
                        .map(file -> file.getFileName().toString())
                        .filter(name -> !name.endsWith("-info.java")))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyTheLibraryModelsCompareTheNamesOfMethodsAndAnnotations() throws IOException {
        Pattern comparison = Pattern.compile(
                "(?<!type\\.)name\\(\\)\\s*\\.(equals|matches|startsWith|endsWith|contains)\\(\"(?!\\?)");
        List<String> comparing = new ArrayList<>();
        for (String layer : List.of("flow", "model", "load", "fix", "rules", "engine")) {
            for (Path file : Lint.list(Path.of("src/main/java/dev/safepool/lint", layer))) {
                comparison
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(match -> comparing.add(file.getFileName() + " " + match.group()));
            }
        }
        assertThat(comparing).isEmpty();
    }

    private static List<Path> mainSources(String... modules) {
        return Stream.of(modules)
                .flatMap(module -> Lint.list(Path.of("..", module, "src/main/java")).stream())
                .toList();
    }
}
