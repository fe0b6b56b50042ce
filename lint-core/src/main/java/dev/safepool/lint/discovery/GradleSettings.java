package dev.safepool.lint.discovery;

import dev.safepool.lint.discovery.GradleScript.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The projects that a settings file includes, as far as it is literal. */
final class GradleSettings {
    static final List<String> NAMES = List.of("settings.gradle", "settings.gradle.kts");

    private static final Pattern INCLUDE = Pattern.compile("(?:if ?\\(.*\\) ?)?(?:settings\\.)?include(Flat)?\\b(.*)");
    private static final Pattern SETTER = Pattern.compile(
            "(?:project|findProject)\\( ?\"([^\"]*)\" ?\\)[?!]*\\.(projectDir|name|buildFileName) ?= ?(.*)");
    private static final Pattern MAY_PLACE_PROJECTS =
            Pattern.compile("^apply\\W+from|(?<![\"\\w])(?:include|includeFlat|projectDir)\\b");
    private static final Pattern FROM_ROOT =
            Pattern.compile("^\\$\\{?(?:rootDir|settingsDir|rootProject\\.projectDir)}?");
    private static final Pattern STRINGS_ONLY = Pattern.compile("(?:\"[^\"$]*+\"|listOf|arrayOf|[^\"\\w])*+");
    private static final Pattern PATH_WORDS = Pattern.compile(
            "(?:\"[^\"]*+\"|\\b(?:new|as|java|io|[Ff]ile|resolve|rootDir|settingsDir|rootProject|projectDir)\\b|[^\"\\w])*+");

    /** A project, which the statements of the settings change one after another. */
    static final class Subproject {
        private final @Nullable Subproject parent;
        private String name;
        private Path folder;
        private String buildFileName = "build.gradle";

        private Subproject(@Nullable Subproject parent, String name, Path folder) {
            this.parent = parent;
            this.name = name;
            this.folder = folder;
        }

        Path folder() {
            return folder;
        }

        /** Such as {@code :services:billing}; empty for the root. */
        String path() {
            return parent == null ? "" : parent.path() + ":" + name;
        }

        /** Itself, then each project above it. */
        List<Subproject> lineage() {
            return Stream.iterate(this, Objects::nonNull, project -> project.parent)
                    .toList();
        }

        /** Many builds name each script after its project, in a loop that cannot be read. */
        Optional<Path> script(BuildFiles files) {
            return Stream.of(buildFileName, "build.gradle.kts", name + ".gradle", name + ".gradle.kts")
                    .flatMap(file -> BuildValues.resolve(folder, file).stream())
                    .filter(files::exists)
                    .findFirst();
        }
    }

    private static final int MAX_PROJECT_DEPTH = 100;

    private final List<Statement> statements;
    private final Subproject root;
    private final List<Subproject> projects = new ArrayList<>();
    private final Map<String, Subproject> byPath = new HashMap<>();
    private boolean literal = true;

    /** A folder without a settings file is a build of one project. */
    GradleSettings(Path folder, BuildFiles files) {
        statements = NAMES.stream()
                .flatMap(name -> GradleScript.parse(files.text(folder.resolve(name))).stream())
                .toList();
        root = new Subproject(null, "", folder);
        add(root);
        statements.forEach(this::apply);
        projects.forEach(project -> byPath.put(project.path(), project));
    }

    static boolean existsIn(Path folder, BuildFiles files) {
        return NAMES.stream().anyMatch(name -> files.exists(folder.resolve(name)));
    }

    List<Statement> statements() {
        return statements;
    }

    List<Subproject> projects() {
        return projects;
    }

    /** False if it may include projects that {@link #projects} lacks, or keeps in the wrong folder. */
    boolean isLiteral() {
        return literal;
    }

    /** Settings that are not literal most likely put it where its path says. */
    Optional<Subproject> project(String path) {
        return literal ? Optional.ofNullable(byPath.get(path)) : Optional.of(include(path));
    }

    /** The project that settings which are not literal most likely have in this folder. */
    Subproject projectIn(Path folder) {
        List<String> names = new ArrayList<>();
        root.folder.relativize(folder).forEach(name -> names.add(name.toString()));
        return include(String.join(":", names));
    }

    private void apply(Statement statement) {
        Matcher include = INCLUDE.matcher(statement.text());
        Matcher setter = SETTER.matcher(statement.text());
        if (include.matches() && STRINGS_ONLY.matcher(include.group(2)).matches()) {
            for (String path : new Statement(List.of(), include.group(2)).strings()) {
                Subproject project = include(path);
                if (include.group(1) != null) {
                    move(project, "../" + path);
                }
            }
        } else if (setter.matches() && byPath.containsKey(absolute(setter.group(1)))) {
            set(include(setter.group(1)), setter.group(2), new Statement(List.of(), setter.group(3)));
        } else if (MAY_PLACE_PROJECTS.matcher(statement.text()).find()) {
            literal = false;
        }
    }

    private void set(Subproject project, String property, Statement value) {
        String text = FROM_ROOT.matcher(String.join("/", value.strings())).replaceFirst(".");
        if (text.isEmpty()
                || text.contains("$")
                || !PATH_WORDS.matcher(value.text()).matches()) {
            literal = false;
        } else if (property.equals("projectDir")) {
            move(project, value.text().contains("+") ? "./" + text : text);
        } else if (property.equals("name")) {
            project.name = text;
            byPath.put(project.path(), project);
        } else {
            project.buildFileName = text;
        }
    }

    private void move(Subproject project, String relativePath) {
        project.folder = BuildValues.resolve(root.folder, relativePath).orElse(project.folder);
    }

    /** As in Gradle, this includes the projects above it too, each by default in its parent's folder. */
    private Subproject include(String path) {
        Subproject project = root;
        for (String name : path.split(":", MAX_PROJECT_DEPTH)) {
            if (!name.isEmpty()) {
                Subproject known = byPath.get(project.path() + ":" + name);
                Path folder = BuildValues.resolve(project.folder, name).orElse(project.folder);
                project = known != null ? known : new Subproject(project, name, folder);
                if (known == null) {
                    add(project);
                }
            }
        }
        return project;
    }

    private void add(Subproject project) {
        projects.add(project);
        byPath.put(project.path(), project);
    }

    private static String absolute(String path) {
        return path.equals(":") ? "" : path.startsWith(":") ? path : ":" + path;
    }
}
