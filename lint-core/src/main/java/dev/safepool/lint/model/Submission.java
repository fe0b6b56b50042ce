package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A call that gives an executor a task. */
public final class Submission {
    public enum Kind {
        EXECUTE(TaskRole.EXECUTES),
        SUBMIT(TaskRole.SUBMITS),
        /** {@code invokeAll} or {@code invokeAny}. */
        BATCH(TaskRole.SUBMITS_BATCH),
        DELAYED(TaskRole.SCHEDULES_ONCE),
        PERIODIC(TaskRole.SCHEDULES_PERIODIC),
        /** A stage of a {@code CompletableFuture}. */
        STAGE(TaskRole.STARTS_STAGE);

        private final TaskRole role;

        Kind(TaskRole role) {
            this.role = role;
        }
    }

    /** A call that waits for a task, or that only limits such a wait. */
    public record Wait(Expr.Invocation call, Frame frame, boolean timed, boolean onlyLimits) {}

    private final Model model;
    private final Kind kind;
    private final Expr.Invocation call;
    private final Frame frame;
    private boolean isByContainer;
    private @Nullable Task task;
    private @Nullable List<Value> executors;

    private Submission(Model model, Kind kind, Expr.Invocation call, Frame frame) {
        this.model = model;
        this.kind = kind;
        this.call = call;
        this.frame = frame;
    }

    /** Judges by the method's signature, so the caller must know that the call involves an executor. */
    public static @Nullable Submission at(Model model, Value code) {
        for (Kind kind : Kind.values()) {
            if (code.node() instanceof Expr.Invocation call && model.roles().fits(call, kind.role)) {
                return new Submission(model, kind, call, code.frame());
            }
        }
        return null;
    }

    /** A call that a framework turns into a task, which runs the method or, without one, code that is not seen. */
    public static Submission byContainer(Model model, Kind kind, Expr.Invocation call, @Nullable Method method) {
        Submission submission = new Submission(model, kind, call, Frame.NONE);
        submission.isByContainer = true;
        submission.task = Task.running(
                model,
                method == null
                        ? List.of()
                        : List.of(call instanceof Expr.Call ? Frame.NONE.enter(call, method) : Frame.of(method)));
        return submission;
    }

    /** The same call, as one run of the code around it makes it. */
    Submission in(Frame run) {
        Submission made = new Submission(model, kind, call, run);
        made.isByContainer = isByContainer;
        made.task = isByContainer ? task : null;
        return made;
    }

    /** Whether a framework has made a task of a plain call, which may come at any rate. */
    public boolean isHandedOverByProxy() {
        return isByContainer && kind != Kind.PERIODIC;
    }

    public boolean isByContainer() {
        return isByContainer;
    }

    /** For one that was judged by its signature: false if the receiver is seen to be no executor. */
    boolean mayBeToExecutor() {
        return model.roles().mayBe(call, kind.role) || model.roles().is(call, TaskRole.SUBMITS_FOR_LATER);
    }

    public Kind kind() {
        return kind;
    }

    public Expr.Invocation call() {
        return call;
    }

    public Frame frame() {
        return frame;
    }

    public Value value() {
        return new Value(call, frame);
    }

    /** Null for a stage that names no executor. */
    public @Nullable Value executor() {
        Expr executor = kind != Kind.STAGE
                ? call.target()
                : call.arguments.size() > taskPosition() + 1 ? call.arguments.get(taskPosition() + 1) : null;
        return executor == null || isByContainer ? null : new Value(executor, frame);
    }

    private int taskPosition() {
        return model.roles().fits(call, TaskRole.JOINS_STAGES) ? 1 : 0;
    }

    /** A helper that several pools pass through submits to only one of them at a time. */
    public boolean mayGoTo(Pool pool) {
        return mayGoToAnyPool() || executors().stream().anyMatch(pool::mayBe);
    }

    boolean mayGoToAnyPool() {
        return executors().isEmpty() || !executors().stream().allMatch(origin -> model.makesPool(origin.node()));
    }

    private List<Value> executors() {
        if (executors == null) {
            Value executor = executor();
            executors = executor == null ? List.of() : model.values().origins(executor);
        }
        return executors;
    }

    public Task task() {
        if (task == null) {
            List<Value> candidates = new ArrayList<>();
            if (taskPosition() < call.arguments.size()) {
                Value argument = new Value(call.arguments.get(taskPosition()), frame);
                candidates.addAll(kind == Kind.BATCH ? elements(argument) : List.of(argument));
            }
            task = new Task(model, candidates);
        }
        return task;
    }

    /** What is seen to be put into a collection. */
    private List<Value> elements(Value collection) {
        Roles roles = model.roles();
        List<Value> elements = new ArrayList<>();
        for (Value origin : model.values().origins(collection)) {
            List<Expr.Invocation> fillers = new ArrayList<>(model.callsOn(origin)
                    .filter(filler -> roles.fits(filler, ContainerRole.STORES))
                    .all());
            for (Expr.Invocation inner : origin.node().own(Expr.Invocation.class)) {
                if (roles.is(inner, ContainerRole.GATHERS)) {
                    fillers.add(inner);
                } else if (roles.is(inner, ContainerRole.MAPS)
                        && inner.arguments.size() == 1
                        && inner.arguments.get(0) instanceof Expr.Lambda maker) {
                    Functions.results(maker).forEach(result -> elements.add(new Value(result, origin.frame())));
                }
            }
            fillers.forEach(
                    filler -> filler.arguments.forEach(element -> elements.add(new Value(element, origin.frame()))));
        }
        return elements;
    }

