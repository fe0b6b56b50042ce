package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Api;
import dev.safepool.lint.library.TaskApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.model.Task;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds blocking work on the common pool, which the whole JVM shares. */
final class BlockingCommonPool implements Rule {

    @Override
    public RuleId id() {
        return RuleId.BLOCKING_COMMON_POOL;
    }

    @Override
    public Set<String> methodsOfInterest() {
        Set<String> methods = new HashSet<>(TaskApi.ASYNC_STAGES.methods());
        methods.addAll(TaskApi.PARALLEL_SOURCES.methods());
        return methods;
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        Model model = context.model();
        for (String method : TaskApi.ASYNC_STAGES.methods()) {
            for (Expr.Invocation call : model.resolver().references().callsNamed(method)) {
                Submission stage = Submission.at(model, new Value(call, Frame.NONE));
                if (stage != null && usesCommonPool(stage) && isLibraryCall(model, call, TaskApi.ASYNC_STAGES)) {
                    complain(call, stage.task(), "`" + method + "` runs this task")
                            .ifPresent(violation -> findings.accept(
                                    violation.advise("pass an executor of your own as the last argument", "")));
                }
            }
        }
        for (String method : TaskApi.PARALLEL_SOURCES.methods()) {
            for (Expr.Invocation source : model.resolver().references().callsNamed(method)) {
                if (source instanceof Expr.Call
                        && isLibraryCall(model, source, TaskApi.PARALLEL_SOURCES)
                        && !runsInOwnPool(model, source, 2)) {
                    checkStream(model, source)
                            .ifPresent(violation -> findings.accept(violation.advise(
                                    "submit the blocking work to a bounded pool of your own, or make the stream sequential",
                                    "")));
                }
            }
        }
    }

    /** These names are distinctive enough to stand where the receiver's type can't be worked out. */
    private static boolean isLibraryCall(Model model, Expr.Invocation call, Api api) {
        return model.resolver().is(call, api)
                || (call.target() != null
                        && model.resolver().callee(call).owner().equals(Type.UNKNOWN)
                        && !call.name().equals("parallel"));
    }

    private static boolean usesCommonPool(Submission stage) {
        Value executor = stage.executor();
        return executor == null || executor.node().name().equals("commonPool");
    }

    private static Optional<Violation> checkStream(Model model, Expr.Invocation source) {
        List<Expr.Invocation> operations = new ArrayList<>();
        for (Expr.Invocation operation = source;
                operation.target() instanceof Expr.Call before
                        && model.resolver().isA(before, Types.STREAM);
                operation = before) {
            operations.add(0, before);
        }
        for (Use use : model.values()
                .uses(
                        new Value(source, Frame.NONE),
                        call -> call.target() != null && model.resolver().isA(call, Types.STREAM))) {
            if (use.kind() == Use.Kind.CALLED) {
                operations.add((Expr.Invocation) use.node());
            }
        }
        if (operations.stream().anyMatch(operation -> operation.name().equals("sequential"))) {
            return Optional.empty();
        }
        return operations.stream()
                .flatMap(operation ->
                        complain(operation, new Task(model, functions(operation)), "a parallel stream runs this")
                                .stream())
                .findFirst();
    }

    /** The arguments, and those of a collector that is made in place. */
    private static List<Value> functions(Expr.Invocation operation) {
        List<Value> functions = new ArrayList<>();
        for (Expr argument : operation.arguments) {
            for (Expr function : operation.name().equals("collect") && argument instanceof Expr.Call collector
                    ? collector.arguments
                    : List.of(argument)) {
                functions.add(new Value(function, Frame.NONE));
            }
        }
        return functions;
    }

    /** A parallel stream runs in the fork/join pool of the thread that starts it. */
    private static boolean runsInOwnPool(Model model, Node code, int callerDepth) {
        for (Node node = code; !(node instanceof Unit); node = node.parent()) {
            Node parent = node.parent();
            boolean handedOver = parent instanceof Expr.Call call
                    && call.target() != node
                    && model.resolver()
                            .types()
                            .isA(model.resolver().callee(call).owner(), Types.FORK_JOIN_POOL);
            if (handedOver && !Phrases.receiver((Expr.Call) parent).contains("commonPool")) {
                return true;
            }
        }
        Method method = code.enclosing(Method.class);
        List<Expr.Invocation> callers = method == null || callerDepth == 0
                ? List.of()
                : model.resolver().references().callers(method);
        return !callers.isEmpty() && callers.stream().allMatch(caller -> runsInOwnPool(model, caller, callerDepth - 1));
    }

    private static Optional<Violation> complain(Expr.Invocation call, Task task, String subject) {
        return Optional.ofNullable(task.blockingCall())
                .map(Value::node)
                .map(blocking -> Violation.at(
                                call,
                                subject + " on the common pool, where " + Phrases.quote(blocking)
                                        + " blocks one of the few threads that the whole JVM shares")
                        .related(blocking, "blocks here"));
    }
}
