package dev.safepool.lint.writing;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.COORDINATES;
import static dev.safepool.lint.writing.Prerequisite.GROUP;
import static java.util.stream.Collectors.toSet;

import dev.safepool.lint.discovery.Pom;
import dev.safepool.lint.launch.Requirement;
import dev.safepool.lint.launch.Requirement.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;

/** Decides how a Maven module gets safe-pool: in the way that its build gets other libraries. */
final class MavenDependency {
    static final String DECLARATION = "the dependency " + COORDINATES;
    static final String INCLUDE = COORDINATES + " in the shade plugin's includes";

    private final MavenBuild build;
    private final String version;

    MavenDependency(MavenBuild build, String version) {
        this.build = build;
        this.version = version;
    }

    /** In an order that leaves a valid build after each step. */
    List<Prerequisite> of(Pom module, BuildTool.Compilation compiler) {
        List<Prerequisite> needs = new ArrayList<>(declaration(module, compiler));
        if (needs.isEmpty() || !compiler.asMain()) {
            return needs;
        }
        for (Pom pom : build.poms()) {
            ShadedJar jar = new ShadedJar(build, pom);
            if (!jar.holds(module)) {
                continue;
            }
            if (jar.leavesLibrariesToItsPom()) {
                needs.addAll(
                        declaration(pom, BuildTool.Compilation.by(pom.file().path(), "", true)));
            } else {
                needs.add(Prerequisite.inPom(
                        pom,
                        INCLUDE,
                        text -> PomEditor.includeInShadedJar(text, includes -> jar.mustList(includes, module))));
            }
        }
        return needs;
    }

    private List<Prerequisite> declaration(Pom module, BuildTool.Compilation compiler) {
        List<Pom> lineage = build.lineage(module);
        List<Dependency> allManaged = lineage.stream()
                .flatMap(pom -> build.withBoms(pom).stream())
                .flatMap(pom -> pom.file().managedDependencies().stream())
                .toList();
        Optional<Set<Use>> managed =
                compiler.managed().or(() -> safePoolIn(allManaged.stream()).map(entry -> usesOf(entry, module)));
        Optional<Dependency> written =
                safePoolIn(lineage.stream().flatMap(pom -> pom.file().model().getDependencies().stream()));
        Optional<Set<Use>> declared = compiler.declared()
                .or(() -> written.map(entry ->
                        entry.getScope() == null ? managed.orElse(usesOf(entry, module)) : usesOf(entry, module)));
        if (declared.filter(compiler::isServedBy).isPresent()) {
            return List.of();
        }

        List<Prerequisite> needs = new ArrayList<>();
        Optional<String> ownVersion = managed.isPresent()
                ? Optional.empty()
                : written.map(Dependency::getVersion).or(() -> placeVersion(module, needs));
        boolean overridesScope = declared.isPresent()
                || managed.filter(uses -> !uses.contains(Use.COMPILE)).isPresent();
        Optional<String> scope =
                compiler.asMain() ? Optional.of("compile").filter(unused -> overridesScope) : Optional.of("test");
        Set<String> forTests = allManaged.stream()
                .filter(entry -> "test".equals(entry.getScope()))
                .map(Dependency::getArtifactId)
                .collect(toSet());
        needs.add(
                Prerequisite.inPom(module, DECLARATION, text -> PomEditor.declare(text, ownVersion, scope, forTests)));
        return needs;
    }

    /** Adds what the version needs, and returns what the module itself must state. */
    private Optional<String> placeVersion(Pom module, List<Prerequisite> needs) {
        Optional<Pom> manager = manager(module);
        Optional<VersionProperty> property = VersionProperty.forLibrariesOf(manager.orElse(module), build);
        property.ifPresent(found -> needs.add(found.definition(version)));
        String stated = property.map(VersionProperty::reference).orElse(version);
        manager.ifPresent(pom -> needs.add(Prerequisite.inPom(
                pom, "the managed version of " + COORDINATES, text -> PomEditor.manage(text, stated))));
        return manager.isPresent() ? Optional.empty() : Optional.of(stated);
    }

    /** The outermost parent that manages libraries, or its BOM if that manages more. */
    private Optional<Pom> manager(Pom module) {
        return build.lineage(module).stream()
                .flatMap(pom -> build.withBoms(pom).stream()
                        .filter(candidate ->
                                candidate.equals(module) ? managesWhatItUses(module) : managedLibraries(candidate) > 0)
                        .max(Comparator.comparingLong(this::managedLibraries))
                        .stream())
                .reduce((inner, outer) -> outer);
    }

    private long managedLibraries(Pom pom) {
        return pom.file().managedDependencies().stream()
                .filter(dependency -> build.isLibrary(dependency, pom))
                .count();
    }

    /** Otherwise the section only pins what other libraries bring. */
    private static boolean managesWhatItUses(Pom pom) {
        Set<String> managed = pom.file().managedDependencies().stream()
                .map(Dependency::getManagementKey)
                .collect(toSet());
        return pom.file().model().getDependencies().stream()
                .map(Dependency::getManagementKey)
                .anyMatch(managed::contains);
    }

    private static Set<Use> usesOf(Dependency dependency, Pom module) {
        return Requirement.usesOfScope(module.value(dependency.getScope()), dependency.isOptional());
    }

    private static Optional<Dependency> safePoolIn(Stream<Dependency> dependencies) {
        return dependencies
                .filter(each -> each.getManagementKey().equals(GROUP + ":" + ARTIFACT + ":jar"))
                .findFirst();
    }
}
