package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shuts down a pool that one call makes and forgets. Work that it has been given still runs to its end. */
final class LocalShutdown {
    private static final String ADVICE = "share one pool in a field, or shut this one down when it has all its work";
    private static final String SHARE = "keep one pool in a field, and shut it down when its owner stops";
    private static final String CHECK = "check that nothing needs the pool's threads after its last task";

    private final Model model;
    private final Resolver resolver;
    private final Pool pool;
    private final Expr.Invocation holder;
    private final TypeSpeller types;

    LocalShutdown(Model model, Pool pool) {
        this.model = model;
        this.resolver = model.resolver();
        this.pool = pool;
        this.holder = pool.holder();
        this.types = new TypeSpeller(resolver, holder);
    }

    Suggestion suggestion() {
        Optional<Hazard> hazard = hazard();
        if (hazard.isPresent()) {
            return hazard.get().forbid();
        } else if (holder.parent() instanceof Variable variable
                && variable.parent() instanceof Stmt.Block
                && Certainties.isFixedLocal(resolver, variable)
                && resolver.isA(variable, Types.EXECUTOR_SERVICE)) {
            return afterLastUse(variable).unsafe(ADVICE, CHECK);
        } else if (holder.parent() instanceof Expr.Call use
                && use.parent() instanceof Stmt.Eval statement
                && statement.parent() instanceof Stmt.Block
                && statement.start == holder.start
                && resolver.isA(holder, Types.EXECUTOR_SERVICE)) {
            return inNewVariable(statement).unsafe(ADVICE, CHECK);
        }
        return new Hazard("no variable of the type ExecutorService holds only this pool", holder, ADVICE).forbid();
    }

    private Optional<Hazard> hazard() {
        PoolUsage usage = pool.usage();
        if (pool.kind().isSpring()) {
            return Hazard.at(
                    "shutting down Spring's executor interrupts its tasks",
                    holder,
                    "make the executor a bean, and inject it");
        }
        return usage.submissions()
                .first(submission -> submission.kind() == Submission.Kind.PERIODIC)
                .flatMap(periodic -> Hazard.at(
                        "a shutdown would cancel the task of `"
                                + periodic.call().name() + "`, which is meant to go on",
                        periodic.call(),
                        SHARE))
                .or(() -> usage.calls(PoolRole.AWAITS_TERMINATION)
                        .first()
                        .flatMap(wait -> Hazard.at(
                                Expressions.quote(wait.node()) + " would still wait for a shutdown that comes after it",
                                wait.node(),
                                "call `shutdown` after the last task is submitted, and before this wait")))
                .or(() -> usage.uses()
                        .ofKind(Use.Kind.STORED)
                        .first(this::outlivesBlock)
                        .flatMap(copy -> Hazard.at(
                                Expressions.quote(copy.node()) + " holds the pool beyond the block that makes it",
                                copy.node(),
                                "shut it down after the last use of that variable")))
                .or(() -> usage.uses()
                        .all()
                        .first(this::mayComeLater)
                        .flatMap(late -> Hazard.at(
                                Expressions.quote(late.node())
                                        + " may use the pool after this call has returned, and would be refused",
                                late.node(),
                                SHARE)));
    }

    /** A variable of the same method, or of one around it, that is declared outside that block. */
    private boolean outlivesBlock(Use copy) {
        Node block = holder.enclosing(Stmt.Block.class);
        return block != null && copy.node().routine().contains(holder) && !block.contains(copy.node());
    }

    private boolean mayComeLater(Use use) {
        if (!(use.node() instanceof Expr.Invocation call)) {
            return use.isShared();
        }
        Roles roles = model.roles();
        // A later stage is submitted only when the one before it ends.
        boolean isDeferred = use.kind() == Use.Kind.PASSED
                && !roles.is(call, EffectRole.LOGS)
                && !(roles.is(call, TaskRole.STARTS_STAGE)
                        && resolver.variable(call.target()) == null
                        && !(call.target() instanceof Expr.Invocation))
                && !(call instanceof Expr.New);
        boolean runsLater = use.isShared()
                || (call instanceof Expr.MethodRef && !roles.is(call.parent(), ContainerRole.RUNS_AT_ONCE));
        Node code = call;
        for (Frame run = use.frame(); code != null && !runsLater; run = run.caller()) {
            runsLater = isInLaterCode(code);
            code = holder.routine().contains(code) ? null : run.call();
        }
        return isDeferred || runsLater;
    }

