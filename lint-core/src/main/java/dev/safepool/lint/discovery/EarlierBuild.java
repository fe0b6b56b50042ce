package dev.safepool.lint.discovery;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The modules as an earlier commit's build files had them. No build tool can be asked about those, so what the files
 * themselves show to have changed is taken back from what is known of today's modules.
 */
public final class EarlierBuild {
    private final Codebase codebase;
    private final ModuleFinder known;
    private final ModuleFinder writtenNow;
    private final ModuleFinder writtenThen;
    private final Map<Path, BuildModule> byFolder = new HashMap<>();

    /** The codebase's sources have been listed. */
    public EarlierBuild(Codebase codebase, BuildFiles earlier) {
        boolean changed = !earlier.replaced().isEmpty();
        this.codebase = codebase;
        this.known = codebase.modules();
        this.writtenNow = changed ? known.reading(BuildFiles.ON_DISK) : known;
        this.writtenThen = changed ? known.reading(earlier) : known;
    }

    /** A build tool names today's source roots, and so none of a module that is gone. */
    public Optional<SourceFile> inVanishedModule(Path path) {
        Path folder = Objects.requireNonNull(path.getParent());
        BuildModule then = writtenThen.moduleOf(folder);
        boolean wasSource =
                SourceFinder.isJava(path) && path.startsWith(then.folder().resolve("src/main/java"));
        return codebase.roots().stream()
                .findFirst()
                .filter(any -> wasSource && !writtenNow.moduleOf(folder).equals(then))
                .map(any -> new SourceFile(path, codebase.name(path), any.encoding(), then, true));
    }

    /** False if the changes made the build tool take in its module. */
    public boolean wasBuilt(SourceFile file) {
        return Codebase.upFrom(file.module().folder())
                .noneMatch(folder ->
                        known.isDescribed(folder) && writtenNow.isListed(folder) && !writtenThen.isListed(folder));
    }

    /** The same file, in the module that held it then. */
    public SourceFile placed(SourceFile file) {
        if (writtenThen == known && !file.module().equals(BuildModule.NONE)) {
            return file;
        }
        Path own = file.module().folder();
        Path start = known.isDescribed(own)
                ? own
                : Objects.requireNonNull(file.path().getParent());
        BuildModule then = moduleOf(start);
        return new SourceFile(file.path(), file.name(), file.encoding(), then, file.reported(), file.draft());
    }

    /** The nearest, from this folder up. */
    public BuildModule moduleOf(Path folder) {
        return byFolder.computeIfAbsent(folder, this::workOut);
    }

    private BuildModule workOut(Path start) {
        BuildModule then = writtenThen.moduleOf(start);
        boolean stayed = writtenNow.moduleOf(start).folder().equals(then.folder());
        Path folder = stayed ? start : then.folder();
        if (then.equals(BuildModule.NONE) && !stayed) {
            return then; // It was in none.
        }
        BuildModule now = writtenNow.moduleOf(folder);
        if (!now.folder().equals(then.folder())) {
            return then; // It is gone.
        }
        BuildModule today = known.moduleOf(folder);
        return new BuildModule(
                today.name(),
                today.folder(),
                today.build(),
                takeBack(today.sees(), now.sees(), then.sees(), Function.identity()),
                takeBack(today.runsWith(), now.runsWith(), then.runsWith(), Function.identity()),
                now.release().equals(then.release()) ? today.release() : then.release(),
                takeBack(
                        today.libraries(),
                        now.libraries(),
                        then.libraries(),
                        library -> library.group() + ":" + library.artifact()));
    }

    /** Where the files did not change an entry, the build tool knows better than they do. */
    private static <T, K> List<T> takeBack(List<T> today, List<T> now, List<T> then, Function<T, K> key) {
        if (now.equals(then)) {
            return today;
        }
        Set<K> written = Stream.concat(now.stream(), then.stream()).map(key).collect(Collectors.toSet());
        Stream<T> shown = then.stream()
                .flatMap(entry -> now.contains(entry)
                        ? today.stream().filter(same -> key.apply(same).equals(key.apply(entry)))
                        : Stream.of(entry));
        return Stream.concat(shown, today.stream().filter(entry -> !written.contains(key.apply(entry))))
                .distinct()
                .toList();
    }
}
