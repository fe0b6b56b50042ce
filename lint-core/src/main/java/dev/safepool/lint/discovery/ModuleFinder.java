package dev.safepool.lint.discovery;

import dev.safepool.lint.source.BuildModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows the modules of a run, from its build files. It is told of those while the sources are listed, and relates them
 * to one another when it is first asked for a module.
 */
final class ModuleFinder {
    private static final List<String> BUILD_FILES = List.of(
            PomFile.NAME,
            "build.gradle",
            "build.gradle.kts",
            "settings.gradle",
            "settings.gradle.kts",
            "build.xml",
            "build.sbt");

    /**
     * What the build files in one folder list.
     *
     * @param ways the modules' folders, and those above them
     * @param complete false if they also list modules in a way that cannot be read
     */
    private record ListedModules(Set<Path> modules, Set<Path> ways, boolean complete) {}

    private final Path base;
    private final List<LoadedPom> loaded;
    private final Map<Path, String> loadedNames = new HashMap<>();
    private final SortedSet<Path> pomPaths = new TreeSet<>();
    private final Map<Path, Optional<PomFile>> pomFiles = new HashMap<>();
    private final Map<Path, GradleBuild> gradleBuilds = new HashMap<>();
    private final Map<Path, GradleBuild> gradleBuildsByProject = new HashMap<>();
    private final Map<Path, List<ListedModules>> listings = new HashMap<>();
    private final Map<Path, BuildModule> modulesByFolder = new HashMap<>();
    private final Map<Path, Boolean> isModule = new HashMap<>();
    private final Set<Path> noticed = new HashSet<>();
    private @Nullable MavenModules maven;

    ModuleFinder(Path base, List<LoadedPom> loaded) {
        this.base = base;
        this.loaded = loaded;
        loaded.forEach(pom -> loadedNames.put(pom.folder(), pom.effective().getArtifactId()));
    }

    static boolean hasBuildFile(Path folder) {
        for (String name : BUILD_FILES) {
            if (Files.exists(folder.resolve(name))) {
                return true;
            }
        }
        return false;
    }

    /** Takes note of a file, if it is a build file. */
    void notice(Path folder, String fileName) {
        if (fileName.equals(PomFile.NAME) && !loadedNames.containsKey(folder)) {
            pomPaths.add(folder.resolve(fileName));
        } else if (GradleSettings.NAMES.contains(fileName)) {
            GradleBuild build = gradleBuildIn(folder);
            build.projectFolders().forEach(project -> gradleBuildsByProject.putIfAbsent(project, build));
            gradleBuildsByProject.put(folder, build);
        }
    }

    /** Takes note of the build files that the listing of this path will not come by. */
    void noticeAbove(Path path) {
        Codebase.upFrom(path)
                .skip(1)
                .takeWhile(noticed::add)
                .forEach(folder -> BUILD_FILES.stream()
                        .filter(name -> Files.exists(folder.resolve(name)))
                        .forEach(name -> notice(folder, name)));
    }

    /** Whether the folder has a build file, or one above it lists it. */
    boolean isModule(Path folder) {
        return isModule.computeIfAbsent(folder, this::isBuiltOrListed);
    }

    private boolean isBuiltOrListed(Path folder) {
        return hasBuildFile(folder)
                || listingsAbove(folder).stream()
                        .anyMatch(listing -> listing.modules().contains(folder)
                                || (!listing.complete() && Files.isDirectory(folder.resolve("src/main"))));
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
                    loadedNames.containsKey(folder) || gradleBuildsByProject.containsKey(folder) || isModule(folder);
            module = own ? describe(folder) : parent == null ? BuildModule.NONE : moduleOf(parent);
            modulesByFolder.put(folder, module);
        }
        return module;
    }

    private BuildModule describe(Path folder) {
        String name = loadedNames.getOrDefault(
                folder,
                base.startsWith(folder) ? Objects.toString(folder.getFileName(), "") : Codebase.name(base, folder));
        Path parent = folder.getParent();
        BuildModule around = parent == null ? BuildModule.NONE : moduleOf(parent);
        Path build = around.equals(BuildModule.NONE) || GradleSettings.existsIn(folder) ? folder : around.build();
        if (maven == null) {
            maven = new MavenModules(pomPaths, loaded, this::pomFile);
        }
        return maven.moduleAt(folder, name, build)
                .orElseGet(() -> gradleBuildOf(folder)
                        .map(gradle -> gradle.moduleAt(folder, name, build))
                        .orElseGet(() -> BuildModule.at(name, folder, build)));
    }

    private Optional<GradleBuild> gradleBuildOf(Path folder) {
        return Optional.ofNullable(gradleBuildsByProject.get(folder))
                .or(() -> Codebase.upFrom(folder)
                        .flatMap(above -> Stream.ofNullable(gradleBuilds.get(above)))
                        .findFirst()
                        .filter(build -> !build.isLiteral()))
                .or(() -> Optional.of(folder)
                        .filter(alone -> !Files.exists(alone.resolve(PomFile.NAME)))
                        .map(GradleBuild::new));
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
        if (Files.exists(folder.resolve(PomFile.NAME))) {
            pomFile(folder.resolve(PomFile.NAME)).stream()
                    .flatMap(pom -> pom.modules().stream())
                    .filter(Files::isRegularFile)
                    .forEach(pom -> modules.add(pom.getParent()));
        }
        boolean gradle = GradleSettings.existsIn(folder);
        if (gradle) {
            modules.addAll(gradleBuildIn(folder).projectFolders());
        }
        Set<Path> ways = new HashSet<>();
        modules.forEach(module -> Codebase.upFrom(module).forEach(ways::add));
        return new ListedModules(modules, ways, !gradle || gradleBuildIn(folder).isLiteral());
    }

    private GradleBuild gradleBuildIn(Path folder) {
        return gradleBuilds.computeIfAbsent(folder, GradleBuild::new);
    }

    private Optional<PomFile> pomFile(Path file) {
        return pomFiles.computeIfAbsent(file, PomFile::read);
    }
}
