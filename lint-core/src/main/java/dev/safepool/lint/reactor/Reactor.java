package dev.safepool.lint.reactor;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.LoadedPom;
import dev.safepool.lint.discovery.ProjectRoot;
import dev.safepool.lint.discovery.SourceRoot;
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
import java.util.stream.Stream;
import org.apache.maven.model.Model;

/** Every module of the build, as one project with one set of rules and one verdict. */
final class Reactor {
    /** What decides the verdict, and so cannot differ between modules. */
    private static final List<Option> SHARED = List.of(Option.PRESET, Option.RULE, Option.FAIL_ON);

    private final Path root;
    private final Path top;
    private final boolean recursive;
    private final Options options;
    private final List<ReactorModule> modules = new ArrayList<>();
    private final List<String> overruledSettings = new ArrayList<>();

    Reactor(GoalRequest request, GoalRequest.Build build, Command command) {
        this.root = Path.of(build.root());
        this.top = Path.of(build.top());
        this.recursive = build.recursive();
        Map<String, Model> written = new HashMap<>();
        build.writtenPoms().forEach((id, xml) -> written.put(id, LoadedModule.parse(xml)));
        List<LoadedModule> all = build.modules().stream()
                .map(module -> new LoadedModule(module, written))
                .toList();
        LoadedModule lead = all.get(build.lead());

        MavenSyntax syntax = new MavenSyntax(build.plugin(), request.typed(), selection(all, recursive));
        ConfigurationFile file = ProjectRoot.configuration(List.of(root), top);
        Map<Option, List<String>> shared = new ModuleSettings(request, command, lead).given();
        // Every module inherits the same relative name, and means the same file by it.
        shared.computeIfPresent(
                Option.BASELINE_FILE,
                (option, names) ->
                        names.stream().map(name -> top.resolve(name).toString()).toList());
        this.options = new Options(command, withEncoding(shared, lead, file), file, syntax, root);
        for (LoadedModule loaded : all) {
            Map<Option, List<String>> given = new ModuleSettings(request, command, loaded).given();
            ReactorModule module = new ReactorModule(
                    loaded, top, new Options(command, withEncoding(given, loaded, file), file, syntax, top));
            modules.add(module);
            for (Option option : SHARED) {
                if (module.reported()
                        && given.containsKey(option)
                        && !Objects.equals(given.get(option), shared.get(option))) {
                    overruledSettings.add("Module %s sets its own %s, but a run has one verdict and takes it from %s."
                            .formatted(
                                    loaded.model().getArtifactId(),
                                    option.key(),
                                    lead.model().getArtifactId()));
                }
            }
        }
    }

    /** The compiler's encoding is the default, where the check is told none. */
    private static Map<Option, List<String>> withEncoding(
            Map<Option, List<String>> given, LoadedModule module, ConfigurationFile file) {
        Map<Option, List<String>> all = new HashMap<>(given);
        if (!file.sets(Option.ENCODING)) {
            module.sourceEncoding().ifPresent(name -> all.putIfAbsent(Option.ENCODING, List.of(name)));
        }
        return all;
    }

    private static List<String> selection(List<LoadedModule> all, boolean recursive) {
        List<String> selected = all.stream()
                .filter(module -> module.described().selected())
                .map(module -> ":" + module.model().getArtifactId())
                .toList();
        if (!recursive) {
            return List.of("-N");
        }
        return selected.size() < all.size() ? List.of("-pl", String.join(",", selected)) : List.of();
    }

    /** The options of the run as a whole. */
    Options options() {
        return options;
    }

    List<ReactorModule> modules() {
        return modules;
    }

    List<String> overruledSettings() {
        return overruledSettings;
    }

    Codebase codebase() {
        // From a module's own folder, Maven loads no sibling, yet values and hazards may lie there.
        return top.equals(root) ? loadedCodebase() : loadedCodebase().within(top, options);
    }

    private Codebase loadedCodebase() {
        List<SourceRoot> roots = modules.stream()
                .sorted(Comparator.comparing(
                        (ReactorModule module) -> -module.folder().getNameCount()))
                .flatMap(module -> module.roots().stream())
                .toList();
        List<SourceRoot> leftOut = modules.stream()
                .flatMap(module -> module.leftOutRoots().stream())
                .toList();
        List<LoadedPom> poms =
                modules.stream().map(module -> module.loaded().pom()).toList();
        List<Path> paths = ProjectRoot.asSeenFrom(top, options.paths());
        if (!paths.isEmpty()) {
            List<SourceRoot> narrowed = narrowed(roots, paths);
            leftOut.stream()
                    .filter(each -> paths.stream().anyMatch(each.path()::startsWith))
                    .forEach(narrowed::add);
            return Codebase.ofBuild(top, poms, narrowed, paths, false);
        }
        List<Path> covered = new ArrayList<>();
        modules.stream().filter(ReactorModule::reported).forEach(module -> {
            covered.addAll(module.loaded().mainRoots());
            covered.addAll(module.loaded().testRoots());
        });
        if (recursive && modules.stream().allMatch(ReactorModule::reported)) {
            covered.add(root); // A module may have been deleted as a whole.
        }
        return Codebase.ofBuild(
                top, poms, Stream.concat(roots.stream(), leftOut.stream()).toList(), covered, true);
    }

    /** A named path stands for the source roots in it, or else for itself. The rest still resolves values. */
    private List<SourceRoot> narrowed(List<SourceRoot> roots, List<Path> paths) {
        List<SourceRoot> narrowed = new ArrayList<>();
        for (Path path : paths) {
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
}
