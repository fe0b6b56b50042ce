package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Proves, for the simplest lives, that a bounded pool would never refuse a task or make its submitter wait. */
final class NeverFills {
    /**
     * @param capacity the code for a capacity that holds every task, or null if the usual one does
     */
    record Proof(@Nullable String capacity, String reason) {}

    /** A count of tasks: a constant, or a constant multiple of one collection's size. */
    private record Count(long times, @Nullable Variable collection) {}

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Pool pool;
    private final Node site;

    NeverFills(Model model, Pool pool) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.pool = pool;
        this.site = pool.site();
    }

    Optional<Proof> prove(int bound, boolean canSizeQueue) {
        PoolUsage usage = pool.usage();
        if (pool.kind().isScheduler()
                || pool.kind().isForkJoin()
                || usage.escapes()
                || !usage.fields().isEmpty()
                || !usage.isShutDown()) {
            return Optional.empty();
        }
        List<Count> counts = new ArrayList<>();
        for (Use use : usage.uses().all().all()) {
            Submission submission =
                    use.kind() == Use.Kind.STORED ? null : Submission.at(model, new Value(use.node(), use.frame()));
            if (submission != null) {
                counts.add(count(submission));
            } else if (!isPlain(use)) {
                return Optional.empty();
            }
        }
        if (counts.contains(null)) {
            return Optional.empty();
        }
        Variable collection = counts.size() == 1 && counts.get(0).times == 1 ? counts.get(0).collection : null;
        if (collection != null && canSizeQueue) {
            String size = collection.name() + (resolver.typeOf(collection).isArray() ? ".length" : ".size()");
            return Optional.of(new Proof(
                    "Math.max(1, " + size + ")",
                    "it is local, is shut down, and its queue holds one task for each element of `" + collection.name()
                            + "`"));
        }
        long total = counts.stream().mapToLong(Count::times).sum();
        return total <= bound && counts.stream().allMatch(count -> count.collection == null)
                ? Optional.of(new Proof(
                        null,
                        "it is local, is shut down, and is given at most " + total + (total == 1 ? " task" : " tasks")))
                : Optional.empty();
    }

    private boolean isPlain(Use use) {
        return switch (use.kind()) {
            case STORED, CLOSED, DROPPED -> true;
            case CALLED ->
                Stream.of(
                                PoolRole.SHUTS_DOWN,
                                PoolRole.AWAITS_TERMINATION,
                                PoolRole.TESTS_SHUTDOWN,
                                PoolRole.TESTS_TERMINATION)
                        .anyMatch(role -> roles.fits(use.node(), role));
            case PASSED -> roles.is(use.node(), PoolRole.SHUTS_DOWN_ARGUMENT);
            default -> false;
        };
    }

    private @Nullable Count count(Submission submission) {
        Expr.Invocation call = submission.call();
        if (!(call instanceof Expr.Call) || call.routine() != site.routine() || call.start < site.start) {
            return null;
        }
        Count count =
                submission.kind() == Submission.Kind.BATCH ? sizeOf(call.arguments.get(0), call) : new Count(1, null);
        for (Stmt loop = call.enclosingLoop();
                loop != null && !loop.contains(site) && count != null;
                loop = loop.enclosingLoop()) {
            Count rounds = loop instanceof Stmt.ForEach each ? sizeOf(each.iterable, loop) : rounds((Stmt.Loop) loop);
            boolean expressible = rounds != null && (count.collection == null || rounds.collection == null);
            count = rounds != null && expressible
                    ? new Count(
                            Math.min(Integer.MAX_VALUE, count.times * rounds.times),
                            count.collection != null ? count.collection : rounds.collection)
                    : null;
        }
        return count;
    }

    /** For {@code for (int i = start; i < end; i++)}, where nothing else writes the counter. */
    private @Nullable Count rounds(Stmt.Loop loop) {
        if (loop.setup.size() != 1
                || !(loop.setup.get(0) instanceof Variable counter)
                || counter.initializer == null
                || !counter.type.name().matches("int|long")
                || !(loop.condition instanceof Expr.Binary test)
                || !test.operator.matches("<=?")
                || resolver.variable(test.left) != counter
                || loop.updates.size() != 1
                || !(loop.updates.get(0) instanceof Expr.Unary step)
                || !step.operator.equals("++")
                || !resolver.references().writes(counter).equals(List.of(step))) {
            return null;
        }
        Quantity start = model.values().number(new Value(counter.initializer, Frame.NONE));
        Quantity rounds =
                model.values().number(new Value(test.right, Frame.NONE)).apply("-", start);
        if (rounds.isConstant() && isFixed(test.right) && isFixed(counter.initializer)) {
            return new Count(
                    (long) Math.max(
                            0, Math.min(Integer.MAX_VALUE, rounds.high(1) + (test.operator.equals("<=") ? 1 : 0))),
                    null);
        }
        Expr measured = test.right instanceof Expr.Call size && roles.is(size, ContainerRole.MEASURES)
                ? size.target()
                : test.right instanceof Expr.Select length
                                && resolver.typeOf(length.target).isArray()
                        ? length.target
                        : null;
        return measured != null && test.operator.equals("<") && start.isAlways(">=", Quantity.of(0))
                ? sizeOf(measured, loop)
                : null;
    }

    /** Whether no code that can't be seen could change the value. */
    private boolean isFixed(Expr number) {
        return Expressions.isPure(number)
                && number.all(Expr.class).stream()
                        .map(resolver::variable)
                        .allMatch(variable -> variable == null || !variable.isField() || variable.isFinal());
    }

    /** The size of a collection, if it is certain to be the same where the pool is made as where it is used. */
    private @Nullable Count sizeOf(Expr collection, Node use) {
        if (collection instanceof Expr.Call call
                && roles.is(call, ContainerRole.GATHERS)
                && call.arguments.size() > 1
                && resolver.callee(call).owner().isJdk()) {
            return new Count(call.arguments.size(), null);
        }
        Variable variable = collection instanceof Expr.Name ? resolver.variable(collection) : null;
        if (variable == null
                || variable.isField()
                || variable.end > site.start
                || variable.routine() != site.routine()
                || !resolver.references().writes(variable).isEmpty()) {
            return null;
        }
        Type type = resolver.typeOf(variable);
        if (!isAlwaysReached(use)) {
            return null; // The code may be avoiding a collection that is null.
        } else if (type.isArray()) {
            return new Count(1, variable);
        }
        boolean plain = type.name().matches("java\\.util\\.(Collection|\\w*List|\\w*Set)");
        // A for-each loop would throw if its collection grew, but a counted loop would carry on.
        int until = use instanceof Stmt.Loop ? use.end : use.start;
        boolean unchanged = resolver.references().uses(variable).stream().noneMatch(other -> mayChange(other, use))
                && site.routine().own(Expr.Invocation.class).stream()
                        .noneMatch(call -> call.start >= site.end && call.end <= until && mayChangeAnAlias(call));
        return plain && unchanged ? new Count(1, variable) : null;
    }

    private boolean isAlwaysReached(Node use) {
        for (Node node = use.parent(); !node.contains(site); node = node.parent()) {
            if (node instanceof Stmt.If || node instanceof Expr.Switch || node instanceof Expr.Conditional) {
                return false;
            }
        }
        return site.routine().own(Stmt.If.class).stream()
                .noneMatch(guard -> guard.start >= site.end && guard.end <= use.start);
    }

    /** Any code may reach the collection by another name, except the JDK's own reads. */
    private boolean mayChangeAnAlias(Expr.Invocation call) {
        Type owner = resolver.callee(call).owner();
        if (roles.is(call, EffectRole.LOGS)) {
            return false;
        }
        boolean readsOrSubmits = call instanceof Expr.New
                || roles.isAny(call, ContainerRole.ONLY_READS, EffectRole.READS, TaskRole.SUBMITS, TaskRole.EXECUTES);
        return !owner.isJdk() || !(readsOrSubmits || (roles.is(call, ContainerRole.STORES) && isFresh(call.target())));
    }

    /** As the list that gathers the futures is. */
    private boolean isFresh(@Nullable Expr collection) {
        Variable variable = resolver.variable(collection);
        return variable != null
                && !variable.isField()
                && variable.initializer instanceof Expr.New
                && resolver.references().writes(variable).isEmpty();
    }

    private boolean mayChange(Expr reference, Node use) {
        boolean onlyReads = reference.parent() instanceof Expr.Call call
                ? (call.target() == reference ? roles.fits(call, ContainerRole.ONLY_READS) : call == use)
                : reference.parent() instanceof Stmt.ForEach;
        boolean aliases = !(reference.parent() instanceof Expr.Call) || reference.routine() != site.routine();
        return !onlyReads && (aliases || reference.start > site.start) && reference.start < use.end;
    }
}
