package dev.safepool.lint.gradle;

import dev.safepool.lint.launch.CompiledSources;
import dev.safepool.lint.launch.ModuleDescription;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.file.FileTree;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.compile.JavaCompile;
import org.gradle.api.tasks.util.PatternFilterable;

/** Describes one project as Gradle has configured it. */
final class LoadedProject {
    private static final Pattern TESTS = Pattern.compile("it|tests?([A-Z].*)?|.+Tests?");

    /** What the linter reads, or counts as a source. */
    private static final String[] READ = Stream.of(
                    "java", "kt", "kts", "groovy", "scala", "yml", "yaml", "properties", "xml")
            .map(extension -> "**/*." + extension)
            .toArray(String[]::new);

    private final Project project;
    private final List<SourceSet> sourceSets = new ArrayList<>();

    LoadedProject(Project project) {
        this.project = project;
        SourceSetContainer all = project.getExtensions().findByType(SourceSetContainer.class);
        if (all != null) {
            sourceSets.addAll(all);
        }
    }

    static String pathOf(File file) {
        return file.toPath().toAbsolutePath().normalize().toString();
    }

    static boolean isTest(SourceSet set) {
        return TESTS.matcher(set.getName()).matches();
    }

    ModuleDescription describe() {
        ModuleDescription module = new ModuleDescription();
        module.name = project.getParent() == null
                ? project.getName()
                : project.getPath().substring(1);
        module.artifact = project.getPath();
        module.folder = pathOf(project.getProjectDir());
        module.buildFile = pathOf(project.getBuildFile());
        module.outputFolder = pathOf(outputFolder());
        for (SourceSet set : sourceSets) {
            module.sources.add(describe(set));
            if (!isTest(set)) {
                set.getAllSource().getSrcDirs().stream()
                        .filter(folder -> !set.getResources().getSrcDirs().contains(folder))
                        .forEach(folder -> module.otherLanguageRoots.add(pathOf(folder)));
            }
        }
        Optional<SourceSet> main = sourceSets.stream().filter(SourceSet::isMain).findFirst();
        if (main.isPresent()) {
            describeCompiler(compilerOf(main.get()), module);
        } else {
            module.sources.add(conventionalSources());
        }
        module.requirements = new DeclaredRequirements(project).of(sourceSets);
        module.parameters = ThreadpoolLintExtension.of(project).toParameters();
        return module;
    }

    private CompiledSources describe(SourceSet set) {
        CompiledSources sources = new CompiledSources();
        sources.test = isTest(set);
        sources.configuration = set.getImplementationConfigurationName();
        // The Groovy, Scala and Kotlin plugins compile the Java files in their folders too.
        set.getAllJava().getSrcDirs().forEach(folder -> sources.roots.add(pathOf(folder)));
        CompiledSources.Selection selection = new CompiledSources.Selection();
        for (PatternFilterable filter : Arrays.<PatternFilterable>asList(set.getJava(), compilerOf(set))) {
            selection.includes.addAll(filter.getIncludes());
            selection.excludes.addAll(filter.getExcludes());
        }
        sources.selections.add(selection);
        return sources;
    }

    /** Plugins such as Android's keep source sets of their own, and their code must not go unchecked. */
    private CompiledSources conventionalSources() {
        CompiledSources sources = new CompiledSources();
        sources.configuration = "implementation";
        sources.roots.add(pathOf(project.file("src/main/java")));
        return sources;
    }

    private void describeCompiler(JavaCompile compiler, ModuleDescription module) {
        JavaPluginExtension java = project.getExtensions().getByType(JavaPluginExtension.class);
        module.release = compiler.getOptions()
                .getRelease()
                .map(String::valueOf)
                .getOrElse(java.getSourceCompatibility().toString());
        module.encoding = Objects.toString(compiler.getOptions().getEncoding(), "");
    }

    private JavaCompile compilerOf(SourceSet set) {
        return project.getTasks()
                .named(set.getCompileJavaTaskName(), JavaCompile.class)
                .get();
    }

    /** As plain trees, since a check reads no generated code and should not wait for any. */
    Stream<FileTree> sourceFiles() {

        FileTree beside = project.files("application.properties", "application.yml", "application.yaml")
                .getAsFileTree();
        return Stream.concat(
                sourceFolders().map(folder -> project.fileTree(folder, tree -> tree.include(READ))), Stream.of(beside));
    }

    private Stream<File> sourceFolders() {
        return Stream.concat(
                        sourceSets.stream().flatMap(set -> set.getAllSource().getSrcDirs().stream()),
                        Stream.of("src/main", "src/test", "config").map(project::file))
                .distinct()
                .filter(folder -> !folder.toPath().startsWith(outputFolder().toPath()));
    }

    /** The tasks that write among its sources, of those that compiling is told to wait for. Gradle demands an order with them. */
    Stream<Task> generators() {
        Set<Task> awaited = new LinkedHashSet<>();
        for (SourceSet set : sourceSets) {
            gather(
                    Arrays.asList(
                            set.getAllSource(),
                            compilerOf(set).getDependsOn(),
                            project.getTasks()
                                    .getByName(set.getProcessResourcesTaskName())
                                    .getDependsOn()),
                    project,
                    awaited);
        }
        List<Path> folders = sourceFolders().map(File::toPath).collect(Collectors.toList());
        return awaited.stream()
                .filter(task -> task.getOutputs().getFiles().getFiles().stream()
                        .anyMatch(output -> overlaps(output.toPath(), folders)));
    }

    /** A task's implicit dependencies are left out, since finding those would resolve its class path. */
    private static void gather(Collection<?> dependencies, Project owner, Set<Task> found) {
        for (Task task :
                owner.files().builtBy(dependencies).getBuildDependencies().getDependencies(null)) {
            if (!(task instanceof LintTask) && found.add(task)) {
                gather(task.getDependsOn(), task.getProject(), found);
            }
        }
    }

    private static boolean overlaps(Path output, List<Path> folders) {
        return folders.stream().anyMatch(folder -> output.startsWith(folder) || folder.startsWith(output));
    }

    private File outputFolder() {
        return project.getLayout().getBuildDirectory().get().getAsFile();
    }
}
