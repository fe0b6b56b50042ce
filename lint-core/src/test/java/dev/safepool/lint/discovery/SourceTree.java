package dev.safepool.lint.discovery;

import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandFixtures;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A user's files, and what a run from their top folder finds in them. */
record SourceTree(Path folder) {
    void write(String name, String text) throws IOException {
        CommandFixtures.write(folder, name, text);
    }

    /** Gives each of these folders a class. */
    void sourcesIn(String... modules) throws IOException {
        for (String module : modules) {
            write(module + "/src/main/java/A.java", "class A {}");
        }
    }

    /** The pom of {@code example:<last folder>:1}, and a class. */
    void pom(String module, String content) throws IOException {
        write(
                module + "/pom.xml",
                "<project><groupId>example</groupId><artifactId>%s</artifactId><version>1</version>%s</project>"
                        .formatted(module.replaceAll(".*/", "").replace(".", "top"), content));
        sourcesIn(module);
    }

    static String dependencies(String... dependencies) {
        return "<dependencies>" + String.join("", dependencies) + "</dependencies>";
    }

    static String on(String artifact, String more) {
        return "<dependency><groupId>example</groupId><artifactId>%s</artifactId>%s</dependency>"
                .formatted(artifact, more);
    }

    List<SourceFile> files() {
        return SourceFinder.find(Codebase.of(CommandFixtures.options(Command.CHECK, folder, Map.of()), folder))
                .files();
    }

    BuildModule module(String name) {
        return files().stream()
                .map(SourceFile::module)
                .filter(module -> module.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    List<String> seenBy(String name) {
        return module(name).sees().stream()
                .map(seen -> Codebase.name(folder, seen))
                .toList();
    }

    List<String> librariesOf(String name) {
        return module(name).libraries().stream()
                .map(library -> String.join(":", library.group(), library.artifact(), library.version()))
                .toList();
    }
}
