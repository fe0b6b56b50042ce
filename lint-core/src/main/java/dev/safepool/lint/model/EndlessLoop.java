package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Guard;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.resolve.TypeNames;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A loop that no flag or count ends, and what an interrupt does to it. */
public final class EndlessLoop {
    private final Model model;
    private final Roles roles;
    private final Stmt.Loop loop;
    private final Frame frame;
    private final List<Node> exits = new ArrayList<>();

    private EndlessLoop(Model model, Stmt.Loop loop, Frame frame) {
        this.model = model;
        this.roles = model.roles();
        this.loop = loop;
        this.frame = frame;
        for (Stmt statement : loop.body.own(Stmt.class)) {
            Node target = statement instanceof Stmt.Jump jump ? jump.target() : null;
            if (statement instanceof Stmt.Return
                    || (statement instanceof Stmt.Throw && handler(statement, Types.RUNTIME_EXCEPTION) == null)
                    || (target != null
                            && !loop.body.contains(target)
                            && (target != loop || ((Stmt.Jump) statement).isBreak))) {
                exits.add(statement);
            }
        }
    }

    /** Those in the task's own body, and in the methods that it calls outside any loop for their effect. */
    public static List<EndlessLoop> in(Model model, Task task) {
        return model
                .calls()
                .descend(
                        task.runs(),
                        run -> run.routine().own(Expr.Call.class).stream()
                                .filter(call -> run.call() == null
                                        || call.target() == null
                                        || call.target() instanceof Expr.Self
                                        || model.roles().fits(call, TaskRole.RUNS))
                                .filter(call -> call.enclosingLoop() == null
                                        && (call.parent() instanceof Stmt.Eval || call.parent() == run.routine()))
                                .flatMap(call -> model.calls().runs(call, run).stream())
                                .toList())
                .all()
                .all()
                .stream()
                .flatMap(run -> run.node().own(Stmt.Loop.class).stream()
                        .filter(loop -> loop.enclosingLoop() == null)
                        .map(loop -> new EndlessLoop(model, loop, run.frame())))
                .filter(found -> found.isEndless() || found.sleepsPastItsFlag())
                .toList();
    }

    public Stmt.Loop loop() {
        return loop;
    }

    /** Whether nothing but an interrupt can end it, if that. */
    private boolean isEndless() {
        Expr condition = loop.condition;
        return (condition == null
                        || new Guard(condition, true)
                                .parts().stream().allMatch(part -> isInterruptTest(part.test()) || alwaysHolds(part)))
                && exits.stream().allMatch(this::answersInterrupt)
                && calls().stream().noneMatch(this::mayEndItByFailing);
    }

    /** Its flag would end it, but it waits for an element before it looks again, and no code that clears the flag wakes it. */
    public boolean sleepsPastItsFlag() {
        Variable flag = loop.condition == null
                ? null
                : model.resolver()
                        .variable(new Guard(loop.condition, true).parts().get(0).test());
        return flag != null
                && flag.isField()
                && !isEndless()
                && exits.stream().allMatch(this::answersInterrupt)
                && calls().stream()
                        .anyMatch(take -> roles.is(take, EffectRole.TAKES)
                                && take.enclosing(Stmt.If.class) == loop.enclosing(Stmt.If.class)
                                && model.resolver().references().writes(flag).stream()
                                        .noneMatch(write -> mayWake(write.routine(), take)));
    }

    private boolean mayWake(Node stop, Expr.Call take) {
        return !(stop instanceof Method method)
                || model.calls()
                        .from(List.of(Frame.of(method)))
                        .nearby()
                        .any(step -> roles.is(step.node(), ThreadRole.INTERRUPTS)
                                || (step.node() instanceof Expr.Call call
                                        && roles.fits(call, ContainerRole.STORES)
                                        && model.resolver().variable(call.target())
                                                == model.resolver().variable(take.target())));
    }

    /** Asked of any object, since another thread may change a flag of the one that runs the task. */
    private boolean alwaysHolds(Guard guard) {
        return model.values().number(Value.of(guard.test())).is(guard.outcome() ? 1 : 0);
    }

    private boolean isInterruptTest(Node test) {
        return roles.is(test, ThreadRole.TESTS_INTERRUPT);
    }

    private boolean answersInterrupt(Node exit) {
        for (Node node = exit; node != loop; node = node.parent()) {
            if (node.parent() instanceof Stmt.If test) {
                return new Guard(test.condition, true).parts().stream().allMatch(part -> isInterruptTest(part.test()));
            } else if (node instanceof Stmt.Catch handler) {
                return handler.types.size() == 1 && namesInterrupt(handler);
            }
        }
        return false;
    }

