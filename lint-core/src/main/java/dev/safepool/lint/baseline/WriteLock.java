package dev.safepool.lint.baseline;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread of one process at a time change a baseline.
 *
 * <p>The baseline itself is replaced, so the lock is on a file beside it. The system frees the lock of a run that
 * dies. A holder deletes that file and then writes a byte to it, which tells a run that had already opened it to start
 * again with a new one.
 */
final class WriteLock {
    /** A holder only reads and writes one file, so this is far beyond any honest wait. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final long PAUSE_MILLIS = 20;

    /** A file lock belongs to the process. A literal is one object even where Maven loads this class twice. */
    private static final Object WITHIN_THIS_JVM = "dev.safepool.lint.baseline.WriteLock";

    interface Change<T> {
        /** The target is where the baseline really is, behind any link. */
        T apply(Path target) throws IOException;
    }

    private WriteLock() {}

    static <T> T holding(Path file, Change<T> change) throws IOException {
        synchronized (WITHIN_THIS_JVM) {
            Path target;
            FileChannel held;
            try {
                target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
                held = acquire(lockBeside(target));
            } catch (IOException failure) {
                throw BaselineFile.cannotWrite(file, failure);
            }
            try (held) {
                try {
                    return change.apply(target);
                } finally {
                    Files.deleteIfExists(lockBeside(target));
                    held.write(ByteBuffer.allocate(1));
                }
            }
        }
    }

    private static Path lockBeside(Path target) {
        return target.resolveSibling("." + target.getFileName() + ".lock");
    }

    private static FileChannel acquire(Path lock) throws IOException {
        Path folder = requireNonNull(lock.toAbsolutePath().getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        long start = System.nanoTime();
        while (System.nanoTime() - start < PATIENCE.toNanos()) {
            FileChannel held = tryAcquire(lock, folder);
            if (held != null) {
                return held;
            }
            try {
                Thread.sleep(PAUSE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while another run held " + lock);
            }
        }
        throw new IOException(lock + " has been held for " + PATIENCE.toSeconds()
                + " seconds; delete it if no other run is under way");
    }

    private static @Nullable FileChannel tryAcquire(Path lock, Path folder) throws IOException {
        FileChannel channel;
        try {
            channel = FileChannel.open(lock, CREATE, WRITE);
        } catch (AccessDeniedException denied) {
            if (Files.isWritable(folder)) {
                return null; // Another user's run holds it, or Windows is still deleting it.
            }
            throw denied;
        }
        boolean held = false;
        try {
            held = channel.tryLock() != null && channel.size() == 0;
            return held ? channel : null;
        } finally {
            if (!held) {
                channel.close();
            }
        }
    }
}
