package dev.safepool.lint.writing;

import dev.safepool.lint.discovery.MavenModules;
import dev.safepool.lint.discovery.Pom;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;

/** The poms that one module is built with. Only these are ever edited. */
final class MavenBuild {
    private final MavenModules modules;
    private final Set<Pom> poms;

    /** The top pom and the module's own, with their modules, and with their parents under the top folder. */
    MavenBuild(MavenModules modules, Path top, Pom module) {
        this.modules = modules;
        this.poms = closure(
                Stream.concat(modules.at(top.resolve("pom.xml")).stream(), Stream.of(module)),
                pom -> Stream.concat(
                        pom.file().modules().stream().flatMap(path -> modules.at(path).stream()),
                        modules.parentAtItsPath(pom).stream()
                                .filter(parent -> parent.file().path().startsWith(top))));
    }

    Set<Pom> poms() {
        return poms;
    }

    /** The pom, then its parents. */
    List<Pom> lineage(Pom pom) {
        return modules.lineageOf(pom).stream().takeWhile(poms::contains).toList();
    }

    /** The pom, then the build's own BOMs that it imports. */
    List<Pom> withBoms(Pom pom) {
        return modules.withItsBoms(pom).stream().filter(poms::contains).toList();
    }

    boolean dependsOn(Pom user, Pom used) {
        return closure(
                        Stream.of(user),
                        pom -> lineage(pom).stream()
                                .flatMap(each -> each.file().model().getDependencies().stream())
                                .filter(dependency ->
                                        !pom.value(dependency.getScope()).equals("test"))
                                .flatMap(dependency -> modules.moduleFor(dependency, pom, poms).stream()))
                .contains(used);
    }

    /** Whether one of the pom's dependencies is a library from outside the build. */
    boolean isLibrary(Dependency dependency, Pom user) {
        return !"import".equals(dependency.getScope())
                && modules.moduleFor(dependency, user, poms).isEmpty();
    }

    private static Set<Pom> closure(Stream<Pom> start, Function<Pom, Stream<Pom>> next) {
        Set<Pom> found = new LinkedHashSet<>();
        Deque<Pom> pending = new ArrayDeque<>(start.toList());
        while (!pending.isEmpty()) {
            Pom pom = pending.remove();
            if (found.add(pom)) {
                next.apply(pom).forEach(pending::add);
            }
        }
        return found;
    }
}
