package dev.safepool.lint.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveTest {
    private Jdk17 jdk;
    private Path jar;
    private Path cache;

    @BeforeEach
    void install(@TempDir Path home) throws IOException {
        Jdk17Test.install(home, "21");
        jdk = Jdk17.at(home);
        Files.createDirectories(jdk.baseArchive().getParent());
        Files.writeString(jdk.baseArchive(), "");
        jar = Files.writeString(home.resolve("a.jar"), "one");
        cache = Files.createDirectory(home.resolve("cache"));
    }

    private ClassArchive archive() {
        return new ClassArchive(jdk, List.of(jar), cache);
    }

    /** Stands in for a JVM that is told to write one, and returns the file that the next JVM gets. */
    private Path written() throws IOException {
        ClassArchive first = archive();
        Files.writeString(fileIn(first.flags(true), "-XX:ArchiveClassesAtExit="), "classes");
        first.keep();
        assertThat(cache.toFile().list()).hasSize(1);
        return fileIn(archive().flags(true), "-XX:SharedArchiveFile=");
    }

    private static Path fileIn(List<String> flags, String flag) {
        assertThat(flags.get(0)).startsWith(flag);
        return Path.of(flags.get(0).substring(flag.length()));
    }

    @Test
    void isWrittenOnceAndReplacedWhenAJarChanges() throws IOException {
        Path first = written();
        Files.writeString(jar, "longer");

        assertThat(written()).isNotEqualTo(first);
    }

    @Test
    void oneThatIsCutOffIsNotUsedButWrittenAgain() throws IOException {
        Files.writeString(written(), "cla");

        assertThat(archive().flags(false)).isEmpty();
        assertThat(written()).hasContent("classes");
    }

    @Test
    void needsItsFolderAndTheArchiveOfTheJdk() throws IOException {
        assertThat(new ClassArchive(jdk, List.of(jar), cache.resolve("missing")).flags(true))
                .isEmpty();
        Files.delete(jdk.baseArchive());
        assertThat(archive().flags(true)).isEmpty();
    }
}
