package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Blocking;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.ParallelStream;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Task;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.Optional;

/** Finds blocking work on the common pool, which the whole JVM shares. */
final class BlockingCommonPool extends CallRule {
    @Override
    public RuleId id() {
        return RuleId.BLOCKING_COMMON_POOL;
    }

    @Override
    public List<Role> rolesOfInterest() {
        return List.of(TaskRole.STARTS_STAGE, ContainerRole.GOES_PARALLEL);
    }

    @Override
    void check(Expr.Invocation call, Context context, Findings findings) {
        Model model = context.model();
        Submission stage = Submission.at(model, Value.of(call));
        if (stage != null && model.roles().mayBe(call, TaskRole.STARTS_STAGE) && usesCommonPool(model, stage)) {
            complain(model, call, stage.task(), false)
                    .ifPresent(violation ->
                            findings.add(violation.advise("pass an executor of your own as the last argument", "")));
        } else if (call instanceof Expr.Call && model.roles().mayBe(call, ContainerRole.GOES_PARALLEL)) {
            checkStream(model, call)
                    .filter(violation -> !setsUpBean(model, call) && !runsInOwnPool(model, call))
                    .ifPresent(violation -> findings.add(violation.advise(
                            "submit the blocking work to a bounded pool of your own, or make the stream sequential",
                            "")));
        }
    }

    /** The stream is over before the application takes work. */
    private static boolean setsUpBean(Model model, Node stream) {
        return stream.routine() instanceof Method method && model.roles().isAnnotated(method, AnnotationRole.BEAN);
    }

    private static boolean usesCommonPool(Model model, Submission stage) {
        Value executor = stage.executor();
        return executor == null || isCommonPool(model, executor.node());
    }

    private static boolean isCommonPool(Model model, Node executor) {
        List<Value> origins = model.values().origins(executor, Frame.NONE);
        return !origins.isEmpty()
                && origins.stream().allMatch(origin -> model.roles().is(origin.node(), PoolRole.COMMON_POOL));
    }

    private static Optional<Violation> checkStream(Model model, Expr.Invocation source) {
        return ParallelStream.tasksOf(model, source).entrySet().stream()
                .flatMap(operation -> complain(model, operation.getKey(), operation.getValue(), true).stream())
                .findFirst();
    }

    /** A parallel stream runs in the fork/join pool of the thread that starts it. */
    private static boolean runsInOwnPool(Model model, Node stream) {
        return !model.calls()
                .climb(Value.of(stream), step -> isOnOwnPool(model, step) ? List.of() : waysTo(model, step))
                .any(step -> !isOnOwnPool(model, step) && waysTo(model, step).isEmpty());
    }

    /** The calls that run the code's routine, or are given it to run. */
    private static List<Value> waysTo(Model model, Value code) {
        Node routine = code.node().routine();
        if (code.frame().call() != null && code.frame().routine() == routine) {
            return List.of(new Value(code.frame().call(), code.frame().caller()));
        } else if (routine instanceof Method method && !method.enclosingType().isAnonymous()) {
            return model.calls().callers(method).stream().map(Value::of).toList();
        }
        Node function = routine instanceof Expr.Lambda
                ? routine
                : routine.enclosingType().parent();
        return function instanceof Expr
                ? model.usesOfTask(new Value(function, code.frame()))
                        .filter(use -> use.node() instanceof Expr.Invocation)
                        .map(Use::value)
                        .all()
                : List.of();
    }

    /** Whether the step hands a task to a fork/join pool of the project's, or is a method reference that is so handed. */
    private static boolean isOnOwnPool(Model model, Value step) {
        Node call = step.node() instanceof Expr.MethodRef ? step.node().parent() : step.node();
        Submission submission = Submission.at(model, new Value(call, step.frame()));
        Value executor = submission != null
                ? submission.executor()
                : call instanceof Expr.Call other && other.target() != null ? Value.of(other.target()) : null;
        return executor != null
                && !isCommonPool(model, executor.node())
                && (model.resolver().isA(executor.node(), Types.FORK_JOIN_POOL)
                        || model.values().origins(executor).stream()
                                .anyMatch(origin -> model.resolver().isA(origin.node(), Types.FORK_JOIN_POOL)));
    }

    private static Optional<Violation> complain(Model model, Expr.Invocation call, Task task, boolean inStream) {
        // A stream over files is batch work that keeps the CPUs busy, which is what the pool is for.
        Blocking search = new Blocking(model, !inStream);
        String subject = inStream ? "a parallel stream runs this" : "`" + call.name() + "` runs this task";
        String failure = inStream
                ? "One stream takes every thread of the common pool, and while they wait, all other parallel streams and async calls in the JVM queue behind it."
                : "The common pool has about one thread for each CPU. When that many of these tasks wait at once, all other async calls in the JVM queue behind them.";
        return search.in(task)
                .map(blocking -> Violation.at(
                                call,
                                subject + " on the common pool, where " + Phrases.quote(blocking.node())
                                        + " blocks one of the few threads that the whole JVM shares")
                        .failsBy(failure)
                        .related(blocking.node(), "blocks here")
                        .related(
                                search.inImplementations(blocking)
                                        .map(Value::node)
                                        .orElse(null),
                                "every implementation blocks, as this one does"));
    }
}
