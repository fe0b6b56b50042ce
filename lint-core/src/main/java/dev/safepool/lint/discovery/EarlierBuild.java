package dev.safepool.lint.discovery;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The modules as an earlier commit's build files had them. No build tool can be asked about those, so what the files
 * themselves show to have changed is taken back from what is known of today's modules.
 */
public final class EarlierBuild {
    private final ModuleFinder known;
    private final ModuleFinder writtenNow;
    private final ModuleFinder writtenThen;
    private final Map<Path, BuildModule> byFolder = new HashMap<>();

    /** The codebase's sources have been listed. */
    public EarlierBuild(Codebase codebase, BuildFiles earlier) {
        boolean changed = !earlier.replaced().isEmpty();
        this.known = codebase.modules();
        this.writtenNow = changed ? known.reading(BuildFiles.ON_DISK) : known;
        this.writtenThen = changed ? known.reading(earlier) : known;
    }

    /** The same file, in the module that held it then. */
    public SourceFile placed(SourceFile file) {
        BuildModule module = file.module();
        boolean outsideItsModule =
                !module.equals(BuildModule.NONE) && !file.path().startsWith(module.folder());
        Path start = outsideItsModule
                ? module.folder()
                : Objects.requireNonNull(file.path().getParent());
        BuildModule then = byFolder.computeIfAbsent(start, this::moduleOf);
        return new SourceFile(file.path(), file.name(), file.encoding(), then, file.reported(), file.draft());
    }

    private BuildModule moduleOf(Path start) {
        BuildModule then = writtenThen.moduleOf(start);
        boolean stayed = writtenNow.moduleOf(start).folder().equals(then.folder());
        Path folder = stayed ? start : then.folder();
        if (then.equals(BuildModule.NONE) && !stayed) {
            return then;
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
