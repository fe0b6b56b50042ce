package dev.safepool.lint.flow;

import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Links the steps of one routine. A finally block is built once for each place that control goes on to from it. */
final class ControlFlowBuilder {
    /** A try statement around the code that is being built. With no handlers, only its finally block applies. */
    private record Attempt(
            @Nullable Attempt outer,
            Stmt.Try statement,
            @Nullable Vertex handlers,
            Map<Vertex, Vertex> cleanups) {}

    final Vertex entry = junction();
    final Vertex exit = junction();
    final Vertex failedExit = junction();
    final Map<Node, List<Vertex>> vertices = new HashMap<>();

    private final Predicate<Stmt.Catch> catchesAll;
    private final Budgets budgets;
    private final Map<Node, Vertex> breaks = new HashMap<>();
    private final Map<Node, Vertex> continues = new HashMap<>();
    private Vertex current = entry;
    private @Nullable Attempt attempt;
    private int size;
    private int made;

    ControlFlowBuilder(Node routine, Predicate<Stmt.Catch> catchesAll, Budgets budgets) {
        this.catchesAll = catchesAll;
        this.budgets = budgets;
        routine.children().forEach(this::build);
        leaveFor(exit);
    }

    private void build(@Nullable Node node) {
        if (node == null) {
            return;
        } else if (node instanceof Stmt statement) {
            statement(statement);
            joinBreaks(node);
            return;
        } else if (node instanceof Expr.Conditional choice) {
            branch(choice.condition, choice.whenTrue, choice.whenFalse);
        } else if (node instanceof Expr.Binary binary && binary.operator.equals("&&")) {
            branch(binary.left, binary.right, null);
        } else if (node instanceof Expr.Binary binary && binary.operator.equals("||")) {
            branch(binary.left, null, binary.right);
        } else if (node instanceof Expr.Switch choice) {
            arms(choice);
        } else if (!(node instanceof Expr.Lambda || node instanceof TypeDecl)) {
            node.children().forEach(this::build);
        }
        step(node);
        if (node instanceof Expr.Invocation
                || node instanceof Expr.Index
                || node instanceof Expr.Cast
                || node instanceof Expr.Binary) {
            Vertex failure = failureFrom(attempt);
            current.failure = failure;
        }
    }

    private void statement(Stmt statement) {
        if (statement instanceof Stmt.Loop loop) {
            loop(loop);
            return;
        } else if (statement instanceof Stmt.ForEach loop) {
            forEach(loop);
            return;
        }
        step(statement);
        if (statement instanceof Stmt.If branch) {
            branch(branch.condition, branch.whenTrue, branch.whenFalse);
        } else if (statement instanceof Stmt.Try guarded) {
            attempt(guarded);
        } else if (statement instanceof Stmt.Jump jump) {
            Node target = jump.target();
            jump(
                    target,
                    target == null
                            ? exit
                            : (jump.isBreak ? breaks : continues).computeIfAbsent(target, key -> junction()));
        } else {
            statement.children().forEach(this::build);
            if (statement instanceof Stmt.Return) {
                jump(null, exit);
            } else if (statement instanceof Stmt.Throw) {
                leaveFor(failureFrom(attempt));
            } else if (statement instanceof Stmt.Yield result) {
                Node target = result.switchExpression();
                jump(target, breaks.computeIfAbsent(target, key -> junction()));
            }
        }
    }

    private void branch(Expr condition, @Nullable Node whenTrue, @Nullable Node whenFalse) {
        build(condition);
        Vertex test = current;
        Vertex join = junction();
        outcome(test, condition, true);
        build(whenTrue);
        leaveFor(join);
        outcome(test, condition, false);
        build(whenFalse);
        moveTo(join);
    }

    private void outcome(Vertex test, Node condition, boolean outcome) {
        current = test;
        moveTo(new Vertex(made++, null, new Guard(condition, outcome)));
    }

    /** The loop's own step is where each round starts. */
    private void loop(Stmt.Loop loop) {
        loop.setup.forEach(this::build);
        step(loop);
        Vertex round = current;
        if (loop.testsFirst) {
            test(loop);
        }
        body(loop, loop.body);
        loop.updates.forEach(this::build);
        if (!loop.testsFirst) {
            test(loop);
        }
        leaveFor(round);
    }

