package dev.safepool.lint.maven;

import dev.safepool.lint.discovery.ConventionalLayout;
import dev.safepool.lint.discovery.FolderLayout;
import dev.safepool.lint.discovery.SourceRoot;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.maven.project.MavenProject;

/**
 * One module, with its own options.
 *
 * @param top the folder of the build around it
 * @param reported false if it is skipped, or {@code -pl} leaves it out
 */
record ReactorModule(MavenProject project, Path top, Options options, boolean reported) implements FolderLayout {
    /** The module that compiles a path, or else the innermost one whose folder holds it. */
    static Optional<ReactorModule> holding(Path path, List<ReactorModule> modules) {
        return modules.stream()
                .filter(module ->
                        module.compilesAsMain(path) || module.compilesAsTest(path) || path.startsWith(module.folder()))
                .max(Comparator.comparing(
                                (ReactorModule module) -> module.compilesAsMain(path) || module.compilesAsTest(path))
                        .thenComparing(module -> module.folder().getNameCount()));
    }

    Path folder() {
        return Plugins.folderOf(project);
    }

    List<SourceRoot> roots() {
        List<Path> tests = options.has(Option.INCLUDE_TESTS) ? Plugins.testRoots(project) : List.of();
        return Stream.concat(Plugins.mainRoots(project).stream(), tests.stream())
                .filter(path -> !Files.notExists(path) && !isGenerated(path))
                .map(this::root)
                .map(root -> reported ? root : root.unreported())
                .toList();
    }

    SourceRoot root(Path path) {
        return new SourceRoot(path, this, options.encoding(), options.excludes(), List.of(folder(), top), true);
    }

    boolean compilesAsMain(Path path) {
        return Plugins.mainRoots(project).stream().anyMatch(path::startsWith);
    }

    boolean compilesAsTest(Path path) {
        return Plugins.testRoots(project).stream().anyMatch(path::startsWith);
    }

    /** Only where the module's own folder is a source root can the output be inside one. */
    @Override
    public boolean leavesOut(Path folder) {
        return folder.equals(buildFolder());
    }

    @Override
    public String moduleOf(Path folder) {
        return project.getArtifactId();
    }

    Path buildFolder() {
        return folder().resolve(project.getBuild().getDirectory()).normalize();
    }

    private boolean isGenerated(Path root) {
        return root.startsWith(buildFolder())
                || StreamSupport.stream(folder().relativize(root).spliterator(), false)
                        .anyMatch(name -> ConventionalLayout.isGenerated(name.toString()));
    }
}
