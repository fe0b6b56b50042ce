package dev.safepool.lint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinkedPathTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            true,  repo, ../to-repo/app,        app/A.java
            false, repo, ../to-repo/app/A.java, app/A.java
            true,  repo, ../to-app,             app/A.java
            true,  .,    to-app,                app/A.java
            true,  repo, current,               app/A.java
            true,  repo, ../to-repo/outward,    outward/B.java
            false, repo, ../to-repo/outward,    outward/B.java
            """)
    void aPathThroughALinkIsRelativeToTheRoot(boolean git, String from, String named, String uri, @TempDir Path home)
            throws IOException {
        Checkout all = new Checkout(home);
        all.write("repo/app/A.java", Checkout.unbounded("A"));
        all.write("elsewhere/B.java", Checkout.unbounded("B"));
        Files.createDirectory(home.resolve(git ? "repo/.git" : "repo/empty"));
        Files.createSymbolicLink(home.resolve("to-repo"), home.resolve("repo"));
        Files.createSymbolicLink(home.resolve("to-app"), home.resolve("repo/app"));
        Files.createSymbolicLink(home.resolve("repo/current"), Path.of("app"));
        Files.createSymbolicLink(home.resolve("repo/outward"), home.resolve("elsewhere"));

        String sarif = new Checkout(home.resolve(from).normalize()).run(1, "check --format sarif " + named);

        assertThat(sarif.lines().filter(line -> line.contains("\"uri\"")).map(String::strip))
                .containsOnly("\"uri\": \"" + uri + "\",");
    }
}
