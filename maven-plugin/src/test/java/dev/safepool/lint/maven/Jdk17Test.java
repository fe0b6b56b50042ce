package dev.safepool.lint.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Jdk17Test {
    @TempDir
    Path home;

    private void install(String version) throws IOException {
        Files.createDirectories(home.resolve("bin"));
        Files.writeString(home.resolve("bin/java"), "");
        Files.writeString(home.resolve("bin/java.exe"), "");
        Files.writeString(home.resolve("release"), "OS_NAME=\"Linux\"\nJAVA_VERSION=\"" + version + "\"\n");
    }

    @Test
    void refusesAFolderThatIsNoJdkOrAnOldOne() throws IOException {
        assertThatThrownBy(() -> Jdk17.named(home)).hasMessageContaining("must be a JDK's folder");
        install("1.8.0_472");
        assertThatThrownBy(() -> Jdk17.named(home)).hasMessageEndingWith("is Java 8.");
        install("11.0.30");
        assertThatThrownBy(() -> Jdk17.named(home)).hasMessageEndingWith("is Java 11.");
    }

    @Test
    void anArchiveIsWrittenOnceAndReplacedWhenAJarChanges() throws Exception {
        install("21");
        Jdk17 jdk = Jdk17.named(home);
        List<Path> jars = List.of(Files.writeString(home.resolve("a.jar"), "one"));
        Path cache = home.resolve("cache");
        assertThat(new ClassArchive(jdk, jars, cache).flags(true)).isEmpty();
        Files.createDirectories(jdk.baseArchive().getParent());
        Files.writeString(jdk.baseArchive(), "");
        assertThat(new ClassArchive(jdk, jars, cache).flags(false)).isEmpty();

        for (String content : List.of("one", "longer")) {
            Files.writeString(jars.get(0), content);
            try (ClassArchive first = new ClassArchive(jdk, jars, cache)) {
                assertThat(first.flags(true).get(0)).startsWith("-XX:ArchiveClassesAtExit=");
                Files.writeString(Path.of(first.flags(true).get(0).split("=", 2)[1]), "classes");
                first.keep();
            }
            assertThat(new ClassArchive(jdk, jars, cache).flags(true).get(0)).startsWith("-XX:SharedArchiveFile=");
            assertThat(cache.toFile().list()).hasSize(1);
        }
    }
}
