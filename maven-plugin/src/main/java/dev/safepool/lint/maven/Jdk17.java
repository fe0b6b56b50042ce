package dev.safepool.lint.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;

/** A JDK from 17 on, other than the one that Maven runs on. */
final class Jdk17 {
    private static final int NEEDED = 17;
    private static final Pattern RELEASE = Pattern.compile("(?m)^JAVA_VERSION=\"?(?:1\\.)?(\\d{1,3})");

    private final Path home;

    private Jdk17(Path home) {
        this.home = home;
    }

    /** Empty if the analysis can run inside Maven. */
    static Optional<Jdk17> choose(Optional<File> javaHome, ToolchainManager toolchains, MavenSession session)
            throws MojoFailureException {
        if (javaHome.isPresent()) {
            return Optional.of(named(javaHome.get().toPath()));
        }
        int own = Integer.parseInt(
                System.getProperty("java.specification.version").replaceFirst("^1\\.", ""));
        if (own >= NEEDED) {
            return Optional.empty();
        }
        for (Toolchain toolchain :
                toolchains.getToolchains(session, "jdk", Collections.singletonMap("version", "[" + NEEDED + ",)"))) {
            String java = toolchain.findTool("java");
            if (java != null) {
                return Optional.of(new Jdk17(Paths.get(java).resolve("../..").normalize()));
            }
        }
        throw new MojoFailureException("Maven runs on Java " + own + " and the analysis needs a JDK from " + NEEDED
                + " on, so list one in ~/.m2/toolchains.xml or name it with -Dthreadpool-lint.javaHome=PATH.");
    }

    static Jdk17 named(Path home) throws MojoFailureException {
        Jdk17 jdk = new Jdk17(home);
        if (!Files.isRegularFile(jdk.launcher())) {
            throw new MojoFailureException("javaHome must be a JDK's folder, but there is no " + jdk.launcher() + ".");
        }
        int release = jdk.release().orElse(NEEDED);
        if (release < NEEDED) {
            throw new MojoFailureException(
                    "javaHome must be a JDK from " + NEEDED + " on, but " + home + " is Java " + release + ".");
        }
        return jdk;
    }

    Path launcher() {
        return home.resolve(File.separatorChar == '\\' ? "bin/java.exe" : "bin/java");
    }

    /** The JDK's own archive of classes. A JVM that lacks it refuses to start when it is asked to write another. */
    Path baseArchive() {
        return home.resolve(File.separatorChar == '\\' ? "bin" : "lib").resolve("server/classes.jsa");
    }

    private Optional<Integer> release() {
        try {
            Matcher version = RELEASE.matcher(new String(Files.readAllBytes(home.resolve("release")), ISO_8859_1));
            return version.find() ? Optional.of(Integer.parseInt(version.group(1))) : Optional.empty();
        } catch (IOException notStated) {
            return Optional.empty();
        }
    }
}
