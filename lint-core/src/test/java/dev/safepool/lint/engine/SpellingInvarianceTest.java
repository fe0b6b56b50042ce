package dev.safepool.lint.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Renaming variables, reformatting and restyling imports change no finding. */
class SpellingInvarianceTest {
    private static final Pattern TOKEN =
            Pattern.compile("//.*|\"[^\"]*\"|\\d[\\w.]*|\\w+|->|::|\\+\\+|--|&&|\\|\\||[<>=!+-]=|\\.\\.\\.|\\S");
    private static final List<String> GAPS =
            List.of(" ", " ", " ", "\n", "\r\n\t", " /* extends x; } */ ", " // new Timer()\n");
    private static final String PACKAGE = "java.util.concurrent.";
    private static final Set<String> TYPES = Set.of(
            "Executors",
            "ThreadPoolExecutor",
            "ScheduledThreadPoolExecutor",
            "LinkedBlockingQueue",
            "ArrayBlockingQueue",
            "ExecutorService",
            "CompletableFuture");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void findingsSurviveRespelling(long seed, @TempDir Path folder) throws IOException {
        Random random = new Random(seed);
        List<Path> originals = new ArrayList<>(Lint.list(Lint.RESOURCES.resolve("cases")));
        originals.addAll(Lint.list(Lint.RESOURCES.resolve("rules")));
        for (Path original : originals) {
            Files.writeString(folder.resolve(original.getFileName().toString()), respell(original, random));
        }
        List<String> expected = findings(originals);
        assertThat(expected).hasSizeGreaterThan(200);
        assertThat(findings(Lint.list(folder))).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static List<String> findings(List<Path> files) {
        return Lint.analyse(files, StandardCharsets.UTF_8, 2).findings().stream()
                .map(finding -> finding.span().path() + " " + finding.rule() + " " + finding.severity() + " "
                        + finding.suggestion().grade())
                .toList();
    }

    private static String respell(Path file, Random random) throws IOException {
        String text = Files.readString(file);
        Map<String, String> names = newNames(file, random);
        int body = text.indexOf(';', text.lastIndexOf("import ")) + 1;
        List<String> tokens = TOKEN.matcher(text.substring(body))
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.startsWith("//"))
                .toList();
        boolean restyle = text.contains("import " + PACKAGE + "*;") && !text.contains("class Executors");
        Set<String> imports = new TreeSet<>();
        StringBuilder respelled = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            String previous = i == 0 ? "" : tokens.get(i - 1);
            boolean isMethod = previous.equals("::")
                    || (i + 1 < tokens.size() && tokens.get(i + 1).equals("("));
            if (restyle && TYPES.contains(token) && !previous.equals(".")) {
                int style = random.nextInt(3);
                if (style == 0 && token.equals("Executors")) {
                    imports.add("import static " + PACKAGE + "Executors."
                            + (random.nextBoolean() ? "*" : tokens.get(i + 2)) + ";");
                    i += tokens.get(i + 1).equals(".") ? 1 : 0;
                    token = tokens.get(i).equals(".") ? "" : token;
                } else if (style == 1) {
                    imports.add("import " + PACKAGE + token + ";");
                } else {
                    token = PACKAGE + token;
                }
            }
            respelled
                    .append(isMethod ? token : names.getOrDefault(token, token))
                    .append(GAPS.get(random.nextInt(GAPS.size())));
        }
        return text.substring(0, body) + String.join("\n", imports) + respelled;
    }

    /** A record's components name its accessors too, so they stay. */
    private static Map<String, String> newNames(Path file, Random random) throws IOException {
        SourceText source = SourceText.read(new SourceFile(file, "", StandardCharsets.UTF_8, BuildModule.NONE, true));
        Unit unit = Outliner.outline(source, Code.of(source.text()), error -> {});
        Map<String, String> names = new HashMap<>();
        unit.all(Variable.class)
                .forEach(variable ->
                        names.putIfAbsent(variable.name(), (random.nextBoolean() ? "v" : "V") + names.size()));
        for (Variable variable : unit.all(Variable.class)) {
            variable.enclosingType().generated().stream().map(Method::name).forEach(names::remove);
        }
        return names;
    }
}
