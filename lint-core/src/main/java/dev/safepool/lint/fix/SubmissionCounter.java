package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Finds a certain upper limit for the tasks that one submission gives a pool. Null stands for no such limit. */
final class SubmissionCounter {
    /**
     * A constant, or a constant multiple of one size.
     *
     * @param size code of type {@code int} that can stand where the pool is made, and cannot fail there
     */
    record Count(long times, @Nullable String size) {
        private @Nullable Count times(@Nullable Count other) {
            return other == null || (size != null && other.size != null)
                    ? null
                    : new Count(Math.min(Integer.MAX_VALUE, times * other.times), size != null ? size : other.size);
        }
    }

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Node site;

    /** @param site the pool's creation, which starts a local variable */
    SubmissionCounter(Model model, Node site) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.site = site;
    }

    @Nullable
    Count count(Submission submission) {
        Expr.Invocation call = submission.call();
        if (call.routine() != site.routine()) {
            return null;
        }
        Count count = submission.kind() == Submission.Kind.BATCH ? sizeOf(call.arguments.get(0)) : new Count(1, null);
        // A pool that a loop's header makes serves all of its rounds.
        for (Stmt loop = call.enclosingLoop();
                loop != site.enclosingLoop() && count != null;
                loop = loop.enclosingLoop()) {
            if (loop == null) {
                return null;
            }
            count = count.times(
                    loop instanceof Stmt.ForEach each ? sizeOf(each.iterable) : rounds((Stmt.Loop) loop, call));
        }
        return count;
    }

    /** For {@code for (int i = start; i < end; i++)}, where nothing else writes the counter. */
    private @Nullable Count rounds(Stmt.Loop loop, Node repeated) {
        if (loop.setup.size() != 1
                || !loop.body.contains(repeated)
                || !(loop.setup.get(0) instanceof Variable counter)
                || counter.initializer == null
                || !Expressions.isWhole(counter)
                || !(loop.condition instanceof Expr.Binary test)
                || !test.operator.matches("<=?")
                || resolver.variable(test.left) != counter
                || loop.updates.size() != 1
                || !(loop.updates.get(0) instanceof Expr.Unary step)
                || !step.operator.equals("++")
                || !resolver.references().writes(counter).equals(List.of(step))) {
            return null;
        }
        OptionalInt start = constant(counter.initializer);
        OptionalInt end = constant(test.right);
        int extra = test.operator.equals("<=") ? 1 : 0;
        if (start.isEmpty()) {
            return null;
        } else if (end.isPresent()) {
            long past = (long) end.getAsInt() + extra;
            // The counter would wrap around before it got there.
            return past > Integer.MAX_VALUE
                    ? null
                    : new Count(Math.max(0, Math.min(Integer.MAX_VALUE, past - start.getAsInt())), null);
        }
        return extra == 0 && start.getAsInt() >= 0 ? limit(test.right) : null;
    }

    private @Nullable Count limit(Expr end) {
        if (end instanceof Expr.Call size && size.target() != null && roles.is(size, ContainerRole.MEASURES)) {
            return sizeOf(Objects.requireNonNull(size.target()));
        } else if (end instanceof Expr.Select length
                && resolver.typeOf(length.target).isArray()) {
            return sizeOf(length.target);
        }
        Variable number = knownAtSite(end);
        return number != null && number.type.name().equals("int") ? new Count(1, number.name()) : null;
    }

    private OptionalInt constant(Expr number) {
        Quantity value = Expressions.isConstant(resolver, number)
                ? model.values().number(new Value(number, Frame.NONE))
                : Quantity.UNKNOWN;
        return value.isConstant() && value.is((int) value.low(1))
                ? OptionalInt.of((int) value.low(1))
                : OptionalInt.empty();
    }

    /** The size of a collection or array, if it is the same where the pool is made as where it is used. */
    private @Nullable Count sizeOf(Expr elements) {
        if (elements instanceof Expr.NewArray array && array.sizes.isEmpty()) {
            return new Count(array.elements.size(), null);
        } else if (elements instanceof Expr.Call call
                && call.arguments.size() > 1
                && roles.is(call, ContainerRole.GATHERS)
                && roles.is(call, EditRole.HAS_FIXED_SIZE)) {
            return new Count(call.arguments.size(), null);
        }
        Variable variable = knownAtSite(elements);
        if (variable == null) {
            return null;
        }
        Expr made = variable.initializer;
        boolean isFixed = made instanceof Expr.NewArray
                || (isOfJdk(made, EditRole.HAS_FIXED_SIZE) && !isOfJdk(made, EditRole.MAKES_OWN_COLLECTION));
        if (resolver.typeOf(variable).isArray()) {
            return isFixed || isMeasuredBefore(variable) ? new Count(1, variable.name() + ".length") : null;
        }
        boolean holds = isFixed
                || (isOfJdk(made, EditRole.MAKES_OWN_COLLECTION)
                        && resolver.references().uses(variable).stream().allMatch(this::keepsSize));
        return holds && resolver.isA(variable, Types.COLLECTION) ? new Count(1, variable.name() + ".size()") : null;
    }

    private boolean isOfJdk(@Nullable Expr made, EditRole role) {
        return made instanceof Expr.Invocation call
                && !(call instanceof Expr.MethodRef)
                && !(call instanceof Expr.New creation && creation.body != null)
                && roles.is(call, role)
                && resolver.callee(call).owner().isJdk();
    }

    /** A local variable or parameter that has its one value before the pool is made. */
    private @Nullable Variable knownAtSite(Expr name) {
        Variable variable = name instanceof Expr.Name ? resolver.variable(name) : null;
        return variable != null
                        && Expressions.isFixedLocal(resolver, variable)
                        && variable.end <= site.start
                        && variable.routine() == site.routine()
                        && (variable.initializer != null || variable.position() >= 0)
                ? variable
                : null;
    }

    /** Then it is not null. */
    private boolean isMeasuredBefore(Variable array) {
        return resolver.references().uses(array).stream()
                .anyMatch(use -> use.parent() instanceof Expr.Select length
                        && length.routine() == site.routine()
                        && Statements.around(length) instanceof Variable holder
                        && holder.parent() == site.parent().parent()
                        && holder.start < site.start
                        && holder.initializer != null
                        && (holder.initializer == length
                                || Expressions.argumentsOf(holder.initializer).contains(length))
                        && (holder.initializer != site || isFirstArgument(length)));
    }

    private boolean isFirstArgument(Expr argument) {
        return Expressions.argumentsOf(site).indexOf(argument) == 0;
    }

    /** Whether this use of a collection that no other code can reach leaves it so, and is over before the pool is made. */
    private boolean keepsSize(Expr use) {
        if (!(use.parent() instanceof Expr.Call call)) {
            return use.parent() instanceof Stmt.ForEach;
        } else if (call.target() != use) {
            return roles.is(call, TaskRole.SUBMITS_BATCH) && resolver.variable(call.target()) == site.parent();
        }
        return roles.fits(call, ContainerRole.ONLY_READS)
                || (roles.fits(call, EditRole.KEEPS_COLLECTION_PRIVATE)
                        && call.routine() == site.routine()
                        && call.end <= site.start);
    }
}
