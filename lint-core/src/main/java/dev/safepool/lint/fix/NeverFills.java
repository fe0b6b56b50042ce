package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.load.Bound;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a bounded pool would never refuse a task or make its submitter wait.
 *
 * <p>The pool must start a local variable that nothing else writes, so each use of that variable means this very pool,
 * and only the loops within the variable's scope repeat a submission. Every use must be of a kind that is listed here.
 */
final class NeverFills {
    /** @param size the code for the number of tasks, or null if that is a constant within the bound */
    record Proof(@Nullable String size, String reason) {}

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Pool pool;
    private final Expr.Invocation site;

    NeverFills(Model model, Pool pool) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.pool = pool;
        this.site = pool.site();
    }

    Optional<Proof> prove(int bound, boolean canSizeQueue) {
        if (!(site.parent() instanceof Variable variable)
                || !Certainties.isFixedLocal(resolver, variable)
                || !isPlainPool()) {
            return Optional.empty();
        }
        if (!resolver.references().uses(variable).stream().allMatch(use -> submitsRightHere(use) || onlyStops(use))) {
            return Optional.empty();
        }
        // The collector stops a forgotten single-thread executor, and no other pool.
        if (pool.kind() == PoolKind.SINGLE && !isAlwaysShutDown(variable)) {
            return Optional.empty();
        }
        Bound tasks = Loads.on(pool).backlog();
        if (tasks.basis() != Bound.Basis.PROVEN) {
            return Optional.empty();
        } else if (tasks.isAtMost(bound)) {
            return Optional.of(new Proof(
                    null,
                    "it is local, and is given at most " + tasks.count() + (tasks.count() == 1 ? " task" : " tasks")));
        }
        return tasks.measures().stream()
                .map(Bound.Measure::code)
                .findFirst()
                .filter(size -> canSizeQueue && tasks.count() == 1)
                .map(size -> new Proof(size, "it is local, and its queue has room for all `" + size + "` tasks"));
    }

    /** A subclass, a handler of the project's, or whoever else holds the queue, could see the bound. */
    private boolean isPlainPool() {
        Value queue = pool.settings().argument(Setting.QUEUE);
        Value handler = pool.settings().argument(Setting.HANDLER);
        return pool.isDirect()
                && Set.of(PoolKind.FIXED, PoolKind.SINGLE, PoolKind.CACHED, PoolKind.PLAIN)
                        .contains(pool.kind())
                && pool.subclass() == null
                && pool.settings().argument(Setting.FACTORY_OR_HANDLER) == null
                && (queue == null || isNewOfJdk(queue.node()))
                && (handler == null || isNewOfJdk(handler.node()));
    }

    private boolean isNewOfJdk(Node argument) {
        return argument instanceof Expr.New && resolver.typeOf(argument).isJdk();
    }

    private boolean submitsRightHere(Expr use) {
        Submission submission = use.parent() instanceof Expr.Call call ? Submission.at(model, Value.of(call)) : null;
        Value executor = submission == null ? null : submission.executor();
        return submission != null
                && executor != null
                && executor.node() == use
                && resolver.callee(submission.call()).owner().isJdk()
                && use.routine() == site.routine();
    }

    private boolean onlyStops(Expr use) {
        if (!(use.parent() instanceof Expr.Invocation call)) {
            return use.parent() instanceof Stmt.Try;
        }
        return call.target() == use
                ? Stream.of(
                                PoolRole.SHUTS_DOWN,
                                PoolRole.AWAITS_TERMINATION,
                                PoolRole.TESTS_SHUTDOWN,
                                PoolRole.TESTS_TERMINATION)
                        .anyMatch(role -> roles.fits(call, role))
                : roles.is(call, PoolRole.SHUTS_DOWN_ARGUMENT);
    }

    /** Even an array access can throw, so only code that can't fail may stand between the pool and its shutdown. */
    private boolean isAlwaysShutDown(Variable variable) {
        if (variable.parent() instanceof Stmt.Try) {
            return true;
        }
        for (Node statement : Statements.after(variable)) {
            if (statement instanceof Stmt.Try attempt && attempt.cleanup != null) {
                return attempt.cleanup.children().stream().limit(1).anyMatch(first -> shutsDown(first, variable));
            } else if (!submitsLambda(statement, variable) && !startsEmptyList(statement)) {
                return shutsDown(statement, variable);
            }
        }
        return false;
    }

    private boolean shutsDown(Node statement, Variable variable) {
        return statement instanceof Stmt.Eval eval
                && eval.expression instanceof Expr.Call call
                && resolver.variable(call.target()) == variable
                && roles.fits(call, PoolRole.SHUTS_DOWN);
    }

    private boolean startsEmptyList(Node statement) {
        return statement instanceof Variable list
                && list.initializer instanceof Expr.New made
                && made.arguments.isEmpty()
                && isNewOfJdk(made)
                && roles.is(made, EditRole.MAKES_OWN_COLLECTION);
    }

    private boolean submitsLambda(Node statement, Variable variable) {
        Expr code = statement instanceof Stmt.Eval eval
                ? eval.expression
                : statement instanceof Variable future ? future.initializer : null;
        return code instanceof Expr.Call call
                && resolver.variable(call.target()) == variable
                && call.arguments.size() == 1
                && call.arguments.get(0) instanceof Expr.Lambda;
    }
}
