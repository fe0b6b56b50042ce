package dev.safepool.lint.maven;

import dev.safepool.lint.discovery.ConventionalLayout;
import dev.safepool.lint.discovery.FolderLayout;
import dev.safepool.lint.discovery.LoadedPom;
import dev.safepool.lint.discovery.SourceRoot;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.source.Omission;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.maven.model.Model;
import org.apache.maven.project.MavenProject;

/**
 * One module, with its own options.
 *
 * @param top the folder of the build around it
 * @param selected false if {@code -pl} leaves it out
 */
record ReactorModule(MavenProject project, Path top, Options options, boolean selected, boolean skipped)
        implements FolderLayout {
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
                .map(root -> reported() ? root : root.unreported())
                .toList();
    }

    /** Where its other sources are, so that the run can account for them. The first root that holds a file counts. */
    List<SourceRoot> leftOutRoots() {
        List<SourceRoot> roots = new ArrayList<>();
        List<Path> tests = new ArrayList<>(Plugins.testRoots(project));
        tests.add(folder().resolve("src/test"));
        List<Path> main = new ArrayList<>(Plugins.mainRoots(project));
        main.add(folder().resolve("src/main"));
        main.addAll(Plugins.otherLanguageRoots(project));
        Omission ofTests = options.has(Option.INCLUDE_TESTS) ? Omission.NOT_COMPILED : Omission.TEST;
        roots.add(root(buildFolder()).leftOut(Omission.BUILD_OUTPUT));
        tests.forEach(path -> roots.add(leftOut(path, ofTests)));
        main.forEach(path -> roots.add(leftOut(path, Omission.NOT_COMPILED)));
        return roots.stream()
                .filter(root -> selected && Files.isDirectory(root.path()))
                .toList();
    }

    private SourceRoot leftOut(Path path, Omission reason) {
        return root(path).leftOut(skipped ? Omission.SKIPPED : isGenerated(path) ? Omission.GENERATED : reason);
    }

    boolean reported() {
        return selected && !skipped;
    }

    LoadedPom pom() {
        List<Model> written = Stream.iterate(project, Objects::nonNull, MavenProject::getParent)
                .map(MavenProject::getOriginalModel)
                .filter(Objects::nonNull)
                .toList();
        return new LoadedPom(folder(), project.getModel(), written);
    }

    SourceRoot root(Path path) {
        return new SourceRoot(path, this, options.encoding(), options.excludes(), List.of(folder(), top));
    }

    boolean compilesAsMain(Path path) {
        return Plugins.mainRoots(project).stream().anyMatch(path::startsWith);
    }

    boolean compilesAsTest(Path path) {
        return Plugins.testRoots(project).stream().anyMatch(path::startsWith);
    }

    /** Only where the module's own folder is a source root can the output be inside one. */
    @Override
    public Optional<Omission> leavesOut(Path folder) {
        if (folder.equals(buildFolder())) {
            return Optional.of(Omission.BUILD_OUTPUT);
        }
        boolean resources = folder.equals(folder().resolve("src/main/resources")) && !compilesAsMain(folder);
        return resources ? Optional.of(Omission.RESOURCE) : Optional.empty();
    }

    @Override
    public Path moduleSearchStart(Path folder) {
        return folder();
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
