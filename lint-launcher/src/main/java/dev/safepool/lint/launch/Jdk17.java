package dev.safepool.lint.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDK from 17 on, which the analysis needs. */
public final class Jdk17 {
    public static final int RELEASE = 17;

    private final Path home;

    private Jdk17(Path home) {
        this.home = home;
    }

    /** The Java that this code runs on, such as 8. */
    public static int runningRelease() {
        String version = System.getProperty("java.specification.version");
        return Integer.parseInt(version.substring(version.indexOf('.') + 1));
    }

    /** Empty if this code runs on an older one. */
    public static Optional<Jdk17> running() {
        return runningRelease() >= RELEASE
                ? Optional.of(new Jdk17(Paths.get(System.getProperty("java.home"))))
                : Optional.empty();
    }

    /** Refuses, with a message for the user, a folder that holds none. */
    public static Jdk17 at(Path home) throws IOException {
        Jdk17 jdk = new Jdk17(home);
        if (!Files.isRegularFile(jdk.launcher())) {
            throw new IOException("javaHome must be a JDK's folder, but there is no " + jdk.launcher() + ".");
        }
        int release = jdk.statedRelease().orElse(RELEASE);
        if (release < RELEASE) {
            throw new IOException(
                    "javaHome must be a JDK from " + RELEASE + " on, but " + home + " is Java " + release + ".");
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

    private Optional<Integer> statedRelease() {
        try {
            Matcher version = Pattern.compile("(?m)^JAVA_VERSION=\"?(?:1\\.)?(\\d{1,3})")
                    .matcher(new String(Files.readAllBytes(home.resolve("release")), ISO_8859_1));
            return version.find() ? Optional.of(Integer.parseInt(version.group(1))) : Optional.empty();
        } catch (IOException notStated) {
            return Optional.empty();
        }
    }
}
