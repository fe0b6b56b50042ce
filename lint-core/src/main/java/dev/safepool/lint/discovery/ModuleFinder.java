package dev.safepool.lint.discovery;

import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Coordinates;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows the modules of a run, from its build files. It is told of those while the sources are listed, and relates them
 * to one another when it is first asked for a module.
 */
final class ModuleFinder {

    /**
     * What the build files in one folder list.
     *
     * @param ways the modules' folders, and those above them
     * @param complete false if they also list modules in a way that cannot be read
     */
    private record ListedModules(Set<Path> modules, Set<Path> ways, boolean complete) {}

    private final Path base;
    private final BuildFiles files;
    private final Map<Path, ModuleDescription> described = new LinkedHashMap<>();
    private final Set<Path> settingsPaths = new LinkedHashSet<>();
    private final SortedSet<Path> pomPaths = new TreeSet<>();
    private final Map<Path, Optional<PomFile>> pomFiles = new HashMap<>();
    private final Map<Path, GradleBuild> gradleBuilds = new HashMap<>();
    private final Map<Path, GradleBuild> gradleBuildsByProject = new HashMap<>();
    private final Map<Path, List<ListedModules>> listings = new HashMap<>();
    private final Map<Path, BuildModule> modulesByFolder = new HashMap<>();
    private final Map<Path, Boolean> isModule = new HashMap<>();
    private final Set<Path> noticed = new HashSet<>();
    private @Nullable MavenModules poms;
    private @Nullable ModuleGraph graph;

    /** What a build tool has described outranks what is read here. */
    ModuleFinder(Path base, List<ModuleDescription> described, BuildFiles files) {
        this.base = base;
        this.files = files;
        described.forEach(module -> this.described.putIfAbsent(Path.of(module.folder), module));
        described.forEach(module -> notice(Path.of(module.buildFile)));
    }

    /** A finder for the same run that knows only these files. */
    ModuleFinder reading(BuildFiles others) {
        ModuleFinder finder = new ModuleFinder(base, List.of(), others);
        Stream.of(pomPaths, settingsPaths, others.replaced().keySet())
                .flatMap(Set::stream)
                .filter(others::exists)
                .forEach(finder::notice);
        return finder;
    }

    /** Takes note of a file, if it is a build file. */
    void notice(Path file) {
        String name = String.valueOf(file.getFileName());
        if (name.equals(PomFile.NAME)) {
            pomPaths.add(file);
        } else if (GradleSettings.NAMES.contains(name) && settingsPaths.add(file)) {
            Path folder = Objects.requireNonNull(file.getParent());
            GradleBuild build = gradleBuildIn(folder);
            build.projectFolders().forEach(project -> gradleBuildsByProject.putIfAbsent(project, build));
            gradleBuildsByProject.put(folder, build);
        }
    }

    /** Takes note of the build files that the listing of this path will not come by. */
    void noticeAbove(Path path) {
        Codebase.upFrom(path).skip(1).takeWhile(noticed::add).flatMap(files::in).forEach(this::notice);
    }

    /** Whether the folder has a build file, or one above it lists it. */
    boolean isModule(Path folder) {
        return isModule.computeIfAbsent(folder, this::isBuiltOrListed);
    }

    private boolean isBuiltOrListed(Path folder) {
        return files.hasOneIn(folder)
                || listingsAbove(folder).stream()
                        .anyMatch(listing -> listing.modules().contains(folder)
                                || (!listing.complete() && Files.isDirectory(folder.resolve("src/main"))));
    }

    boolean isDescribed(Path folder) {
        return described.containsKey(folder);
    }

    /** Whether a build file above the folder names it. */
    boolean isListed(Path folder) {
        return listingsAbove(folder).stream()
                .anyMatch(listing -> listing.modules().contains(folder));
    }

    /** Whether a build file above the folder lists a module in it. */
    boolean leadsToModule(Path folder) {
        return listingsAbove(folder).stream().anyMatch(listing -> listing.ways().contains(folder));
    }

    /** The nearest module, from this folder up. */
    BuildModule moduleOf(Path folder) {
        BuildModule module = modulesByFolder.get(folder);
        if (module == null) {
            Path parent = folder.getParent();
            boolean own =
                    described.containsKey(folder) || gradleBuildsByProject.containsKey(folder) || isModule(folder);
            module = own ? describe(folder) : parent == null ? BuildModule.NONE : moduleOf(parent);
            modulesByFolder.put(folder, module);
        }
        return module;
    }

