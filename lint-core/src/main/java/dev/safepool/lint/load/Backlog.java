package dev.safepool.lint.load;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.load.Bound.Basis;
import dev.safepool.lint.load.Bound.Measure;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Workload;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Works out the {@link Load} of one pool: its submissions, less what paces them. */
final class Backlog {
    private static final int SUBMISSIONS_SHOWN = 3;
    private static final Measure CALLERS = Measure.of("each caller that waits");
    private static final Measure WORKERS = Measure.of("each worker loop that is started");

    private final Pool pool;
    private final Model model;
    private final Roles roles;
    private final Life life;
    private final Executions executions;
    private final Drivers drivers;
    private final List<Submission> submissions;
    private final Map<Submission, Bound> known = new HashMap<>();
    private boolean isOneAtATime;

    Backlog(Pool pool) {
        this.pool = pool;
        this.model = pool.model();
        this.roles = model.roles();
        this.life = Life.of(pool);
        this.submissions = pool.usage().submissions().all();
        this.executions = new Executions(model, life, this::onlyLeavesSuccessor);
        this.drivers = new Drivers(model, life);
    }

    Load load() {
        if (pool.has(PoolTrait.SERVES_REQUESTS)) {
            return Load.open(pool.site(), "runs each call that the server receives", Map.of());
        } else if (roles.is(Type.named(pool.api().owner()), TypeRole.RECEIVES_MESSAGES)) {
            return Load.open(pool.site(), "gets a task for each message and listener", Map.of());
        } else if (pool.has(PoolTrait.SHARED)) {
            // The pool is there already, so asking for it again does not start the count anew.
            return pool.has(PoolTrait.TAKES_TASK) && Loads.of(model).runsOnce(pool.site())
                    ? new Load(LoadLevel.FIXED, Bound.assumed(1), "gets 1 task from here", Map.of())
                    : driven(new Drivers(model, null).lead(values(), any -> true))
                            .orElseGet(() -> unlimited(pool.site()));
        }
        Optional<Node> unseen = unseenFeeder();
        Bound total = unseen.<Bound>map(Bound.Unknown::new).orElse(Bound.proven(0));
        Node last = pool.site();
        for (int i = 0; i < submissions.size() && total.isFinite(); i++) {
            total = total.plus(tasksOf(submissions.get(i)));
            last = submissions.get(i).frame().outermostCall(submissions.get(i).call());
        }
        if (total.isFinite() && !total.growsWithData() && total.count() < Bound.VAST) {
            return fixed(total);
        }
        Node lostAt = last;
        Load load = driven(drivers.lead(values(), this::isUnbounded))
                .or(() -> unseen.map(place -> place == life.home()
                        ? Load.unknown(place, "has no use in sight", Map.of())
                        : Load.unknown(
                                place, "goes to code that can't be seen", Map.of(place, "it gets out of sight here"))))
                .orElseGet(() -> unlimited(lostAt));
        return total.isFinite() ? new Load(load.level(), total, load.words(), load.evidence()) : load;
    }

    private List<Value> values() {
        return submissions.stream().map(Submission::value).toList();
    }

    private static Optional<Load> driven(Optional<Drivers.Driver> driver) {
        return driver.map(
                found -> Load.open(found.code(), "is fed by " + found.words(), Map.of(found.code(), "fed from here")));
    }

    private static Load unlimited(Node code) {
        return Load.unknown(
                code,
                "is fed by " + Drivers.where(code) + ", which nothing in sight limits",
                Map.of(code, "fed from here"));
    }

    private boolean isUnbounded(Value step) {
        Bound runs = submissions.stream()
                .filter(submission -> submission.value().equals(step))
                .findFirst()
                .map(this::tasksOf)
                .orElseGet(() -> executions.of(step));
        return !runs.isFinite() || runs.growsWithData();
    }

    private Bound tasksOf(Submission submission) {
        return known.computeIfAbsent(submission, key -> {
            Bound count = countOf(submission);
            return count.isFinite() && !count.growsWithData() ? count : paced(submission, count);
        });
    }

