package dev.safepool.lint.plugin;

import dev.safepool.lint.launch.CompiledSources;
import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Reply;
import dev.safepool.lint.launch.Requirement;
import dev.safepool.lint.writing.BuildTool;
import dev.safepool.lint.writing.Prerequisite;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Tells a fix what the build tool says of each module, remote parents and BOMs included. */
record DescribedCompilers(List<DescribedModule> modules, BiConsumer<Reply, String> replies) implements BuildTool {
    /** An aggregator may inherit or declare a root, but compiles nothing. */
    @Override
    public List<Compilation> compilersOf(Path source) {
        List<DescribedModule> holders =
                modules.stream().filter(module -> module.compiles(source)).toList();
        List<DescribedModule> real = holders.stream()
                .filter(module -> !module.description().aggregator)
                .toList();
        return (real.isEmpty() ? holders : real)
                .stream().map(module -> compilation(module, source)).toList();
    }

    private static Compilation compilation(DescribedModule module, Path source) {
        ModuleDescription described = module.description();
        CompiledSources sources = module.sourcesWith(source).findFirst().orElseThrow();
        return new Compilation(
                Path.of(described.buildFile),
                sources.configuration,
                !sources.test,
                sources.test ? List.of() : sources.roots.stream().map(Path::of).toList(),
                usesOfSafePool(described.requirements),
                usesOfSafePool(described.managed));
    }

    private static Optional<Set<Requirement.Use>> usesOfSafePool(List<Requirement> requirements) {
        return requirements.stream()
                .filter(each -> each.group.equals(Prerequisite.GROUP) && each.artifact.equals(Prerequisite.ARTIFACT))
                .findFirst()
                .map(each -> each.uses);
    }

    @Override
    public void dependencyAdded(Path pom) {
        replies.accept(Reply.DEPENDENCY_ADDED, pom.toString());
    }

    @Override
    public void includeAdded() {
        replies.accept(Reply.PACKAGING_CHANGED, "");
    }
}
