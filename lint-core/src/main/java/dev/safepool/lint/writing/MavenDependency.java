package dev.safepool.lint.writing;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.COORDINATES;
import static dev.safepool.lint.writing.Prerequisite.GROUP;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;

/** Decides how a Maven module gets safe-pool: in the way that its build gets other libraries. */
final class MavenDependency {
    static final String DECLARATION = "the dependency " + COORDINATES;
    static final String INCLUDE = COORDINATES + " in the shade plugin's includes";

    private static final List<String> VISIBLE_TO_MAIN = List.of("compile", "provided", "system");

    private final MavenBuild build;
    private final String version;

    MavenDependency(MavenBuild build, String version) {
        this.build = build;
        this.version = version;
    }

    /** In an order that leaves a valid build after each step. */
    List<Prerequisite> of(WrittenPom module, BuildTool.Compilation compiler) {
        List<Prerequisite> needs = new ArrayList<>(
                declaration(module, compiler.asMain(), compiler.declaredScope(), compiler.managedScope()));
        if (needs.isEmpty() || !compiler.asMain()) {
            return needs;
        }
        for (WrittenPom pom : build.poms()) {
            ShadedJar jar = new ShadedJar(build, pom);
            if (!jar.holds(module)) {
                continue;
            }
            if (jar.leavesLibrariesToItsPom()) {
                needs.addAll(declaration(pom, true, Optional.empty(), Optional.empty()));
            } else {
                needs.add(pom.needs(
                        INCLUDE,
                        text -> PomEditor.includeInShadedJar(text, includes -> jar.mustList(includes, module))));
            }
        }
        return needs;
    }

    private List<Prerequisite> declaration(
            WrittenPom module, boolean forMain, Optional<String> knownScope, Optional<String> knownManagedScope) {
        List<WrittenPom> lineage = build.lineage(module);
        List<Dependency> allManaged = lineage.stream()
                .flatMap(pom -> build.withBoms(pom).stream())
                .flatMap(pom -> pom.managed().stream())
                .toList();
        Optional<String> managed = knownManagedScope.or(
                () -> safePoolIn(allManaged.stream()).map(entry -> Objects.toString(entry.getScope(), "compile")));
        Optional<Dependency> written = safePoolIn(lineage.stream().flatMap(pom -> pom.dependencies().stream()));
        Optional<String> declared = knownScope.or(
                () -> written.map(entry -> Objects.toString(entry.getScope(), managed.orElse("compile"))));
        if (declared.filter(scope -> !forMain || VISIBLE_TO_MAIN.contains(scope))
                .isPresent()) {
            return List.of();
        }

        List<Prerequisite> needs = new ArrayList<>();
        Optional<String> ownVersion = managed.isPresent()
                ? Optional.empty()
                : written.map(Dependency::getVersion).or(() -> placeVersion(module, needs));
        boolean overridesScope = declared.isPresent()
                || managed.filter(scope -> !VISIBLE_TO_MAIN.contains(scope)).isPresent();
        Optional<String> scope =
                forMain ? Optional.of("compile").filter(unused -> overridesScope) : Optional.of("test");
        Set<String> forTests = allManaged.stream()
                .filter(entry -> "test".equals(entry.getScope()))
                .map(Dependency::getArtifactId)
                .collect(toSet());
        needs.add(module.needs(DECLARATION, text -> PomEditor.declare(text, ownVersion, scope, forTests)));
        return needs;
    }

    /** Adds what the version needs, and returns what the module itself must state. */
    private Optional<String> placeVersion(WrittenPom module, List<Prerequisite> needs) {
        Optional<WrittenPom> manager = manager(module);
        Optional<VersionProperty> property = VersionProperty.forLibrariesOf(manager.orElse(module), build);
        property.ifPresent(found -> needs.add(found.definition(version)));
        String stated = property.map(VersionProperty::reference).orElse(version);
        manager.ifPresent(pom ->
                needs.add(pom.needs("the managed version of " + COORDINATES, text -> PomEditor.manage(text, stated))));
        return manager.isPresent() ? Optional.empty() : Optional.of(stated);
    }

    /** The outermost parent that manages libraries, or its BOM if that manages more. */
    private Optional<WrittenPom> manager(WrittenPom module) {
        return build.lineage(module).stream()
                .flatMap(pom -> build.withBoms(pom).stream()
                        .filter(candidate ->
                                candidate.equals(module) ? managesWhatItUses(module) : managedLibraries(candidate) > 0)
                        .max(Comparator.comparingLong(this::managedLibraries))
                        .stream())
                .reduce((inner, outer) -> outer);
    }

    private long managedLibraries(WrittenPom pom) {
        return pom.managed().stream().filter(build::isLibrary).count();
    }

    /** Otherwise the section only pins what other libraries bring. */
    private static boolean managesWhatItUses(WrittenPom pom) {
        Set<String> managed =
                pom.managed().stream().map(Dependency::getManagementKey).collect(toSet());
        return pom.dependencies().stream().map(Dependency::getManagementKey).anyMatch(managed::contains);
    }

    private static Optional<Dependency> safePoolIn(Stream<Dependency> dependencies) {
        return dependencies
                .filter(each -> each.getManagementKey().equals(GROUP + ":" + ARTIFACT + ":jar"))
                .findFirst();
    }
}