    private Bound countOf(Submission submission) {
        Node visit = submission.isByContainer() ? null : executions.visitOfReceivers(submission.call());
        Bound runs = visit != null
                ? executions.of(new Value(visit, submission.frame())).assumed()
                : submission.call() instanceof Expr.MethodRef
                                && submission.frame().call() == null
                        ? executions.ofFunction(submission.value(), life.owner())
                        : executions.of(submission.value());
        return runs.times(executions.trips.ofBatch(submission.value()));
    }

    private Bound paced(Submission submission, Bound count) {
        Pacing pacing = new Pacing(life, executions.trips, submission);
        Optional<Bound> byToken = pacing.byToken();
        if (byToken.isPresent()) {
            isOneAtATime = true;
            return byToken.get();
        }
        Optional<Bound> awaited = pacing.beforeWait();
        if (awaited.isPresent()
                && life.home() == null
                && pool.containerOrigin().isEmpty()
                && !pool.usage().isBean()) {
            isOneAtATime |= awaited.get() instanceof Bound.Constant;
            return asAwaited(count.isFinite() && awaited.get().growsWithData() ? count : awaited.get());
        } else if (awaited.isPresent() && (!awaited.get().growsWithData() || !isDriven(submission))) {
            return asAwaited(awaited.get()).times(Bound.oneFor(CALLERS, Basis.ASSUMED));
        }
        return pacing.isLifelong() && !isDriven(submission) ? Bound.oneFor(WORKERS, Basis.ASSUMED) : count;
    }

    private boolean isDriven(Submission submission) {
        return drivers.lead(List.of(submission.value()), any -> true)
                .filter(driver -> !driver.isData())
                .isPresent();
    }

    private static Bound asAwaited(Bound tasks) {
        return tasks instanceof Bound.Symbolic batch
                ? new Bound.Symbolic(
                        batch.count(),
                        batch.measures().stream().map(Measure::awaited).toList(),
                        batch.basis())
                : tasks;
    }

    /** Whether this call submits to the pool, and its task gives the pool at most one more in each run. */
    private boolean onlyLeavesSuccessor(Node call) {
        if (submissions.stream().noneMatch(own -> own.call() == call && own.kind() != Submission.Kind.PERIODIC)) {
            return false;
        }
        List<Workload.Nested> nested = pool.usage()
                .workload()
                .nearbyNestedIn(pool)
                .filter(pair -> pair.outer().call() == call)
                .all();
        Map<Submission, List<List<Value>>> waysByTask = new HashMap<>();
        for (Workload.Nested pair : nested) {
            List<Value> way = pair.inner().frame().wayTo(pair.inner().call());
            List<List<Value>> earlier = waysByTask.computeIfAbsent(pair.outer(), task -> new ArrayList<>());
            if (way.stream()
                            .anyMatch(
                                    step -> !executions.trips.around(step, null).isAtMost(1)
                                            || (step.node().routine() instanceof Expr.Lambda lambda
                                                    && roles.is(lambda.parent(), ContainerRole.VISITS_ALL)))
                    || earlier.stream().anyMatch(other -> mayBothRun(way, other))) {
                return false;
            }
            earlier.add(way);
        }
        isOneAtATime |= !nested.isEmpty();
        return !nested.isEmpty();
    }

    /** Judged where the two ways part. A handler that tries again does so in place of the call that failed. */
    private boolean mayBothRun(List<Value> one, List<Value> other) {
        for (int depth = 1; depth <= Math.min(one.size(), other.size()); depth++) {
            Node first = one.get(one.size() - depth).node();
            Node second = other.get(other.size() - depth).node();
            if (first != second) {
                ControlFlow flow = model.values().flowOf(first.routine());
                return first.routine() == second.routine()
                        && first.enclosing(Stmt.Catch.class) == second.enclosing(Stmt.Catch.class)
                        && (flow.mayFollow(first, second) || flow.mayFollow(second, first));
            }
        }
        return false;
    }

