package dev.safepool.lint.discovery;

import dev.safepool.lint.discovery.GradleScript.Statement;
import dev.safepool.lint.discovery.GradleSettings.Subproject;
import dev.safepool.lint.source.BuildModule;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Relates the projects of one Gradle build to one another. */
final class GradleBuild {
    /** A dependency on a project of the build. */
    private record ProjectDependency(Subproject target, String configuration) {}

    private static final String OWN = "own";
    private static final String ALL = "allprojects";
    private static final String BELOW = "subprojects";
    private static final Set<String> HANDED_ON = Set.of("api", "compile", "compileOnlyApi");
    private static final Set<String> COMPILED_AGAINST =
            Set.of("api", "compile", "compileOnlyApi", "implementation", "compileOnly");
    private static final Set<String> AT_RUN_TIME = Set.of("api", "compile", "implementation", "runtimeOnly", "runtime");

    private static final Pattern CONFIGURATION = Pattern.compile("(?:add ?\\( ?)?\"?(\\w+)");
    private static final Pattern PROJECT = Pattern.compile("\\bproject ?\\( ?(?:path ?[:=] ?)?\"([^\"$]*)\"");
    private static final Pattern ACCESSOR = Pattern.compile("(?<![\\w.\"])projects((?:\\.\\w++)++)");
    private static final Pattern WORD_BREAK = Pattern.compile("[-_]");

    private final BuildFiles files;
    private final GradleSettings settings;
    private final VersionCatalog catalog;
    private final AppliedScripts applied;
    private final Map<Path, Subproject> byFolder = new HashMap<>();
    private final Map<String, Subproject> byAccessor = new HashMap<>();
    private final Map<Subproject, Map<String, List<Statement>>> scripts = new HashMap<>();
    private final Map<Subproject, List<ProjectDependency>> links = new HashMap<>();

    GradleBuild(Path folder, BuildFiles files) {
        this.files = files;
        settings = new GradleSettings(folder, files);
        applied = new AppliedScripts(folder, settings.statements(), files);
        catalog = new VersionCatalog(files.text(folder.resolve("gradle/libs.versions.toml")));
        for (Subproject project : settings.projects()) {
            byFolder.putIfAbsent(project.folder(), project);
            byAccessor.put(accessorKey(project.path().replace(':', '.')), project);
        }
    }

    Set<Path> projectFolders() {
        return byFolder.keySet();
    }

    boolean isLiteral() {
        return settings.isLiteral();
    }

    BuildModule moduleAt(Path folder, String name, Path build) {
        Subproject project = Optional.ofNullable(byFolder.get(folder)).orElseGet(() -> settings.projectIn(folder));
        List<Statement> around = new ArrayList<>();
        project.lineage().forEach(each -> around.addAll(scriptOf(each).getOrDefault(OWN, List.of())));
        around.addAll(settings.statements());
        GradleDeclarations declared = new GradleDeclarations(
                statementsFor(project),
                around,
                project.lineage().stream()
                        .flatMap(each -> files.read(each.folder().resolve("gradle.properties")).stream())
                        .toList(),
                catalog);
        return new BuildModule(
                name,
                folder,
                build,
                classPathOf(project, COMPILED_AGAINST, HANDED_ON),
                classPathOf(project, AT_RUN_TIME, AT_RUN_TIME),
                declared.release(),
                declared.libraries());
    }

    private List<Path> classPathOf(Subproject project, Set<String> direct, Set<String> handedOn) {
        Set<Subproject> reached = new LinkedHashSet<>(Set.of(project));
        Deque<ProjectDependency> waiting = new ArrayDeque<>(linksOf(project));
        waiting.removeIf(link -> !direct.contains(link.configuration()));
        while (!waiting.isEmpty()) {
            Subproject next = waiting.remove().target();
            if (reached.add(next)) {
                linksOf(next).stream()
                        .filter(link -> handedOn.contains(link.configuration()))
                        .forEach(waiting::add);
            }
        }
        return reached.stream().skip(1).map(Subproject::folder).toList();
    }

    private List<ProjectDependency> linksOf(Subproject project) {
        return links.computeIfAbsent(
                project,
                key -> statementsFor(project).stream()
                        .filter(statement -> statement.isIn("dependencies"))
                        .flatMap(statement -> linksIn(statement.text(), project))
                        .toList());
    }

    private Stream<ProjectDependency> linksIn(String text, Subproject from) {
        Matcher start = CONFIGURATION.matcher(text);
        String configuration = start.lookingAt() ? start.group(1) : "";

        return Stream.concat(
                        PROJECT.matcher(text)
                                .results()
                                .flatMap(named -> settings.project(absolute(named.group(1), from)).stream()),
                        ACCESSOR.matcher(text)
                                .results()
                                .flatMap(named -> Stream.ofNullable(byAccessor.get(accessorKey(named.group(1))))))
                .map(target -> new ProjectDependency(target, configuration));
    }

    /** What its own script says, then what the scripts above it say of it, then what all those apply. */
    private List<Statement> statementsFor(Subproject project) {
        List<Statement> statements = new ArrayList<>();
        for (Subproject author : project.lineage()) {
            List<String> addressees = author.equals(project) ? List.of(OWN, ALL) : List.of(project.path(), BELOW, ALL);
            addressees.forEach(addressee -> statements.addAll(scriptOf(author).getOrDefault(addressee, List.of())));
        }
        return applied.with(statements, project.folder());
    }

    /** A script's statements by the projects that they are for, without the block that says so. */
    private Map<String, List<Statement>> scriptOf(Subproject author) {
        return scripts.computeIfAbsent(author, key -> {
            Map<String, List<Statement>> byAddressee = new HashMap<>();
            for (Statement statement : author.script(files)
                    .map(files::text)
                    .map(GradleScript::parse)
                    .orElse(List.of())) {
                List<String> blocks = statement.blocks();
                String addressee = blocks.isEmpty() ? OWN : addressee(blocks.get(0), author);
                byAddressee
                        .computeIfAbsent(addressee, unused -> new ArrayList<>())
                        .add(
                                addressee.equals(OWN)
                                        ? statement
                                        : new Statement(blocks.subList(1, blocks.size()), statement.text()));
            }
            return byAddressee;
        });
    }

    private static String addressee(String block, Subproject author) {
        Matcher named = PROJECT.matcher(block);
        if (named.lookingAt()) {
            String path = absolute(named.group(1), author);
            return path.equals(author.path()) ? OWN : path;
        }
        return block.equals(ALL) || block.equals(BELOW) ? block : OWN;
    }

    private static String absolute(String path, Subproject from) {
        return path.equals(":") ? "" : path.startsWith(":") ? path : from.path() + ":" + path;
    }

    /** The project {@code :shared:queue-limits} is {@code projects.shared.queueLimits}. */
    private static String accessorKey(String dottedPath) {
        return WORD_BREAK.matcher(dottedPath).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
