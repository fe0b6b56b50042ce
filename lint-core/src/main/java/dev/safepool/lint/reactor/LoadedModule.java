package dev.safepool.lint.reactor;

import dev.safepool.lint.discovery.LoadedPom;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/** A module as Maven has loaded it, and what its plugins would do, since most have not run when a goal here does. */
final class LoadedModule {
    private final GoalRequest.Member described;
    private final LoadedPom pom;
    private final PluginSettings plugins;
    private final List<Path> mainRoots;
    private final List<Path> testRoots;

    LoadedModule(GoalRequest.Member described, Map<String, Model> writtenPoms) {
        this.described = described;
        this.pom = new LoadedPom(
                Path.of(described.folder()),
                parse(described.effectivePom()),
                described.lineage().stream()
                        .map(id -> Objects.requireNonNull(writtenPoms.get(id)))
                        .toList());
        this.plugins = new PluginSettings(pom.effective().getBuild());
        this.mainRoots = resolve(pom.folder(), described.mainRoots(), plugins.addedMainRoots());
        this.testRoots = resolve(pom.folder(), described.testRoots(), plugins.addedTestRoots());
    }

    /** Not strictly, since Maven 4 writes elements that this reader does not know. */
    static Model parse(String xml) {
        try {
            return new MavenXpp3Reader().read(new StringReader(xml), /* strict= */ false);
        } catch (IOException | XmlPullParserException failure) {
            throw new IllegalStateException("Maven wrote a pom that cannot be read", failure);
        }
    }

    GoalRequest.Member described() {
        return described;
    }

    LoadedPom pom() {
        return pom;
    }

    Model model() {
        return pom.effective();
    }

    Path folder() {
        return pom.folder();
    }

    PluginSettings plugins() {
        return plugins;
    }

    List<Path> mainRoots() {
        return mainRoots;
    }

    List<Path> testRoots() {
        return testRoots;
    }

    List<Path> otherLanguageRoots() {
        return resolve(folder(), List.of(), plugins.otherLanguageRoots());
    }

    Optional<String> sourceEncoding() {
        return Stream.concat(plugins.compilerEncodings(), Stream.of(described.encoding()))
                .filter(name -> !name.isEmpty() && !name.contains("${"))
                .findFirst();
    }

    private static List<Path> resolve(Path folder, List<String> known, Stream<String> added) {
        return Stream.concat(known.stream(), added)
                .map(root -> folder.resolve(root.replace('\\', '/')).normalize())
                .distinct()
                .toList();
    }
}