    private void test(Stmt.Loop loop) {
        Expr condition = loop.condition;
        build(condition);
        if (condition != null && !(condition instanceof Expr.Literal literal && Objects.equals(literal.value, true))) {
            Vertex test = current;
            outcome(test, condition, false);
            leaveFor(breaks.computeIfAbsent(loop, key -> junction()));
            outcome(test, condition, true);
        }
    }

    private void forEach(Stmt.ForEach loop) {
        build(loop.iterable);
        step(loop);
        Vertex round = current;
        round.next.add(breaks.computeIfAbsent(loop, key -> junction()));
        build(loop.variable);
        body(loop, loop.body);
        leaveFor(round);
    }

    private void body(Stmt loop, Node body) {
        build(body);
        Vertex continued = continues.remove(loop);
        if (continued != null) {
            moveTo(continued);
        }
    }

    private void arms(Expr.Switch choice) {
        build(choice.selector);
        Vertex selector = current;
        Vertex after = breaks.computeIfAbsent(choice, key -> junction());
        current = junction();
        for (Stmt.Case arm : choice.cases) {
            moveTo(register(arm, new Vertex(made++, arm, new Guard(arm, true))));
            selector.next.add(current);
            arm.children().forEach(this::build);
            if (arm.isArrow) {
                leaveFor(after);
            }
        }
        if (choice.parent() instanceof Stmt.Eval && choice.cases.stream().noneMatch(arm -> arm.isDefault)) {
            selector.next.add(after);
        }
        joinBreaks(choice);
    }

    private void attempt(Stmt.Try statement) {
        Attempt outer = attempt;
        Attempt onlyCleanup = new Attempt(outer, statement, null, new HashMap<>());
        Vertex handlers = statement.catches.isEmpty() ? null : junction();
        Vertex done = junction();

        attempt = new Attempt(outer, statement, handlers, onlyCleanup.cleanups);
        Vertex failure = failureFrom(attempt);
        current.failure = failure; // An error can strike anywhere, so a handler can always be reached.
        statement.resources.forEach(this::build);
        build(statement.body);
        leaveFor(done);

        attempt = onlyCleanup;
        if (handlers != null) {
            for (Stmt.Catch handler : statement.catches) {
                current = handlers;
                build(handler);
                leaveFor(done);
            }
            if (statement.catches.stream().noneMatch(catchesAll)) {
                handlers.next.add(failureFrom(attempt));
            }
        }
        attempt = outer;
        current = done;
        build(statement.cleanup);
    }

    private Vertex failureFrom(@Nullable Attempt around) {
        if (around == null) {
            return failedExit;
        }
        return around.handlers != null ? around.handlers : throughCleanup(around, failureFrom(around.outer));
    }

    /** With no target, it leaves the routine. */
    private void jump(@Nullable Node target, Vertex destination) {
        leaveFor(route(attempt, target, destination));
    }

    private Vertex route(@Nullable Attempt around, @Nullable Node target, Vertex destination) {
        return around == null || (target != null && !target.contains(around.statement))
                ? destination
                : throughCleanup(around, route(around.outer, target, destination));
    }

    private Vertex throughCleanup(Attempt around, Vertex destination) {
        Vertex start = around.statement.cleanup == null ? destination : around.cleanups.get(destination);
        if (start == null) {
            Vertex resumed = current;
            Attempt inner = attempt;
            start = junction();
            current = start;
            attempt = around.outer;
            build(around.statement.cleanup);
            leaveFor(destination);
            around.cleanups.put(destination, start);
            current = resumed;
            attempt = inner;
        }
        return start;
    }

    private void joinBreaks(Node target) {
        Vertex after = breaks.remove(target);
        if (after != null) {
            moveTo(after);
        }
    }

    private void step(Node node) {
        moveTo(register(node, new Vertex(made++, node, null)));
    }

    private Vertex register(Node node, Vertex vertex) {
        budgets.check(Limit.FLOW_GRAPH, ++size, node);
        vertices.computeIfAbsent(node, key -> new ArrayList<>(1)).add(vertex);
        return vertex;
    }

    private void moveTo(Vertex next) {
        current.next.add(next);
        current = next;
    }

    /** What follows in the text can't be reached from here. */
    private void leaveFor(Vertex destination) {
        current.next.add(destination);
        current = junction();
    }

    private Vertex junction() {
        return new Vertex(made++, null, null);
    }
}
