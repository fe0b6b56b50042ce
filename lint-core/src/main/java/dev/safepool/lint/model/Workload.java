package dev.safepool.lint.model;

import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Node;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** The submissions, and the calls that lead to them in their own files and in the files that call into those. */
    public Walk nearbyLeadUp() {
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
            Walk leadingThere =
                    model.calls().to(awaited.stream().map(Submission::value).toList());
            nestedAndAwaited = reachedFromTasks(awaited, () -> leadingThere);
        }
        return within(pool, nestedAndAwaited);
    }

    private Search<Nested> reachedFromTasks(List<Submission> inner, Supplier<Walk> leadingThere) {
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