    /** This, or if the task is a parameter of the method around it, one for each caller that supplies a task. */
    public Search<Submission> forEachCaller() {
        return forCallersOf(submission -> submission.task().awaitedMethod());
    }

    /** This, or if helpers return its future, one for each of the callers that they return it to in the end. */
    public Search<Submission> forEachTaker() {
        return forCallersOf(submission ->
                submission.outermostCall() != call && model.roles().is(submission.outermostCall(), TaskRole.SUBMITS)
                        ? null
                        : submission
                                .futureUses()
                                .first(use -> use.kind() == Use.Kind.HANDED_OUT)
                                .map(use -> (Method) use.node())
                                .filter(helper -> !model.roles().isAnnotated(helper, AnnotationRole.MAY_IGNORE_RESULT))
                                .orElse(null));
    }

    /** The first call of the chain that is known to lead to it. */
    public Node outermostCall() {
        return frame.outermostCall(call);
    }

    private Search<Submission> forCallersOf(Function<Submission, @Nullable Method> helperOf) {
        Map<Node, Submission> views = new HashMap<>(Map.of(outermostCall(), this));
        return Search.run(found -> model.calls()
                .climb(Value.of(outermostCall()), step -> {
                    Submission view = Objects.requireNonNull(views.get(step.node()));
                    Method helper = helperOf.apply(view);
                    if (helper == null
                            || !helper.contains(step.node())
                            || model.calls().callers(helper).isEmpty()) {
                        found.add(view);
                        return List.of();
                    }
                    List<Expr.Invocation> callers = model.calls().callers(helper);
                    callers.forEach(caller ->
                            views.putIfAbsent(caller, view.in(view.frame.from(Frame.NONE.enter(caller, helper)))));
                    return callers.stream().map(Value::of).toList();
                })
                .all()
                .requireComplete());
    }

    /** Whether a listener of its future looks at how it ended. */
    public boolean isWatched() {
        Roles roles = model.roles();
        return futureUses()
                .filter(use -> use.kind() == Use.Kind.CALLED && roles.fits(use.node(), EffectRole.ADDS_LISTENER))
                .flatMap(use -> Search.complete(((Expr.Invocation) use.node()).arguments)
                        .flatMap(listener -> Search.complete(model.values().origins(listener, use.frame()))))
                .any(listener -> {
                    TypeDecl type = model.resolver().typeOf(listener.node()).declaration();
                    return (type != null ? type : listener.node())
                            .all(Expr.Call.class).stream().anyMatch(call -> roles.fits(call, TaskRole.READS_FAILURE));
                });
    }

    /** What is done with its future, and with the futures that depend on it. */
    public Search<Use> futureUses() {
        return kind == Kind.EXECUTE || !(call instanceof Expr.Call)
                ? Search.complete(List.of())
                : model.futureTracker.follow(new Value(call, frame)).all();
    }

    /** The places that wait for the task's result, the call itself included if it is a batch. */
    public Search<Wait> waits() {
        if (kind == Kind.BATCH) {
            return Search.complete(List.of(new Wait(call, frame, call.arguments.size() > 1, false)));
        }
        return futureUses().flatMap(use -> Search.complete(waitAt(use).stream().toList()));
    }

    /** Whether code may wait without a time-out for the task: for its future, or for a signal that it gives. */
    boolean mayBeAwaited() {
        if (kind == Kind.PERIODIC) {
            return false;
        }
        Roles roles = model.roles();
        Search<Use> uses = kind == Kind.EXECUTE
                ? Search.complete(List.of())
                : model.futureTracker.followToAllCallers(value()).all();
        return kind == Kind.BATCH
                || uses.any(use -> waitAt(use).filter(wait -> !wait.timed()).isPresent())
                || task().isFuture()
                || roles.is(call, TaskRole.SUBMITS_FOR_LATER)
                || call.routine().own(Expr.Call.class).stream()
                        .anyMatch(wait -> wait.arguments.isEmpty() && roles.is(wait, TaskRole.AWAITS_SIGNAL))
                || model.calls().from(task().runs()).nearby().any(step -> roles.is(step.node(), TaskRole.SIGNALS));
    }

    private Optional<Wait> waitAt(Use use) {
        Roles roles = model.roles();
        if (!(use.node() instanceof Expr.Invocation wait)) {
            return Optional.empty();
        } else if (use.kind() == Use.Kind.CALLED && roles.fits(wait, TaskRole.WAITS)) {
            return Optional.of(new Wait(wait, use.frame(), !wait.arguments.isEmpty(), false));
        } else if (use.kind() == Use.Kind.CALLED && roles.fits(wait, TaskRole.LIMITS_WAIT)) {
            return Optional.of(new Wait(wait, use.frame(), true, true));
        }
        return roles.is(wait, TaskRole.WAITS_FOR_ARGUMENT)
                ? Optional.of(new Wait(wait, use.frame(), wait.arguments.size() > 1, false))
                : Optional.empty();
    }
}
