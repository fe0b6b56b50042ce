package dev.safepool.lint.gradle;

import dev.safepool.lint.launch.Request;
import dev.safepool.lint.launch.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileTree;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.testing.Test;

/** Describes the build that Gradle has configured. What reads other projects is called once they all are. */
final class LoadedBuild {
    private static final String ATTACH_AGENT = "attachAgent";

    /** Gradle gives a property without a value the empty string, where Maven gives it "true". */
    private static final List<String> SWITCHES =
            Arrays.asList(Settings.SKIP, ATTACH_AGENT, "verbose", "includeTests", "prune", "unsafe", "diff");

    private final Project root;

    LoadedBuild(Project root) {
        this.root = root;
    }

    Provider<Directory> reportFolder() {
        return root.getLayout().getBuildDirectory().dir("reports/threadpool-lint");
    }

    Provider<Directory> recordingFolder() {
        return root.getLayout().getBuildDirectory().dir("threadpool-lint/observed");
    }

    File cache() {
        return new File(root.getGradle().getGradleUserHomeDir(), "caches/threadpool-lint");
    }

    Request request(String command) {
        Request request = new Request();
        request.command = command;
        request.typed = properties();
        request.typed.remove(ATTACH_AGENT);
        String gradle = root.file("gradlew").isFile() ? "./gradlew" : "gradle";
        request.spelling.commands.put("check", Arrays.asList(gradle, ":" + ThreadpoolLintPlugin.CHECK));
        request.spelling.commands.put("fix", Arrays.asList(gradle, ":" + ThreadpoolLintPlugin.FIX));
        request.spelling.commands.put("baseline", Arrays.asList(gradle, ":" + ThreadpoolLintPlugin.BASELINE));
        request.spelling.property = "-P";
        request.spelling.moreMemory = "org.gradle.jvmargs=-Xmx2g in gradle.properties";
        request.build.root = LoadedProject.pathOf(root.getProjectDir());
        request.build.top = request.build.root;
        projects().forEach(project -> request.build.modules.add(project.describe()));
        return request;
    }

    /** Decided here, since a build that skips the check needs no JDK for it. */
    boolean isSkipped() {
        return root.getAllprojects().stream()
                .allMatch(project ->
                        isOn(Settings.SKIP, ThreadpoolLintExtension.of(project).getSkip()));
    }

    Provider<Boolean> attachesAgentTo(Project project) {
        return root.provider(() -> attachesAgent(project));
    }

    private boolean attachesAgent(Project project) {
        ThreadpoolLintExtension settings = ThreadpoolLintExtension.of(project);
        return isOn(ATTACH_AGENT, settings.getAttachAgent()) && !isOn(Settings.SKIP, settings.getSkip());
    }

    Optional<File> javaHome() {
        String typed = properties().getOrDefault(Settings.JAVA_HOME, "");
        return typed.isEmpty()
                ? Optional.ofNullable(ThreadpoolLintExtension.of(root)
                        .getJavaHome()
                        .getAsFile()
                        .getOrNull())
                : Optional.of(root.file(typed));
    }

    List<FileTree> sourceFiles() {
        return projects().flatMap(LoadedProject::sourceFiles).collect(Collectors.toList());
    }

    /** Those that write what a check reads, should they run: generators of sources, and tests under the agent. */
    List<Object> earlierTasks() {
        List<Object> tasks =
                projects().flatMap(LoadedProject::generators).collect(Collectors.toCollection(ArrayList::new));
        root.getAllprojects().stream()
                .filter(this::attachesAgent)
                .forEach(project -> tasks.add(project.getTasks().withType(Test.class)));
        return tasks;
    }

    /** Under "configure on demand", a project that nobody asks for would seem to have no sources. */
    void configureAllProjects() {
        root.getSubprojects().forEach(project -> root.evaluationDependsOn(project.getPath()));
    }

    /** The root comes first. */
    private Stream<LoadedProject> projects() {
        configureAllProjects();
        return Stream.concat(Stream.of(root), root.getSubprojects().stream()).map(LoadedProject::new);
    }

    private boolean isOn(String key, Provider<Boolean> configured) {
        String typed = properties().get(key);
        return typed == null ? configured.getOrElse(false) : Boolean.parseBoolean(typed);
    }

    /** A -D works too, since people come from Maven. */
    private Map<String, String> properties() {
        Map<String, String> properties = Settings.among(
                root.getProviders().systemPropertiesPrefixedBy(Settings.PREFIX).get());
        properties.putAll(Settings.among(
                root.getProviders().gradlePropertiesPrefixedBy(Settings.PREFIX).get()));
        SWITCHES.forEach(key -> properties.replace(key, "", "true"));
        return properties;
    }
}