    /** Input, output and libraries that can't be seen throw when what they read from is closed. */
    private boolean mayEndItByFailing(Expr.Call call) {
        Stmt.Catch handler = handler(call, Types.RUNTIME_EXCEPTION);
        if (handler != null || isWait(call) || roles.isAny(call, EffectRole.LOGS, EffectRole.CANNOT_FAIL)) {
            return false;
        }
        for (Node node = loop; node != loop.routine(); node = node.parent()) {
            if (node.parent() instanceof Stmt.Try attempt
                    && attempt.catches.stream().anyMatch(this::expectsOtherFailure)) {
                return true;
            }
        }
        return calls().stream().noneMatch(other -> isWait(other) || swallowsInside(other))
                && model.failures().mayThrow(new Value(call, frame));
    }

    private boolean expectsOtherFailure(Stmt.Catch handler) {
        return !model.values().catches(handler, Types.INTERRUPTED) || handler.types.size() > 1;
    }

    /** The handler that swallows an interrupt, or the loop itself if it never notices one. Empty if an interrupt ends it. */
    public Optional<Node> ignoresInterrupt() {
        boolean tests = loop.own(Expr.Call.class).stream().anyMatch(this::isInterruptTest);
        Node swallower = null;
        for (Expr.Call call : calls()) {
            if (isWait(call)) {
                Stmt.Catch handler = handler(call, Types.INTERRUPTED);
                if (handler == null || leaves(handler) || (tests && restoresFlag(handler))) {
                    return Optional.empty();
                }
                swallower = swallower == null ? handler : swallower;
            } else if (swallower == null && swallowsInside(call)) {
                swallower = call;
            }
        }
        return swallower != null || tests ? Optional.ofNullable(swallower) : Optional.of(loop);
    }

    private boolean leaves(Stmt.Catch handler) {
        return exits.stream().anyMatch(handler::contains)
                || handler.own(Expr.Call.class).stream().anyMatch(call -> roles.fits(call, EffectRole.RETHROWS));
    }

    private boolean restoresFlag(Node handler) {
        return handler.own(Expr.Call.class).stream().anyMatch(call -> roles.is(call, ThreadRole.INTERRUPTS));
    }

    /** An interrupt comes out of the call as an exception. */
    private boolean isWait(Expr.Call call) {
        Method callee = model.resolver().callee(call).method();
        if (callee == null) {
            Stmt.Catch handler = handler(call, Types.INTERRUPTED);
            return roles.is(call, EffectRole.INTERRUPTIBLE)
                    || (handler != null
                            && namesInterrupt(handler)
                            && !model.resolver().callee(call).owner().isJdk()
                            && !roles.is(call, EffectRole.LOGS));
        }
        return callee.signature.thrown().stream()
                        .anyMatch(thrown -> model.resolver()
                                .types()
                                .isA(
                                        Type.named(Types.INTERRUPTED),
                                        model.resolver()
                                                .types()
                                                .resolve(thrown, callee)
                                                .name()))
                || interruptHandlers(callee)
                        .anyMatch(handler -> !handler.own(Stmt.Throw.class).isEmpty());
    }

    /** As a helper that sleeps quietly does. */
    private boolean swallowsInside(Expr.Call call) {
        Method callee = model.resolver().callee(call).method();
        return callee != null
                && interruptHandlers(callee)
                        .anyMatch(handler -> !restoresFlag(handler)
                                && handler.own(Stmt.Throw.class).isEmpty());
    }

    /** Its own, or those of the methods that it only forwards to. */
    private Stream<Stmt.Catch> interruptHandlers(Method method) {
        return model
                .calls()
                .descend(
                        List.of(Frame.of(method)),
                        run -> run.routine().own(Expr.Call.class).stream()
                                .filter(call -> call.target() == null
                                        && call.parent() instanceof Stmt.Eval
                                        && call.enclosing(Stmt.Try.class) == null
                                        && run.routine().own(Stmt.Eval.class).size() == 1)
                                .flatMap(call -> model.calls().runs(call, run).stream())
                                .toList())
                .all()
                .all()
                .stream()
                .flatMap(run -> run.node().own(Stmt.Catch.class).stream())
                .filter(this::namesInterrupt);
    }

    private boolean namesInterrupt(Stmt.Catch handler) {
        TypeNames types = model.resolver().types();
        return handler.types.stream().anyMatch(type -> types.isA(types.resolve(type, handler), Types.INTERRUPTED));
    }

    /** The handler inside the loop that takes this exception from the code. */
    private Stmt.@Nullable Catch handler(Node code, String exception) {
        for (Node node = code; node != loop; node = node.parent()) {
            if (node.parent() instanceof Stmt.Try attempt
                    && (node == attempt.body || attempt.resources.contains(node))) {
                for (Stmt.Catch handler : attempt.catches) {
                    if (model.values().catches(handler, exception)) {
                        return handler;
                    }
                }
            }
        }
        return null;
    }

    private List<Expr.Call> calls() {
        return loop.body.own(Expr.Call.class);
    }
}
