package dev.safepool.lint.model;

import dev.safepool.lint.flow.CallerTree;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The submissions that some pools get. Pools that are only used through one field, as in a registry, share one. */
public final class Workload {
    /** A submission that a task of the same pool makes. */
    public record Nested(Submission outer, Submission inner) {}

    private final Model model;
    private final Search<Submission> submissions;
    private final Map<Submission.Kind, Search<Submission>> byKind = new EnumMap<>(Submission.Kind.class);
    private @Nullable Boolean isForAll;

    private @Nullable Map<Node, List<Submission>> byRoutine;
    private @Nullable List<Load> openLoad;
    private @Nullable Search<Nested> nested;
    private @Nullable Search<Nested> nestedAndAwaited;

    Workload(Model model, Search<Submission> submissions) {
        this.model = model;
        this.submissions = submissions;
    }

    Search<Submission> submissionsTo(Pool pool) {
        if (isForAll == null) {
            isForAll = Search.answer(() -> submissions.soFar().stream().allMatch(Submission::mayGoToAnyPool))
                    .soFar()
                    .contains(true);
        }
        return isForAll ? submissions : submissions.filter(submission -> submission.mayGoTo(pool));
    }

    public Search<Submission> ofKind(Submission.Kind kind, Pool pool) {
        return byKind.computeIfAbsent(kind, key -> submissions.filter(submission -> submission.kind() == kind))
                .filter(submission -> submission.mayGoTo(pool));
    }

    /** Those whose task is this method or lambda. */
    List<Submission> running(Node routine) {
        if (byRoutine == null) {
            Map<Node, List<Submission>> index = new HashMap<>();
            submissions.forEach(submission -> submission
                    .task()
                    .runs()
                    .forEach(run -> index.computeIfAbsent(run.routine(), key -> new ArrayList<>())
                            .add(submission)));
            byRoutine = index;
        }
        return byRoutine.getOrDefault(routine, List.of());
    }

    /** Empty unless something shows that it is open. */
    Optional<Load> openLoad() {
        if (openLoad == null) {
            openLoad = new FeederSearch(model).find(this).stream().toList();
        }
        return openLoad.stream().findFirst();
    }

    /** The submissions, and the calls that are sure to lead to them on the same thread. */
    CallerTree sureLeadUp() {
        return model.calls().surelyTo(submissions.map(Submission::value).all());
    }

    /** The submissions, and the calls that lead to them in their own files and in the files that call into those. */
    public CallerTree nearbyLeadUp() {
        return model.leadUps.answer(
                this,
                key -> model.calls().nearbyTo(submissions.map(Submission::value).all()));
    }

    /** The submissions to the pool that its own tasks make by way of the {@link #nearbyLeadUp}. */
    public Search<Nested> nearbyNestedIn(Pool pool) {
        if (nested == null) {
            nested = reachedFromTasks(submissions.all(), this::nearbyLeadUp);
        }
        return within(pool, nested);
    }

    /** The submissions to the pool that its own tasks make by any way, and that something may wait for. */
    public Search<Nested> awaitedNestedIn(Pool pool) {
        if (nestedAndAwaited == null) {
            List<Submission> awaited =
                    submissions.filter(Submission::mayBeAwaited).all();
            CallerTree leadingThere =
                    model.calls().to(awaited.stream().map(Submission::value).toList());
            nestedAndAwaited = reachedFromTasks(awaited, () -> leadingThere);
        }
        return within(pool, nestedAndAwaited);
    }

    private Search<Nested> reachedFromTasks(List<Submission> inner, Supplier<CallerTree> leadingThere) {
        Map<Node, Submission> calls = new HashMap<>();
        inner.forEach(submission -> calls.put(submission.call(), submission));
        return calls.isEmpty()
                ? Search.complete(List.of())
                : submissions.flatMap(outer -> outer.task()
                        .stepsTowards(leadingThere)
                        .filter(step -> calls.containsKey(step.node()))
                        .map(step -> new Nested(
                                outer,
                                Objects.requireNonNull(calls.get(step.node())).in(step.frame()))));
    }

    private static Search<Nested> within(Pool pool, Search<Nested> pairs) {
        return pairs.filter(pair -> pair.outer.mayGoTo(pool) && pair.inner.mayGoTo(pool));
    }
}
