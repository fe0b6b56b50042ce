package dev.safepool.lint.writing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Replaces a file in one step. A failure, or a signal that ends the JVM, leaves it whole and no draft beside it. */
final class AtomicFile {
    interface Check {
        void run() throws IOException;
    }

    private AtomicFile() {}

    /** Keeps the permissions and owner of the file, or of what it links to. The check runs just before the step. */
    static void write(Path file, byte[] content, Check check) throws IOException {
        boolean exists = Files.exists(file);
        Path real = exists ? file.toRealPath() : file;
        Path draft = real.resolveSibling(".threadpool-lint-" + UUID.randomUUID() + ".tmp");
        CompletableFuture<Void> done = new CompletableFuture<>();
        Thread holdsExit = new Thread(done::join, "threadpool-lint-write");
        try {
            Runtime.getRuntime().addShutdownHook(holdsExit);
        } catch (IllegalStateException exiting) {
            throw new IOException("the run was stopped", exiting);
        }
        try {
            if (exists) {
                Files.copy(real, draft, StandardCopyOption.COPY_ATTRIBUTES);
            }
            Files.write(
                    draft,
                    content,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            check.run();
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            try {
                Files.deleteIfExists(draft);
            } finally {
                done.complete(null);
                release(holdsExit);
            }
        }
    }

    private static void release(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running, and ends now.
        }
    }
}
