package dev.safepool.lint.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/**
 * Class-data sharing: the first check writes down the classes that it loaded, and later ones map them in. It only saves
 * time, so a cache that cannot be used is no failure.
 *
 * <p>A JVM crashes on an archive that is cut off, as one can be by a full disk or a restored CI cache. So the name of
 * each ends with its length, and one of another length is written anew. The JVM checks the content itself.
 */
final class ClassArchive {
    /** The JVM would remark on each class that it cannot archive, in the midst of the report. */
    private static final String QUIET = "-Xlog:disable";

    /** A JVM that fails to write one exits with an error, whatever its program did. */
    private static final long ROOM = 256 << 20;

    private static final long ABANDONED_MILLIS = TimeUnit.HOURS.toMillis(1);

    private final File cache;
    private final boolean possible;

    /** Shared by the archives of these same files at other times, which are of no more use. */
    private final String family;

    private final String stem;

    /** Builds may run at once, and a JVM must never map half an archive. */
    private final File draft;

    ClassArchive(Jdk17 jdk, List<Path> classPath, Path cache) {
        List<Path> inputs = new ArrayList<>(classPath);
        inputs.add(jdk.baseArchive());
        boolean allFiles = true;
        List<Long> stamps = new ArrayList<>();
        for (Path input : inputs) {
            File file = input.toFile();
            allFiles &= file.isFile();
            Collections.addAll(stamps, file.length(), file.lastModified());
        }
        this.cache = cache.toFile();
        this.possible = allFiles && this.cache.isDirectory();
        this.family = Integer.toHexString(inputs.hashCode()) + "-";
        this.stem = family + Integer.toHexString(stamps.hashCode()) + "-";
        this.draft = new File(
                this.cache, Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
    }

    List<String> flags(boolean mayWrite) {
        if (!possible) {
            return Collections.emptyList();
        }
        for (File archive : cached()) {
            if (archive.getName().equals(rightNameOf(archive))) {
                return Arrays.asList("-XX:SharedArchiveFile=" + archive, "-XX:+VerifySharedSpaces", QUIET);
            }
        }
        return mayWrite && cache.canWrite() && cache.getUsableSpace() > ROOM
                ? Arrays.asList("-XX:ArchiveClassesAtExit=" + draft, QUIET)
                : Collections.emptyList();
    }

    /** After the JVM has ended well. If the file is in use, the next run tries again. */
    void keep() {
        if (draft.exists()) {
            for (File file : cached()) {
                boolean abandoned = file.getName().endsWith(".tmp")
                        && System.currentTimeMillis() - file.lastModified() > ABANDONED_MILLIS;
                if (abandoned || file.getName().startsWith(family)) {
                    discard(file);
                }
            }
            boolean unused = draft.renameTo(new File(cache, rightNameOf(draft)));
        }
    }

    void discardDraft() {
        discard(draft);
    }

    private String rightNameOf(File archive) {
        return stem + archive.length() + ".jsa";
    }

    private File[] cached() {
        File[] files = cache.listFiles();
        return files == null ? new File[0] : files;
    }

    /** The JVM makes its archives read-only, which on Windows only {@code File} overrules. */
    private static void discard(File file) {
        boolean unused = file.delete();
    }
}