    private BuildModule describe(Path folder) {
        ModuleDescription told = described.get(folder);
        String name = told != null
                ? told.name
                : base.startsWith(folder) ? Objects.toString(folder.getFileName(), "") : Codebase.name(base, folder);
        Path parent = folder.getParent();
        BuildModule around = parent == null ? BuildModule.NONE : moduleOf(parent);
        Path build =
                around.equals(BuildModule.NONE) || GradleSettings.existsIn(folder, files) ? folder : around.build();
        if (graph == null) {
            graph = new ModuleGraph(Stream.concat(
                            described.values().stream().map(ModuleGraph.Member::of),
                            poms().membersOutside(described.keySet()).stream())
                    .toList());
        }
        Supplier<Optional<BuildModule>> scripted =
                () -> gradleBuildOf(folder).map(gradle -> gradle.moduleAt(folder, name, build));
        return graph.moduleAt(folder, name, build)
                .map(module ->
                        told != null && !told.buildFile.endsWith(".xml") ? withVersionsOf(scripted, module) : module)
                .or(scripted)
                .orElseGet(() -> BuildModule.at(name, folder, build));
    }

    /** A plugin may supply versions only when Gradle resolves, from a BOM that the scripts name. */
    private static BuildModule withVersionsOf(Supplier<Optional<BuildModule>> scripted, BuildModule module) {
        Set<String> unsettled = module.libraries().stream()
                .filter(library ->
                        !library.group().isEmpty() && library.version().isEmpty())
                .map(Coordinates::group)
                .collect(Collectors.toSet());
        if (unsettled.isEmpty()) {
            return module;
        }
        Stream<Coordinates> boms = scripted.get().stream()
                .flatMap(written -> written.libraries().stream())
                .filter(library -> unsettled.contains(library.group())
                        && !library.version().isEmpty());
        return new BuildModule(
                module.name(),
                module.folder(),
                module.build(),
                module.sees(),
                module.runsWith(),
                module.release(),
                Stream.concat(module.libraries().stream(), boms).distinct().toList());
    }

    MavenModules poms() {
        if (poms == null) {
            poms = new MavenModules(pomPaths, this::pomFile);
        }
        return poms;
    }

    /** What its tool or its pom calls the module in the folder, or else the folder's name. */
    String nameOfBuild(Path folder) {
        return Optional.ofNullable(described.get(folder))
                .map(module -> module.name)
                .or(() -> poms().at(folder.resolve(PomFile.NAME))
                        .map(pom -> pom.coordinates().artifact()))
                .filter(name -> !name.isEmpty())
                .orElse(Objects.toString(folder.getFileName(), ""));
    }

    private Optional<GradleBuild> gradleBuildOf(Path folder) {
        return Optional.ofNullable(gradleBuildsByProject.get(folder))
                .or(() -> Codebase.upFrom(folder)
                        .flatMap(above -> Stream.ofNullable(gradleBuilds.get(above)))
                        .findFirst()
                        .filter(build -> !build.isLiteral()))
                .or(() -> Optional.of(folder)
                        .filter(alone -> !files.exists(alone.resolve(PomFile.NAME)))
                        .map(alone -> new GradleBuild(alone, files)));
    }

    /** Only those that list anything. */
    private List<ListedModules> listingsAbove(Path folder) {
        Path parent = folder.getParent();
        if (parent == null) {
            return List.of();
        }
        List<ListedModules> found = listings.get(parent);
        if (found == null) {
            ListedModules own = listedIn(parent);
            found = new ArrayList<>(listingsAbove(parent));
            if (!own.modules().isEmpty()) {
                found.add(own);
            }
            listings.put(parent, found);
        }
        return found;
    }

    private ListedModules listedIn(Path folder) {
        Set<Path> modules = new HashSet<>();
        if (files.exists(folder.resolve(PomFile.NAME))) {
            pomFile(folder.resolve(PomFile.NAME)).stream()
                    .flatMap(pom -> pom.modules().stream())
                    .filter(files::exists)
                    .forEach(pom -> modules.add(pom.getParent()));
        }
        boolean gradle = GradleSettings.existsIn(folder, files);
        if (gradle) {
            modules.addAll(gradleBuildIn(folder).projectFolders());
        }
        Set<Path> ways = new HashSet<>();
        modules.forEach(module -> Codebase.upFrom(module).forEach(ways::add));
        return new ListedModules(modules, ways, !gradle || gradleBuildIn(folder).isLiteral());
    }

    private GradleBuild gradleBuildIn(Path folder) {
        return gradleBuilds.computeIfAbsent(folder, key -> new GradleBuild(folder, files));
    }

    private Optional<PomFile> pomFile(Path file) {
        return pomFiles.computeIfAbsent(file, key -> PomFile.read(file, files));
    }
}
