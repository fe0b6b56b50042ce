package dev.safepool.lint.writing;

import static java.util.stream.Collectors.toSet;

import dev.safepool.lint.discovery.Pom;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;

/**
 * The property that holds safe-pool's version, in a build that keeps its libraries' versions in properties.
 *
 * @param home the pom that defines most of them
 * @param peers their names
 */
record VersionProperty(Pom home, String name, Set<String> peers) {
    private record Style(String pattern, String name) {}

    /** Where styles are equally common, the first wins. */
    private static final List<Style> STYLES = List.of(
            new Style(".+\\.version", "safe-pool.version"),
            new Style(".+_version", "safe_pool_version"),
            new Style(".+-version", "safe-pool-version"),
            new Style(".+Version", "safePoolVersion"),
            new Style("version\\..+", "version.safe-pool"),
            new Style(".+_VERSION", "SAFE_POOL_VERSION"));

    /** The pom is the one that will state the version. */
    static Optional<VersionProperty> forLibrariesOf(Pom user, MavenBuild build) {
        Set<String> used = build.poms().stream()
                .flatMap(pom -> Stream.concat(
                                pom.file().model().getDependencies().stream(),
                                pom.file().managedDependencies().stream())
                        .filter(dependency ->
                                build.isLibrary(dependency, pom) || "import".equals(dependency.getScope())))
                .map(Dependency::getVersion)
                .filter(version -> version != null && version.matches("\\$\\{[^}]+}"))
                .map(version -> version.substring(2, version.length() - 1))
                .filter(name -> !name.equals("revision"))
                .collect(toSet());
        return build.lineage(user).stream()
                .map(pom -> in(pom, used))
                .filter(property -> !property.peers().isEmpty())
                .max(Comparator.comparingInt(property -> property.peers().size()));
    }

    private static VersionProperty in(Pom pom, Set<String> used) {
        Set<String> peers = pom.file().model().getProperties().stringPropertyNames().stream()
                .filter(used::contains)
                .collect(toSet());
        Style style = STYLES.stream()
                .max(Comparator.comparingLong(each -> peers.stream()
                        .filter(name -> name.matches(each.pattern()))
                        .count()))
                .orElseThrow();
        return new VersionProperty(pom, style.name(), peers);
    }

    String reference() {
        return "${" + name + "}";
    }

    Prerequisite definition(String version) {
        return Prerequisite.inPom(home, "the property " + name, text -> PomEditor.define(text, name, version, peers));
    }
}