    /** Where the pool gets out of sight of the search for submissions. */
    private Optional<Node> unseenFeeder() {
        Search<Use> uses = pool.usage().uses().gather(Backlog.class, part -> part.filter(this::hidesSubmissions));
        Variable home = life.home();
        boolean isForOthers = submissions.isEmpty()
                && borrowers().isEmpty()
                && home != null
                && !home.modifiers().isPrivate();
        return uses.first()
                .map(Use::node)
                .or(this::callOfSubclass)
                .or(() -> Optional.ofNullable(isForOthers ? home : null));
    }

    private boolean hidesSubmissions(Use use) {
        Node node = use.node();
        return switch (use.kind()) {
            case ESCAPED -> true;
            case RETURNED, HANDED_OUT ->
                (node instanceof Method method && roles.isAnnotated(method, AnnotationRole.BEAN))
                        ? model.values().injectionPoints().of(method).isEmpty()
                        : use.kind() == Use.Kind.HANDED_OUT;
            case PASSED ->
                !roles.fits(node, TaskRole.STARTS_STAGE)
                        && !roles.isAny(
                                node,
                                PoolRole.RUNS_EVENT_LOOPS,
                                PoolRole.SUBMITS_FEW,
                                PoolRole.SUBMITS_NOTHING,
                                PoolRole.WRAPS,
                                EffectRole.LOGS,
                                ContainerRole.STANDS_FOR_ARGUMENT,
                                PoolRole.SHUTS_DOWN_ARGUMENT,
                                PoolRole.STOPS_ARGUMENT_AT_EXIT);
            default -> false;
        };
    }

    /** A subclass's own method may submit to itself. */
    private Optional<Node> callOfSubclass() {
        return pool.subclass() == null
                ? Optional.empty()
                : pool.usage()
                        .uses()
                        .ofKind(Use.Kind.CALLED)
                        .first(use -> Submission.at(model, use.value()) == null
                                && model.calls()
                                        .from(model.calls().runs((Expr.Invocation) use.node(), use.frame()))
                                        .nearby()
                                        .any(step -> Submission.at(model, step) != null))
                        .map(Use::node);
    }

    /** The libraries that are known to give it only so much. */
    private List<Use> borrowers() {
        return pool.usage()
                .uses()
                .ofKind(Use.Kind.PASSED)
                .filter(use -> roles.isAny(use.node(), PoolRole.RUNS_EVENT_LOOPS, PoolRole.SUBMITS_FEW))
                .all();
    }

    private Load fixed(Bound tasks) {
        Map<Node, String> evidence = new LinkedHashMap<>();
        for (Use borrower : borrowers()) {
            boolean loops = roles.is(borrower.node(), PoolRole.RUNS_EVENT_LOOPS);
            String each = loops
                    ? "each event loop"
                    : "each thing that `" + borrower.node().name() + "` serves";
            String words = loops
                    ? "gets one task for each event loop"
                    : "gets the few tasks of `" + borrower.node().name() + "`";
            evidence.put(borrower.node(), loops ? "the event loops take their threads here" : "lent here");
            return new Load(
                    LoadLevel.FIXED, tasks.plus(Bound.oneFor(Measure.of(each), Basis.ASSUMED)), words, evidence);
        }
        submissions.stream()
                .filter(submission -> !tasksOf(submission).isAtMost(0))
                .limit(SUBMISSIONS_SHOWN)
                .forEach(submission -> evidence.put(submission.call(), "submitted here"));
        String number = tasks.isAtMost(0) ? "no task" : tasks.count() == 1 ? "1 task" : tasks.count() + " tasks";
        String when = tasks instanceof Bound.Symbolic
                ? tasks.measures().stream()
                        .map(Measure::each)
                        .distinct()
                        .collect(Collectors.joining(" and ", " for ", ""))
                : isOneAtATime ? " at a time" : life.home() == null || tasks.isAtMost(0) ? "" : " in all";
        return new Load(LoadLevel.FIXED, tasks, "gets " + number + when, evidence);
    }
}
