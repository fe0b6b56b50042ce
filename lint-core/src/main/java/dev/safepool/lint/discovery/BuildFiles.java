package dev.safepool.lint.discovery;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The build files of a run: those on disk, or those of an earlier commit.
 *
 * @param replaced what each held that differs from the disk; empty if it did not exist
 */
public record BuildFiles(Map<Path, Optional<byte[]>> replaced) {
    static final BuildFiles ON_DISK = new BuildFiles(Map.of());

    private static final long MAX_BYTES = 8 << 20;

    /** Each makes its folder a module. */
    private static final List<String> OF_MODULES = List.of(
            PomFile.NAME,
            "build.gradle",
            "build.gradle.kts",
            "settings.gradle",
            "settings.gradle.kts",
            "build.xml",
            "build.sbt");

    /** Whether a file of this name can say something of a module. */
    public static boolean mayBeOne(Path file) {
        String name = String.valueOf(file.getFileName());
        return OF_MODULES.contains(name)
                || name.matches(".*pom.*\\.xml|.*\\.gradle(\\.kts)?|gradle\\.properties|libs\\.versions\\.toml");
    }

    /** Those that make the folder a module. */
    Stream<Path> in(Path folder) {
        return OF_MODULES.stream().map(folder::resolve).filter(this::exists);
    }

    boolean hasOneIn(Path folder) {
        return in(folder).findAny().isPresent();
    }

    boolean exists(Path file) {
        return replaced.containsKey(file) ? read(file).isPresent() : Files.isRegularFile(file);
    }

    /** One that cannot be read, or is too large, says nothing. */
    Optional<byte[]> read(Path file) {
        Optional<byte[]> earlier = replaced.get(file);
        if (earlier != null) {
            return earlier;
        }
        try {
            return Files.isRegularFile(file) && Files.size(file) <= MAX_BYTES
                    ? Optional.of(Files.readAllBytes(file))
                    : Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    String text(Path file) {
        return read(file)
                .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                .orElse("");
    }
}
