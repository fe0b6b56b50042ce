package dev.safepool.lint.maven;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.maven.plugin.MojoExecutionException;
import org.jspecify.annotations.Nullable;

/** Runs the linter in Maven's JVM, but apart from Maven's classes, so that it sees just what a forked one would. */
final class EmbeddedLinter {
    static final String ENTRY_POINT = "dev.safepool.lint.reactor.ReactorMain";

    /** Kept, so that later goals and a daemon's later builds find the code compiled. */
    private static @Nullable ClassLoader loader;

    private EmbeddedLinter() {}

    static void run(List<Path> classPath, String request, BiConsumer<String, byte[]> replies)
            throws IOException, MojoExecutionException {
        try {
            loaderOf(classPath)
                    .loadClass(ENTRY_POINT)
                    .getMethod("run", String.class, BiConsumer.class)
                    .invoke(null, request, replies);
        } catch (ReflectiveOperationException failure) {
            Throwable bug = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            throw new MojoExecutionException("internal error, please report it: " + bug, failure);
        }
    }

    private static synchronized ClassLoader loaderOf(List<Path> classPath) throws IOException {
        if (loader == null) {
            URL[] urls = new URL[classPath.size()];
            for (int i = 0; i < urls.length; i++) {
                urls[i] = classPath.get(i).toUri().toURL();
            }
            loader = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
        }
        return loader;
    }
}
