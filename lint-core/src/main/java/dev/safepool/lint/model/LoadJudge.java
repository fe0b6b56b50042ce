package dev.safepool.lint.model;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Works out the {@link Load} of one pool. */
final class LoadJudge {
    private static final int SUBMISSIONS_SHOWN = 3;

    private final Pool pool;
    private final Model model;
    private final Roles roles;

    private LoadJudge(Pool pool) {
        this.pool = pool;
        this.model = pool.model;
        this.roles = model.roles();
    }

    static Load of(Pool pool) {
        Search<Load> load = Search.answer(new LoadJudge(pool)::judge);
        return load.cut().isPresent()
                ? Load.unknown("may be fed by code that the search did not reach")
                : load.all().get(0);
    }

    /** The pool is there already, so asking for it again does not start the count anew. */
    private Load judgeShared() {
        if (pool.has(PoolTrait.SERVES_REQUESTS)) {
            return new Load(LoadLevel.OPEN, "runs each call that the server receives", Map.of());
        } else if (pool.has(PoolTrait.TAKES_TASK) && model.lifetimes().runsOnce(pool.site())) {
            return new Load(LoadLevel.FIXED, "gets 1 task from here", Map.of());
        }
        return pool.usage()
                .workload()
                .openLoad()
                .orElseGet(() -> Load.unknown("is fed by code that may run any number of times"));
    }

    private Load judge() {
        if (pool.has(PoolTrait.SHARED)) {
            return judgeShared();
        }
        if (roles.is(Type.named(pool.api().owner()), TypeRole.RECEIVES_MESSAGES)) {
            return new Load(LoadLevel.OPEN, "gets a task for each message and listener", Map.of());
        }
        PoolUsage usage = pool.usage();
        Search<Submission> submissions = usage.submissions();
        Optional<Node> unseenFeeder = usage.uses()
                .gather(LoadJudge.class, uses -> uses.filter(this::hidesSubmissions))
                .first()
                .map(Use::node)
                .or(this::callOfSubclass);
        Optional<Use> eventLoops =
                usage.uses().ofKind(Use.Kind.PASSED).first(use -> roles.is(use.node(), PoolRole.RUNS_EVENT_LOOPS));
        if (unseenFeeder.isEmpty() && (eventLoops.isPresent() || !submissions.isEmpty())) {
            Count tasks = new TaskCounter(pool).tasks();
            if (!tasks.isMany()) {
                return eventLoops.map(LoadJudge::ofEventLoops).orElseGet(() -> fixed(tasks, submissions.all()));
            }
        }
        return usage.workload()
                .openLoad()
                .orElseGet(() -> unseenFeeder
                        .map(place -> new Load(
                                LoadLevel.UNKNOWN,
                                "goes to code that can't be seen",
                                Map.of(place, "it gets out of sight here")))
                        .orElseGet(() -> Load.unknown(
                                submissions.isEmpty()
                                        ? "has no use in sight"
                                        : "is fed by code that may run any number of times")));
    }

    private boolean hidesSubmissions(Use use) {
        Node node = use.node();
        return switch (use.kind()) {
            case ESCAPED, HANDED_OUT -> true;
            case RETURNED -> node instanceof Method method && roles.isAnnotated(method, AnnotationRole.BEAN);
            case PASSED ->
                !roles.fits(node, TaskRole.STARTS_STAGE)
                        && !roles.isAny(
                                node,
                                PoolRole.RUNS_EVENT_LOOPS,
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

    private static Load ofEventLoops(Use taker) {
        return new Load(
                LoadLevel.FIXED,
                "gets one task for each event loop",
                Map.of(taker.node(), "the event loops take their threads here"));
    }

    private Load fixed(Count tasks, List<Submission> submissions) {
        Map<Node, String> evidence = new LinkedHashMap<>();
        submissions.stream()
                .limit(SUBMISSIONS_SHOWN)
                .forEach(submission -> evidence.put(submission.call(), "submitted here"));
        String number = tasks.times() == 1 ? "1 task" : tasks.times() + " tasks";
        String when = tasks.forEachThread()
                ? " for each of its threads"
                : tasks.isSuccession() ? " at a time" : pool.usage().keptIn().isEmpty() ? "" : ", at start-up";
        return new Load(
                LoadLevel.FIXED,
                "gets " + number + when,
                evidence,
                tasks.forEachThread() ? OptionalInt.empty() : OptionalInt.of(tasks.times()));
    }
}
