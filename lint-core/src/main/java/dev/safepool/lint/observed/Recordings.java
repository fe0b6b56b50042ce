package dev.safepool.lint.observed;

import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recordings that a run was given. */
public final class Recordings {
    public static final Recordings NONE = new Recordings(new RecordingReader(), null);

    final List<RecordedPlace> places;
    final int count;
    final long omittedPools;

    /** Where a finding stands if no checked code is on its pool's stack. */
    final @Nullable Span home;

    private Recordings(RecordingReader read, @Nullable Span home) {
        this.places = read.places;
        this.count = read.recordings;
        this.omittedPools = read.omittedPools;
        this.home = home;
    }

    /**
     * Reads these files, and every {@code .json} file in and below these folders.
     *
     * @throws IOException with the name of what is refused and the cause, in words for the user
     */
    public static Recordings read(List<Path> paths, SourceFile buildFile) throws IOException {
        RecordingReader reader = new RecordingReader();
        Set<Path> seen = new HashSet<>();
        for (Path path : paths) {
            for (Path file : filesAt(path)) {
                try {
                    if (seen.add(file.toRealPath())) {
                        reader.read(file);
                    }
                } catch (IOException refused) {
                    throw new IOException(
                            "cannot use the recording " + file + ": "
                                    + (refused.getClass() == IOException.class ? refused.getMessage() : refused),
                            refused);
                }
            }
        }
        return new Recordings(reader, new Span(SourceText.read(buildFile), 0, 0));
    }

    private static List<Path> filesAt(Path path) throws IOException {
        List<Path> files = Files.isRegularFile(path) ? List.of(path) : List.of();
        if (Files.isDirectory(path)) {
            try (Stream<Path> below = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                files = below.filter(file -> file.toString().endsWith(".json") && Files.isRegularFile(file))
                        .sorted()
                        .toList();
            } catch (UncheckedIOException unlisted) {
                throw unlisted.getCause();
            }
        }
        if (files.isEmpty()) {
            throw new IOException("there is no recording at " + path);
        }
        return files;
    }
}
