package dev.safepool.lint.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Class-data sharing for a forked linter: the first check writes down the classes that it loaded, and later ones map them
 * in. It only saves time, so a cache that cannot be written is no failure.
 */
final class ClassArchive implements Closeable {
    private static final String QUIET = "-Xlog:cds*=off";

    private final boolean possible;
    private final Path cache;

    /** Shared by the archives of these same files at other times, which are of no more use. */
    private final String family;

    private final Path archive;

    /** Builds may run at once, and a JVM must never map half an archive. */
    private final Path draft;

    ClassArchive(Jdk17 jdk, List<Path> classPath, Path cache) {
        List<Path> inputs = new ArrayList<>(classPath);
        inputs.add(jdk.baseArchive());
        String stamps = inputs.stream()
                .map(file -> file.toFile().length() + "@" + file.toFile().lastModified())
                .collect(Collectors.joining(" "));
        this.possible = inputs.stream().allMatch(Files::isRegularFile);
        this.cache = cache;
        this.family = digest(inputs.toString());
        this.archive = cache.resolve(family + "-" + digest(stamps) + ".jsa");
        this.draft = cache.resolve(UUID.randomUUID() + ".tmp");
    }

    List<String> flags(boolean mayWrite) {
        if (possible && Files.isRegularFile(archive)) {
            return Arrays.asList("-XX:SharedArchiveFile=" + archive, QUIET);
        } else if (possible && mayWrite && (cache.toFile().mkdirs() || Files.isWritable(cache))) {
            return Arrays.asList("-XX:ArchiveClassesAtExit=" + draft, QUIET);
        }
        return Collections.emptyList();
    }

    /** After the JVM has ended well. */
    void keep() {
        if (Files.exists(draft)) {
            try (DirectoryStream<Path> outdated = Files.newDirectoryStream(cache, family + "-*.jsa")) {
                outdated.forEach(ClassArchive::discard);
                Files.move(draft, archive, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException inUse) {
                // The next run tries again.
            }
        }
    }

    @Override
    public void close() {
        discard(draft);
    }

    /** The JVM makes its archives read-only, which on Windows only {@code File} overrules. */
    private static void discard(Path file) {
        boolean unused = file.toFile().delete();
    }

    private static String digest(String text) {
        return Long.toHexString(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getMostSignificantBits());
    }
}
