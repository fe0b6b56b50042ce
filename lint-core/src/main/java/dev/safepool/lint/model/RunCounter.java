package dev.safepool.lint.model;

import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the runs of code in one run of the program, by its loops, its flags and its callers. */
class RunCounter {
    final Model model;
    final Roles roles;
    private final Map<Node, Count> known = new HashMap<>();
    private final Set<Node> underWay = new HashSet<>();

    RunCounter(Model model) {
        this.model = model;
        this.roles = model.roles();
    }

    Count runsOf(Node code) {
        Optional<Variable> flag = new OnceFlags(model).guarding(code);
        if (flag.isPresent()) {
            return flag.get().isStatic()
                    ? Count.ONE
                    : objectsOf(code.enclosingType().named());
        }
        Count rounds = roundsAround(code, null);
        return rounds.isMany() ? rounds : runsOfRoutine(code.routine()).repeated(rounds);
    }

    /** Of the loops around the code, but for those that are around the other code too. */
    final Count roundsAround(Node code, @Nullable Node other) {
        Count rounds = Count.ONE;
        for (Stmt loop = code.enclosingLoop();
                loop != null && (other == null || !loop.contains(other));
                loop = loop.enclosingLoop()) {
            if (model.values().flowOf(code.routine()).mayFollow(code, code)) {
                rounds = rounds.repeated(roundsOf(loop, code));
            }
        }
        return rounds;
    }

    Count roundsOf(Stmt loop, Node code) {
        return Loops.mostRounds(model, loop).map(Count::of).orElse(Count.MANY);
    }

    Count runsOfRoutine(Node routine) {
        return remembered(routine, () -> {
            if (routine instanceof Expr.Lambda lambda) {
                return runsOfFunction(lambda);
            } else if (routine instanceof Method method && !method.isConstructorOrInitializer()) {
                return runsOfMethod(method);
            }
            boolean isStatic = routine instanceof Variable field
                    ? field.isStatic()
                    : routine instanceof Method block && block.modifiers().isStatic();
            return isStatic || routine instanceof TypeDecl.Header ? Count.ONE : objectsOf(routine.enclosingType());
        });
    }

    /** A thread or a pool runs it once each time that it is handed over. */
    Count runsOfFunction(Expr function) {
        Node taker = function.parent();
        boolean once = (taker instanceof Expr.New && model.resolver().isA(taker, Types.THREAD))
                || roles.isAny(
                        taker, TaskRole.EXECUTES, TaskRole.SUBMITS, TaskRole.SCHEDULES_ONCE, TaskRole.STARTS_STAGE);
        return once ? runsOf(taker) : Count.MANY;
    }

    Count runsOfMethod(Method method) {
        Lifetimes lifetimes = model.lifetimes();
        if (roles.is(method, EffectRole.STARTS_PROGRAM)) {
            return Count.ONE;
        } else if (roles.isAnnotated(method, AnnotationRole.BEAN)) {
            return lifetimes.hasShortScope(method) ? Count.MANY : Count.ONE;
        } else if (lifetimes.setsUp(method)) {
            return method.modifiers().isStatic() || !lifetimes.hasShortScope(method.enclosingType())
                    ? Count.ONE
                    : Count.MANY;
        } else if (roles.isAnnotated(method, AnnotationRole.OVERRIDES)
                || lifetimes.trigger(method).isPresent()) {
            return roles.is(method, LifecycleRole.STARTS)
                            && lifetimes.trigger(method).isEmpty()
                    ? objectsOf(method.enclosingType())
                    : Count.MANY;
        }
        return model.calls().callers(method).isEmpty() && !method.modifiers().isPrivate()
                ? Count.MANY
                : runsOfCallers(method);
    }

    final Count runsOfCallers(Method method) {
        return sum(
                model.calls().callers(method),
                caller -> caller instanceof Expr.MethodRef ? runsOfFunction(caller) : runsOf(caller));
    }

    /** Of the class and its subclasses. With none in sight, something that can't be seen makes them. */
    Count objectsOf(TypeDecl type) {
        return remembered(type, () -> {
            if (type.isAnonymous()) {
                return runsOf(type.parent());
            } else if (type.kind == TypeDecl.Kind.ENUM) {
                return Count.of(type.header().fields.size());
            } else if (model.lifetimes().isComponent(type)) {
                return model.lifetimes().hasShortScope(type) ? Count.MANY : Count.ONE;
            }
            List<Expr.Invocation> creations = model.resolver().references().creations(Type.of(type));
            List<TypeDecl> subclasses = model.resolver().subtypes().direct(Type.of(type));
            Count own = sum(creations, creation -> creation instanceof Expr.New ? runsOf(creation) : Count.MANY);
            return own.isMany() || (creations.isEmpty() && subclasses.isEmpty())
                    ? Count.MANY
                    : own.plus(sum(subclasses, this::objectsOf));
        });
    }

    /** Stops as soon as it is many, since each further term may mean a search. */
    static <T> Count sum(List<T> terms, Function<T, Count> count) {
        Count total = Count.NONE;
        for (T term : terms) {
            total = total.plus(count.apply(term));
            if (total.isMany()) {
                return Count.MANY;
            }
        }
        return total;
    }

    private Count remembered(Node key, Supplier<Count> work) {
        Count count = known.get(key);
        if (count != null || !underWay.add(key)) {
            return count != null ? count : Count.MANY;
        }
        try {
            model.budgets.check(Limit.CALLERS, underWay.size(), key);
            count = work.get();
        } finally {
            underWay.remove(key);
        }
        if (!count.isSuccession()) {
            known.put(key, count);
        }
        return count;
    }
}