    private boolean isInLaterCode(Node code) {
        Node routine = code.routine();
        if (routine == holder.routine()) {
            return false;
        } else if (routine instanceof Expr.Lambda) {
            // A stream's function may wait for a last step that someone else takes, so only forEach and its like count.
            Node taker = routine.parent();
            return !model.roles().is(taker, ContainerRole.RUNS_AT_ONCE) || isInLaterCode(taker) || endsInStream(taker);
        }
        return routine.enclosing(Method.class) != null;
    }

    private boolean endsInStream(Node step) {
        return (step.parent() instanceof Expr.Call next && next.target() == step)
                ? endsInStream(next)
                : resolver.isA(step, Types.STREAM);
    }

    /** The {@code try} ends where the pool, and all that is declared along the way, has had its last use. */
    private Change afterLastUse(Variable variable) {
        String shutdown = variable.name() + ".shutdown();";
        String closing = "} finally {\n\t" + shutdown + "\n}";
        List<Node> rest = Statements.after(variable);
        int end = lastUse(variable);
        Node last = null;
        for (Node statement : rest) {
            if (statement.start < end || (statement instanceof Variable && last instanceof Variable)) {
                last = statement;
                end = Math.max(
                        end,
                        statement instanceof Variable local
                                ? lastUse(local)
                                : statement instanceof TypeDecl ? Integer.MAX_VALUE : 0);
            }
        }
        if (last == null) {
            return new Change(shutdown, List.of(CodeLayout.insertAfter(variable, shutdown)), types);
        } else if (Statements.sharesDeclarationWithNext(variable)) {
            types.refuse(
                    new Hazard("it is declared together with another variable", variable, "declare it alone first"));
        }
        return new Change(
                CodeLayout.shown("try {\n\t// use " + variable.name() + "\n" + closing),
                List.of(CodeLayout.wrap(rest.get(0), last, "try {", closing)),
                types);
    }

    /** A copy of the pool in an earlier variable, or a pattern's variable, may be used up to the end of the block. */
    private int lastUse(Variable variable) {
        boolean mayOutlast =
                variable.parent().own(Expr.InstanceOf.class).stream().anyMatch(test -> !test.bindings.isEmpty())
                        || pool.usage()
                                .uses()
                                .ofKind(Use.Kind.STORED)
                                .any(copy -> copy.node().start < holder.parent().start
                                        && copy.node().routine() == holder.routine());
        return mayOutlast
                ? Integer.MAX_VALUE
                : Stream.concat(
                                resolver.references().uses(variable).stream(),
                                resolver.references().writes(variable).stream())
                        .mapToInt(use -> use.end)
                        .max()
                        .orElse(0);
    }

    private Change inNewVariable(Stmt.Eval statement) {
        String name = types.freshName(
                "executor", other -> other instanceof Expr.Invocation && resolver.isA(other, Types.EXECUTOR_SERVICE));
        String type = types.spell(
                resolver.isA(holder, Types.SCHEDULED_SERVICE) ? Types.SCHEDULED_SERVICE : Types.EXECUTOR_SERVICE);
        Unit unit = holder.unit();
        if (!Stream.of(TaskRole.EXECUTES, TaskRole.SUBMITS, TaskRole.SUBMITS_BATCH, TaskRole.SCHEDULES_ONCE)
                .anyMatch(role -> model.roles().fits(statement.expression, role))) {
            types.refuse(new Hazard("no variable holds the pool", holder, "put it into one first"));
        }
        return new Change(
                "",
                List.of(
                        Change.insert(unit, holder.start, type + " " + name + " = "),
                        Change.insert(unit, holder.end, CodeLayout.render(statement, ";\n" + name)),
                        CodeLayout.insertAfter(statement, name + ".shutdown();")),
                types);
    }
}
