package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.flow.Injection;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.model.Container;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Spring as the container of a project's pools. For a project that does not use Spring, it reads and does nothing. */
public final class Spring implements Container {
    private final Project project;
    private final Model model;
    private final ConfigFiles files;
    private final List<BuildModule> modules;
    private final Map<Pool, List<Setup>> setups = new HashMap<>();
    private @Nullable SpringProject parts;
    private @Nullable ExecutorRouting assignments;

    public Spring(Project project, Model model, ConfigFiles files) {
        this.project = project;
        this.model = model;
        this.files = files;
        Set<BuildModule> naming = project.filesWith(Mention.ANY, "springframework").stream()
                .map(file -> file.source().module())
                .collect(Collectors.toSet());
        this.modules = project.files().stream()
                .map(file -> file.source().module())
                .distinct()
                .filter(module -> naming.contains(module)
                        || module.libraries().stream()
                                .anyMatch(library -> library.group().startsWith("org.springframework")))
                .toList();
    }

    private SpringProject parts() {
        if (parts == null) {
            parts = new SpringProject(project, model, modules, files);
        }
        return parts;
    }

    private ExecutorRouting assignments() {
        if (assignments == null) {
            assignments = new ExecutorRouting(parts());
        }
        return assignments;
    }

    @Override
    public List<Pool> pools() {
        return modules.isEmpty()
                ? List.of()
                : Stream.concat(parts().declared.keySet().stream(), assignments().drafts.keySet().stream())
                        .toList();
    }

    @Override
    public Search<Submission> submissionsTo(Pool pool) {
        return modules.isEmpty() ? Search.complete(List.of()) : assignments().submissionsTo(pool);
    }

    @Override
    public List<Setup> setupsOf(Pool pool) {
        return modules.isEmpty() ? List.of() : setups.computeIfAbsent(pool, key -> merged(draftsOf(pool)));
    }

    private List<SetupDraft> draftsOf(Pool pool) {
        SpringProject spring = parts();
        if (pool.containerOrigin().isPresent()) {
            return spring.declared.getOrDefault(pool, assignments().drafts.getOrDefault(pool, List.of()));
        }
        Method maker = pool.site().enclosing(Method.class);
        return !modules.contains(pool.site().unit().source.file().module()) || !spring.isConfigurable(pool)
                ? List.of()
                : spring.profilesAround(pool.site())
                        .filter(profile -> maker == null || spring.beans.isActive(maker, profile))
                        .map(profile -> spring.draft(pool, profile))
                        .toList();
    }

    /** The profiles that give a pool the same values share one setup. */
    private List<Setup> merged(List<SetupDraft> drafts) {
        Map<List<Object>, List<SetupDraft>> alike = new LinkedHashMap<>();
        for (SetupDraft draft : drafts) {
            List<Object> outcome = List.of(draft.profile.application, draft.toSetup(Injection.NONE, List.of()));
            alike.computeIfAbsent(outcome, key -> new ArrayList<>()).add(draft);
        }
        return alike.values().stream()
                .map(group -> {
                    Profile first = group.get(0).profile;
                    boolean always =
                            group.size() == parts().profiles(first.application).size();
                    List<String> names = always
                            ? List.of()
                            : group.stream().map(draft -> draft.profile.name).toList();
                    return group.get(0).toSetup(parts().injections.in(first, source -> {}), names);
                })
                .toList();
    }

    /** The method that makes the pool a bean which Spring is told not to stop. It stops its own executors all the same. */
    public Optional<Method> beanWithoutDestroyMethod(Pool pool) {
        Method bean =
                modules.isEmpty() || pool.kind().isSpring() || !pool.usage().isBean()
                        ? null
                        : pool.holder().enclosing(Method.class);
        return Optional.ofNullable(bean)
                .filter(method -> parts().annotations
                        .allOn(method, SpringAnnotation.BEAN)
                        .anyMatch(annotation ->
                                annotation.annotation().values("destroyMethod").equals(List.of(""))));
    }

    /** The calls of {@code @Async} methods that return a future, where the proxy is seen to be there. */
    public List<Submission> asyncCalls() {
        return modules.isEmpty() ? List.of() : assignments().asyncCalls();
    }

    public List<AsyncMisuse> asyncMisuses() {
        return modules.isEmpty() ? List.of() : new AsyncReview(parts()).misuses();
    }

    public List<SharedThread> sharedThreads() {
        return modules.isEmpty() ? List.of() : assignments().sharedThreads;
    }

    /** Whether the code makes it in a way that has none of the setters which an edit would call. */
    public boolean lacksSetters(Pool pool) {
        return pool.kind().isSpring()
                && !List.of(SpringTypes.POOL, SpringTypes.SIMPLE, SpringTypes.SCHEDULER)
                        .contains(pool.api().owner());
    }

    /** Whether properties, which a deployment can give too, have a say in the pool. */
    public boolean canBeOverridden(Pool pool) {
        return assignments()
                .builtIn(pool.declared())
                .map(builtIn -> builtIn == BuiltIn.BOOT_EXECUTOR)
                .orElseGet(() -> pool.containerOrigin().isEmpty()
                        || pool.setup().grounds().sources().stream()
                                .anyMatch(source ->
                                        !source.unit().source.file().name().endsWith(".xml")));
    }

    /**
     * How to bound a pool that Spring makes or configures.
     *
     * @param place where the finding stands
     */
    public Suggestion bound(Pool pool, Node place, FixBounds limits) {
        return new BoundAdvice(pool, assignments().builtIn(pool.declared()), limits).at(place, files);
    }
}
