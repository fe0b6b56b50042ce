package dev.safepool.lint.gradle;

import dev.safepool.lint.launch.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a check read beside the sources: the configuration file, and the baseline or recordings that it may name. Only
 * the linter knows where those are, too late to declare them to Gradle. So their sizes and times are written down.
 */
final class OtherInputs implements BiConsumer<Reply, String> {
    private final Path record;
    private final List<String> lines = new ArrayList<>();
    private boolean repeatable = true;

    OtherInputs(Path record) {
        this.record = record;
    }

    @Override
    public void accept(Reply kind, String path) {
        if (kind == Reply.ALSO_READ) {
            lines.add(line(path));
        }
        repeatable &= kind != Reply.HISTORY_READ;
    }

    void record() throws IOException {
        if (repeatable) {
            Files.write(record, lines);
        } else {
            Files.deleteIfExists(record);
        }
    }

    boolean areAsRecorded() {
        try {
            return Files.readAllLines(record).stream()
                    .allMatch(line -> line.equals(line(line.substring(line.indexOf(' ') + 1))));
        } catch (IOException none) {
            return false;
        }
    }

    private static String line(String path) {
        try (Stream<Path> files = Files.walk(Paths.get(path), FileVisitOption.FOLLOW_LINKS)) {
            String stamps = files.sorted()
                    .map(Path::toFile)
                    .map(file -> file + ":" + file.length() + ":" + file.lastModified())
                    .collect(Collectors.joining("\n"));
            return UUID.nameUUIDFromBytes(stamps.getBytes(StandardCharsets.UTF_8)) + " " + path;
        } catch (IOException | UncheckedIOException missing) {
            return "none " + path;
        }
    }
}
