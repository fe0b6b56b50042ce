package dev.safepool.lint.model;

import dev.safepool.lint.flow.Tracker;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.tree.Expr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The operations of a stream that runs in parallel. */
public final class ParallelStream {
    private ParallelStream() {}

    /** Each operation with the work that it is given, for the call that makes a stream parallel. Empty if another undoes that. */
    public static Map<Expr.Invocation, Task> tasksOf(Model model, Expr.Invocation source) {
        List<Expr.Invocation> operations = new ArrayList<>();
        for (Expr.Invocation operation = source;
                operation.target() instanceof Expr.Call before
                        && model.resolver().isA(before, Types.STREAM);
                operation = before) {
            operations.add(0, before);
        }
        new Tracker(
                        model.values(),
                        call -> call.target() != null && model.resolver().isA(call, Types.STREAM))
                .follow(Value.of(source))
                .ofKind(Use.Kind.CALLED)
                .forEach(use -> operations.add((Expr.Invocation) use.node()));
        Map<Expr.Invocation, Task> tasks = new LinkedHashMap<>();
        if (operations.stream().noneMatch(operation -> model.roles().fits(operation, ContainerRole.GOES_SEQUENTIAL))) {
            operations.forEach(operation -> tasks.put(operation, new Task(model, functions(model, operation))));
        }
        return tasks;
    }

    /** The arguments, and those of a collector that is made in place. */
    private static List<Value> functions(Model model, Expr.Invocation operation) {
        boolean collects = model.roles().fits(operation, ContainerRole.COLLECTS);
        return operation.arguments.stream()
                .flatMap(argument -> collects && argument instanceof Expr.Call collector
                        ? collector.arguments.stream()
                        : Stream.of(argument))
                .map(Value::of)
                .toList();
    }
}
