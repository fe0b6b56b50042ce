package dev.safepool.lint.plugin;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.ProjectRoot;
import dev.safepool.lint.discovery.SourceRoot;
import dev.safepool.lint.launch.BuildDescription;
import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Request;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.ConfigurationFile;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every module of the build, as one project with one set of rules and one verdict. */
final class DescribedBuild {
    /** What decides the verdict, and so cannot differ between modules. */
    private static final List<Option> SHARED = List.of(Option.PRESET, Option.RULE, Option.FAIL_ON);

    private final Path root;
    private final Path top;
    private final boolean recursive;
    private final Options options;
    private final List<DescribedModule> modules = new ArrayList<>();
    private final List<String> overruledSettings = new ArrayList<>();

    DescribedBuild(Request request, Command command) {
        BuildDescription build = request.build;
        this.root = Path.of(build.root);
        this.top = Path.of(build.top);
        this.recursive = build.recursive;
        ModuleDescription lead = build.modules.get(build.lead);
        ToolSyntax syntax = new ToolSyntax(request.spelling, request.typed);
        ConfigurationFile file = ProjectRoot.configuration(List.of(root), top);
        Map<Option, List<String>> shared = new ModuleSettings(request.typed, lead).given(command);
        // Every module inherits the same relative name, and means the same file by it.
        shared.computeIfPresent(
                Option.BASELINE_FILE,
                (option, names) ->
                        names.stream().map(name -> top.resolve(name).toString()).toList());
        this.options = new Options(command, withEncoding(shared, lead, file), file, syntax, root);
        for (ModuleDescription described : build.modules) {
            ModuleSettings settings = new ModuleSettings(request.typed, described);
            Map<Option, List<String>> given = settings.given(command);
            Options own = new Options(command, withEncoding(given, described, file), file, syntax, top);
            DescribedModule module = new DescribedModule(described, top, own, settings.skips());
            modules.add(module);
            for (Option option : SHARED) {
                if (module.reported()
                        && given.containsKey(option)
                        && !Objects.equals(given.get(option), shared.get(option))) {
                    overruledSettings.add("Module %s sets its own %s, but a run has one verdict and takes it from %s."
                            .formatted(described.name, option.key(), lead.name));
                }
            }
        }
    }

    /** The compiler's encoding is the default, where the check is told none. */
    private static Map<Option, List<String>> withEncoding(
            Map<Option, List<String>> given, ModuleDescription module, ConfigurationFile file) {
        Map<Option, List<String>> all = new HashMap<>(given);
        if (!file.sets(Option.ENCODING) && !module.encoding.isEmpty()) {
            all.putIfAbsent(Option.ENCODING, List.of(module.encoding));
        }
        return all;
    }

    /** The options of the run as a whole. */
    Options options() {
        return options;
    }

    List<DescribedModule> modules() {
        return modules;
    }

    List<String> overruledSettings() {
        return overruledSettings;
    }

    /** What a check reads beside the modules, or would read if it were there. */
    Stream<Path> otherInputs() {

        List<String> names = Stream.concat(ConfigurationFile.NAMES.stream(), Stream.of(Baseline.FILE_NAME))
                .toList();
        Stream<Path> sought =
                Codebase.upFrom(root).flatMap(folder -> names.stream().map(folder::resolve));
        return Stream.of(
                        sought,
                        options.baseline().stream(),
                        options.observed().stream(),
                        options.paths().stream(),
                        options.output().stream())
                .flatMap(Function.identity());
    }

    Codebase codebase() {
        // From a module's own folder, Maven loads no sibling, yet values and hazards may lie there.
        return top.equals(root) ? loadedCodebase() : loadedCodebase().within(top, options);
    }

    private Codebase loadedCodebase() {
        List<SourceRoot> roots = modules.stream()
                .sorted(Comparator.comparing(
                        (DescribedModule module) -> -module.folder().getNameCount()))
                .flatMap(module -> module.roots().stream())
                .toList();
        List<SourceRoot> leftOut = modules.stream()
                .flatMap(module -> module.leftOutRoots().stream())
                .toList();
        List<ModuleDescription> described =
                modules.stream().map(DescribedModule::description).toList();
        List<Path> paths = ProjectRoot.asSeenFrom(top, options.paths());
        if (!paths.isEmpty()) {
            List<SourceRoot> narrowed = narrowed(roots, paths);
            leftOut.stream()
                    .filter(each -> paths.stream().anyMatch(each.path()::startsWith))
                    .forEach(narrowed::add);
            return Codebase.ofBuild(top, described, narrowed, paths, false);
        }
        List<Path> covered = new ArrayList<>();
        modules.stream()
                .filter(DescribedModule::reported)
                .flatMap(DescribedModule::compiledRoots)
                .forEach(covered::add);
        if (recursive && modules.stream().allMatch(DescribedModule::reported)) {
            covered.add(root); // A module may have been deleted as a whole.
        }
        return Codebase.ofBuild(
                top, described, Stream.concat(roots.stream(), leftOut.stream()).toList(), covered, true);
    }

    /** A named path stands for the source roots in it, or else for itself. The rest still resolves values. */
    private List<SourceRoot> narrowed(List<SourceRoot> roots, List<Path> paths) {
        List<SourceRoot> narrowed = new ArrayList<>();
        for (Path path : paths) {
            List<SourceRoot> inside =
                    roots.stream().filter(each -> each.path().startsWith(path)).toList();
            narrowed.addAll(inside);
            if (inside.isEmpty()) {
                narrowed.add(DescribedModule.holding(path, modules)
                        .orElse(modules.get(0))
                        .root(path));
            }
        }
        roots.forEach(each -> narrowed.add(each.unreported()));
        return narrowed;
    }
}
