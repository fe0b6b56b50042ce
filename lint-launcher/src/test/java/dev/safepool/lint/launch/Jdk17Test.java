package dev.safepool.lint.launch;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Jdk17Test {
    static void install(Path home, String version) throws IOException {
        Files.createDirectories(home.resolve("bin"));
        Files.writeString(home.resolve("bin/java"), "");
        Files.writeString(home.resolve("bin/java.exe"), "");
        Files.writeString(home.resolve("release"), "OS_NAME=\"Linux\"\nJAVA_VERSION=\"" + version + "\"\n");
    }

    @Test
    void refusesAFolderThatIsNoJdkOrAnOldOne(@TempDir Path home) throws IOException {
        assertThatThrownBy(() -> Jdk17.at(home)).hasMessageContaining("must be a JDK's folder");
        install(home, "1.8.0_472");
        assertThatThrownBy(() -> Jdk17.at(home)).hasMessageEndingWith("is Java 8.");
        install(home, "11.0.30");
        assertThatThrownBy(() -> Jdk17.at(home)).hasMessageEndingWith("is Java 11.");
    }
}
