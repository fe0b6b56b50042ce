package dev.safepool.lint.discovery;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/** One pom, without what it inherits, and with its properties not yet filled in. */
public final class PomFile {
    static final String NAME = "pom.xml";

    private final Path folder;
    private final Model model;
    private final List<ModelBase> sections;
    private final Map<String, List<Dependency>> managedByArtifact;
    private final List<Dependency> imports;

    private PomFile(Path folder, Model model, List<ModelBase> sections) {
        this.folder = folder;
        this.model = model;
        this.sections = sections;
        this.managedByArtifact = managed().collect(groupingBy(each -> Objects.toString(each.getArtifactId(), "")));
        this.imports =
                managed().filter(entry -> "import".equals(entry.getScope())).toList();
    }

    /** Empty if the file is no pom that Maven could read. */
    public static Optional<PomFile> read(Path file) {
        Path folder = file.getParent();
        if (folder == null || !BuildFiles.isReadable(file)) {
            return Optional.empty();
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(written(folder, new MavenXpp3Reader().read(in, /* strict= */ false)));
        } catch (IOException | XmlPullParserException | RuntimeException broken) {
            // The parser meets some malformed text with an unchecked exception.
            return Optional.empty();
        }
    }

    /** Of its profiles, only those that are active by default count. */
    static PomFile written(Path folder, Model model) {
        Stream<? extends ModelBase> active = model.getProfiles().stream()
                .filter(profile -> profile.getActivation() != null
                        && profile.getActivation().isActiveByDefault());
        return new PomFile(
                folder,
                model,
                Stream.<ModelBase>concat(active, Stream.of(model)).toList());
    }

    /** Its active profiles are already a part of it. */
    static PomFile effective(Path folder, Model model) {
        return new PomFile(folder, model, List.of(model));
    }

    Path folder() {
        return folder;
    }

    public Model model() {
        return model;
    }

    /** The parts of the pom that are in force, the strongest first. */
    List<ModelBase> sections() {
        return sections;
    }

    List<Dependency> imports() {
        return imports;
    }

    private Stream<Dependency> managed() {
        return sections.stream()
                .flatMap(section -> Stream.ofNullable(section.getDependencyManagement()))
                .flatMap(management -> management.getDependencies().stream());
    }

    List<Dependency> managed(String artifact) {
        return managedByArtifact.getOrDefault(artifact, List.of());
    }

    /** The pom files of the modules that it lists, in any profile. */
    public List<Path> modules() {
        return Stream.<ModelBase>concat(Stream.of(model), model.getProfiles().stream())
                .flatMap(section -> section.getModules().stream())
                .flatMap(module -> pomAt(module).stream())
                .toList();
    }

    /** Maven takes a pom's folder for the pom. */
    public Optional<Path> pomAt(String relativePath) {
        return BuildFiles.resolve(folder, relativePath)
                .map(path -> Files.isDirectory(path) ? path.resolve(NAME) : path);
    }
}
