package dev.safepool.lint.load;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Bound.Basis;
import dev.safepool.lint.load.Bound.Measure;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The numbers and sizes that are proven: constants, and those that can be read where a pool is made and cannot change. */
public final class Certainties {
    private final Resolver resolver;
    private final Roles roles;
    private final Expr.Invocation site;

    Certainties(Model model, Expr.Invocation site) {
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.site = site;
    }

    /** Whether it is a constant whole number to the compiler, so that no caller or order of initialization has a say. */
    public static boolean isConstant(Resolver resolver, Node code) {
        return isConstant(resolver, code, new HashSet<>());
    }

    private static boolean isConstant(Resolver resolver, Node code, Set<Variable> around) {
        if (code instanceof Expr.Name || code instanceof Expr.Select) {
            Variable variable = resolver.variable(code);
            if (variable == null) {
                return resolver.fieldOwner((Expr) code).isJdk();
            }
            boolean constant = variable.initializer != null
                    && variable.type.name().matches("int|long")
                    && (variable.isFinal() || isFixedLocal(resolver, variable))
                    && around.add(variable)
                    && isConstant(resolver, variable.initializer, around);
            around.remove(variable);
            return constant;
        } else if (code instanceof Expr.Literal literal) {
            return literal.value instanceof Integer || literal.value instanceof Long;
        }
        return (code instanceof Expr.Binary || code instanceof Expr.Unary || code instanceof Expr.Cast)
                && code.children().stream().allMatch(part -> isConstant(resolver, part, around));
    }

    /** Whether it is an effectively final local variable or parameter. */
    public static boolean isFixedLocal(Resolver resolver, @Nullable Variable variable) {
        return variable != null
                && !variable.isField()
                && resolver.references().writes(variable).isEmpty();
    }

    static @Nullable Expr measured(Resolver resolver, Node size) {
        if (size instanceof Expr.Call call && resolver.roles().is(call, ContainerRole.MEASURES)) {
            return call.target();
        }
        return size instanceof Expr.Select length
                        && resolver.typeOf(length.target).isArray()
                ? length.target
                : null;
    }

    @Nullable
    Bound number(Expr number) {
        Variable variable = knownAtSite(number);
        return variable != null && variable.type.name().equals("int") ? proven(variable.name()) : null;
    }

    @Nullable
    Bound size(Expr elements) {
        if (elements instanceof Expr.NewArray array && array.sizes.isEmpty()) {
            return Bound.proven(array.elements.size());
        } else if (elements instanceof Expr.Call call
                && call.arguments.size() > 1
                && roles.is(call, ContainerRole.GATHERS)
                && roles.is(call, EditRole.HAS_FIXED_SIZE)) {
            return Bound.proven(call.arguments.size());
        }
        Variable variable = knownAtSite(elements);
        if (variable == null) {
            return null;
        }
        Expr made = variable.initializer;
        boolean isFixed = made instanceof Expr.NewArray
                || (isOfJdk(made, EditRole.HAS_FIXED_SIZE) && !isOfJdk(made, EditRole.MAKES_OWN_COLLECTION));
        if (resolver.typeOf(variable).isArray()) {
            return isFixed || isMeasuredBefore(variable) ? proven(variable.name() + ".length") : null;
        }
        boolean holds = isFixed
                || (isOfJdk(made, EditRole.MAKES_OWN_COLLECTION)
                        && resolver.references().uses(variable).stream().allMatch(this::keepsSize));
        return holds && resolver.isA(variable, Types.COLLECTION) ? proven(variable.name() + ".size()") : null;
    }

    private static Bound proven(String code) {
        return Bound.oneFor(new Measure("", code, Measure.Source.DATA), Basis.PROVEN);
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
                        && site.parent() instanceof Variable
                        && isFixedLocal(resolver, variable)
                        && variable.end <= site.start
                        && variable.routine() == site.routine()
                        && (variable.initializer != null || variable.position() >= 0)
                ? variable
                : null;
    }

    /** Then it is not null. */
    private boolean isMeasuredBefore(Variable array) {
        return resolver.references().uses(array).stream().map(Node::parent).anyMatch(length -> {
            Node user =
                    length.parent() instanceof Expr.Invocation call && call.arguments.contains(length) ? call : length;
            return length instanceof Expr.Select
                    && user.parent() instanceof Variable holder
                    && holder.parent() == site.parent().parent()
                    && holder.start < site.start
                    && (user != site || site.arguments.get(0) == length);
        });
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
