package dev.safepool.lint.maven;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.LoadedPom;
import dev.safepool.lint.discovery.SourceRoot;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Every module of the build, as one project with one set of rules and one verdict. */
final class Reactor {
    /** What decides the verdict, and so cannot differ between modules. */
    private static final List<Option> SHARED = List.of(Option.PRESET, Option.RULE, Option.FAIL_ON);

    private final MavenSession session;
    private final MavenProject root;
    private final Path top;
    private final Options options;
    private final List<ReactorModule> modules = new ArrayList<>();
    private final List<String> overruledSettings = new ArrayList<>();

    Reactor(MavenSession session, MojoExecution execution, Command command) {
        if (!session.getRequest().isProjectPresent()) {
            throw new CommandException("there is no pom.xml in " + session.getExecutionRootDirectory());
        }
        ModuleSettings.refuseUnknown(session.getUserProperties(), "on the command line");
        this.session = session;
        this.root = rootOf(session);
        this.top = outermostFolder(root);

        MavenSyntax syntax = new MavenSyntax(session, execution);
        MavenProject lead = lead(execution);
        Map<Option, List<String>> shared = new ModuleSettings(session, execution, command, lead, lead).given();
        // Every module inherits the same relative name, and means the same file by it.
        shared.computeIfPresent(
                Option.BASELINE_FILE,
                (option, names) ->
                        names.stream().map(name -> top.resolve(name).toString()).toList());
        this.options = new Options(command, shared, syntax, Plugins.folderOf(root));
        for (MavenProject project : session.getAllProjects()) {
            ModuleSettings settings = new ModuleSettings(session, execution, command, project, lead);
            Map<Option, List<String>> given = settings.given();
            ReactorModule module = new ReactorModule(
                    project,
                    top,
                    new Options(command, given, syntax, top),
                    session.getProjects().contains(project),
                    settings.skip());
            modules.add(module);
            for (Option option : SHARED) {
                if (module.reported()
                        && given.containsKey(option)
                        && !Objects.equals(given.get(option), shared.get(option))) {
                    overruledSettings.add("Module %s sets its own %s, but a run has one verdict and takes it from %s."
                            .formatted(project.getArtifactId(), option.key(), lead.getArtifactId()));
                }
            }
        }
    }

    /** The options of the run as a whole. */
    Options options() {
        return options;
    }

    List<ReactorModule> modules() {
        return modules;
    }

    /** The goals and phases that the user asked for. */
    List<String> goals() {
        return session.getGoals();
    }

    List<String> overruledSettings() {
        return overruledSettings;
    }

    boolean isSkipped() {
        return modules.stream().noneMatch(ReactorModule::reported);
    }

    Codebase project() {
        // From a module's own folder, Maven loads no sibling, yet values and hazards may lie there.
        return top.equals(Plugins.folderOf(root))
                ? loadedProject()
                : loadedProject().within(top, options);
    }

    private Codebase loadedProject() {
        List<SourceRoot> roots = modules.stream()
                .sorted(Comparator.comparing(
                        (ReactorModule module) -> -module.folder().getNameCount()))
                .flatMap(module -> module.roots().stream())
                .toList();
        List<SourceRoot> leftOut = modules.stream()
                .flatMap(module -> module.leftOutRoots().stream())
                .toList();
        List<LoadedPom> poms = modules.stream().map(ReactorModule::pom).toList();
        if (!options.paths().isEmpty()) {
            List<SourceRoot> narrowed = narrowed(roots);
            leftOut.stream()
                    .filter(root -> options.paths().stream().anyMatch(root.path()::startsWith))
                    .forEach(narrowed::add);
            return Codebase.ofBuild(top, poms, narrowed, options.paths(), false);
        }
        List<Path> covered = new ArrayList<>();
        modules.stream().filter(ReactorModule::reported).forEach(module -> {
            covered.addAll(Plugins.mainRoots(module.project()));
            covered.addAll(Plugins.testRoots(module.project()));
        });
        if (session.getRequest().isRecursive() && modules.stream().allMatch(ReactorModule::reported)) {
            covered.add(Plugins.folderOf(root)); // A module may have been deleted as a whole.
        }
        return Codebase.ofBuild(
                top, poms, Stream.concat(roots.stream(), leftOut.stream()).toList(), covered, true);
    }

    /** In the root's output, unless {@code clean} has yet to come to it. */
    static Path reportFolder(MavenSession session) {
        MavenProject root = rootOf(session);
        List<MavenProject> order = session.getProjects();
        MavenProject current = session.getCurrentProject();
        boolean cleanedLater =
                session.getGoals().stream().anyMatch(goal -> goal.equals("clean") || goal.endsWith(":clean"))
                        && order.indexOf(root) > order.indexOf(current);
        return Path.of((cleanedLater ? current : root).getBuild().getDirectory(), "threadpool-lint");
    }

    Path reportFolder() {
        return reportFolder(session);
    }

    private static MavenProject rootOf(MavenSession session) {
        return session.getAllProjects().stream()
                .filter(MavenProject::isExecutionRoot)
                .findFirst()
                .orElse(session.getTopLevelProject());
    }

    /** A named path stands for the source roots in it, or else for itself. The rest still resolves values. */
    private List<SourceRoot> narrowed(List<SourceRoot> roots) {
        List<SourceRoot> narrowed = new ArrayList<>();
        for (Path path : options.paths()) {
            Codebase.requireExists(path);
            List<SourceRoot> inside =
                    roots.stream().filter(each -> each.path().startsWith(path)).toList();
            narrowed.addAll(inside);
            if (inside.isEmpty()) {
                narrowed.add(ReactorModule.holding(path, modules)
                        .orElse(modules.get(0))
                        .root(path));
            }
        }
        roots.forEach(each -> narrowed.add(each.unreported()));
        return narrowed;
    }

    /** The module whose settings hold for the run. It does not depend on which thread came first. */
    private MavenProject lead(MojoExecution execution) {
        boolean bound = execution.getSource() != MojoExecution.Source.CLI;
        return session.getProjects().stream()
                .filter(project -> ModuleSettings.declaration(project, execution)
                        .filter(plugin -> !bound || plugin.getExecutionsAsMap().containsKey(execution.getExecutionId()))
                        .isPresent())
                .min(Comparator.comparing(project -> !project.equals(root)))
                .orElse(root);
    }

    /** A run inside one module still belongs to the build around it, and shares its baseline. */
    private static Path outermostFolder(MavenProject project) {
        MavenProject parent = project.getParent();
        Path folder = Plugins.folderOf(project);
        if (parent == null || parent.getBasedir() == null) {
            return folder;
        }
        Path parentFolder = Plugins.folderOf(parent);
        boolean listed = parent.getModules().stream()
                .anyMatch(module -> parentFolder.resolve(module).normalize().equals(folder));
        return listed || folder.startsWith(parentFolder) ? outermostFolder(parent) : folder;
    }
}
