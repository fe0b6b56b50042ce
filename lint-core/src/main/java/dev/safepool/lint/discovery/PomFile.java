package dev.safepool.lint.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.codehaus.plexus.util.xml.pull.XmlPullParserException;

/** One pom, without what it inherits, and with its properties not yet filled in. */
public final class PomFile {
    static final String NAME = "pom.xml";

    /** Model 4.1.0 has these in place of modules, and the reader knows only the older word. */
    private static final Pattern SUBPROJECT = Pattern.compile("(?<=<|</)subproject(?=s?\\s*>)");

    private final Path path;
    private final BuildFiles files;
    private final Model model;
    private final List<ModelBase> sections;
    private final Map<String, List<Dependency>> managedByArtifact;
    private final List<Dependency> imports;

    /** Of its profiles, only those that are active by default count. */
    private PomFile(Path path, Model model, BuildFiles files) {
        this.path = path;
        this.model = model;
        this.files = files;
        Stream<? extends ModelBase> active = model.getProfiles().stream()
                .filter(profile -> profile.getActivation() != null
                        && profile.getActivation().isActiveByDefault());
        this.sections = Stream.<ModelBase>concat(active, Stream.of(model)).toList();
        this.managedByArtifact = managed().collect(groupingBy(each -> Objects.toString(each.getArtifactId(), "")));
        this.imports =
                managed().filter(entry -> "import".equals(entry.getScope())).toList();
    }

    /** Empty if the file is no pom that Maven could read. */
    static Optional<PomFile> read(Path file, BuildFiles files) {
        return files.read(file).flatMap(PomFile::parse).map(model -> new PomFile(file, model, files));
    }

    private static Optional<Model> parse(byte[] xml) {
        byte[] known = SUBPROJECT
                .matcher(new String(xml, ISO_8859_1))
                .replaceAll("module")
                .getBytes(ISO_8859_1);
        try {
            return Optional.of(new MavenXpp3Reader().read(new ByteArrayInputStream(known), /* strict= */ false));
        } catch (IOException | XmlPullParserException | RuntimeException broken) {
            // The parser meets some malformed text with an unchecked exception.
            return Optional.empty();
        }
    }

    public Path path() {
        return path;
    }

    public Path folder() {
        return Objects.requireNonNull(path.getParent());
    }

    public boolean isAggregator() {
        return model.getPackaging().equals("pom");
    }

    /** Those outside its profiles. */
    public List<Dependency> managedDependencies() {
        return model.getDependencyManagement() == null
                ? List.of()
                : model.getDependencyManagement().getDependencies();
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
        List<String> listed = Stream.<ModelBase>concat(Stream.of(model), model.getProfiles().stream())
                .flatMap(section -> section.getModules().stream())
                .toList();
        // Since model 4.1.0, an aggregator that lists none has each one that lies in a folder of its own.
        boolean finds = listed.isEmpty() && isAggregator() && !"4.0.0".equals(model.getModelVersion());
        Stream<String> names = finds
                ? Stream.ofNullable(folder().toFile().list())
                        .flatMap(Arrays::stream)
                        .filter(name -> files.exists(folder().resolve(name).resolve(NAME)))
                        .sorted()
                : listed.stream();
        return names.flatMap(module -> pomAt(module).stream()).toList();
    }

    /** Maven takes a pom's folder for the pom. */
    Optional<Path> pomAt(String relativePath) {
        return BuildValues.resolve(folder(), relativePath)
                .map(place -> files.exists(place) ? place : place.resolve(NAME));
    }
}
