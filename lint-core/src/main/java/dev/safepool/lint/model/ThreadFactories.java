package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Tracker;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads thread factories, to see what they do with the threads that they make. */
final class ThreadFactories {
    private final Model model;
    private final Values values;
    private final Resolver resolver;
    private final Roles roles;
    private final Set<Node> underWay = new HashSet<>();

    ThreadFactories(Model model) {
        this.model = model;
        this.values = model.values();
        this.resolver = model.resolver();
        this.roles = model.roles();
    }

    /** True only if every factory that the value can be is seen to set no name. */
    boolean isUnnamed(Value factory) {
        List<Value> origins = values.origins(factory);
        if (origins.isEmpty() || !underWay.add(factory.node())) {
            return false;
        }
        boolean unnamed = origins.stream().allMatch(this::namesNothing);
        underWay.remove(factory.node());
        return unnamed;
    }

    private boolean namesNothing(Value factory) {
        Node node = factory.node();
        if (roles.is(node, ThreadRole.DEFAULT_FACTORY)) {
            return true;
        } else if (node instanceof Expr.MethodRef reference && Resolver.constructs(reference)) {
            Type made = resolver.callee(reference).owner();
            return made.name().equals(Types.THREAD)
                    || (resolver.methods(made, Method.CONSTRUCTOR).size() == 1 && constructsUnnamed(made, factory));
        } else if (roles.is(node, ThreadRole.BUILDS_FACTORY)) {
            return isBuiltUnnamed(factory);
        }
        Frame run = model.calls().run(factory, ThreadRole.MAKES_THREAD, 1);
        List<Value> threads = run == null ? List.of() : threadsOf(run);
        return !threads.isEmpty() && threads.stream().allMatch(this::isUnnamedThread);
    }

    private List<Value> threadsOf(Frame run) {
        List<Value> threads = new ArrayList<>();
        Functions.results(run.routine()).forEach(result -> threads.addAll(values.origins(result, run)));
        return threads;
    }

    private boolean isBuiltUnnamed(Value build) {
        Value builder = builderOf(build);
        return builder != null
                && builderUses(builder).every(step -> switch (step.kind()) {
                    case CALLED ->
                        !roles.fits(step.node(), ThreadRole.NAMES_THREADS)
                                && !roles.fits(step.node(), ThreadRole.DELEGATES);
                    case PASSED, ESCAPED, CONTAINED -> false;
                    default -> true;
                });
    }

    /** Where the builder starts on which a step is called, if that can be seen. */
    private @Nullable Value builderOf(Value step) {
        Set<Node> seen = new HashSet<>();
        Value builder = step;
        while (builder.node() instanceof Expr.Call call && !roles.is(call, ThreadRole.STARTS_BUILDER)) {
            Expr target = call.target();
            List<Value> origins = target == null ? List.of() : values.origins(target, builder.frame());
            if (origins.size() != 1 || !seen.add(call)) {
                return null;
            }
            builder = origins.get(0);
        }
        return builder.node() instanceof Expr.Invocation ? builder : null;
    }

    private Search<Use> builderUses(Value builder) {
        return new Tracker(
                        values,
                        call -> call.target() != null
                                && !roles.fits(call, ThreadRole.BUILDS_FACTORY)
                                && !roles.fits(call, ThreadRole.MAKES_THREAD))
                .follow(builder)
                .all();
    }

    private boolean isUnnamedThread(Value thread) {
        boolean madeUnnamed;
        if (thread.node() instanceof Expr.Call call && roles.is(call, ThreadRole.MAKES_THREAD)) {
            Expr delegate = call.target();
            madeUnnamed = delegate != null && isUnnamed(new Value(delegate, thread.frame()));
        } else {
            madeUnnamed =
                    thread.node() instanceof Expr.New creation && constructsUnnamed(resolver.typeOf(creation), thread);
        }
        return madeUnnamed
                && values.uses(thread)
                        .all()
                        .none(use -> use.kind() == Use.Kind.PASSED || roles.fits(use.node(), ThreadRole.SETS_NAME));
    }

    /** A thread's own code may name it too, when it is made or when it starts. */
    private boolean constructsUnnamed(Type type, Value creation) {
        return resolver.types().libraryBase(type).name().equals(Types.THREAD)
                && nameArgument(creation) == null
                && !setsNames(type)
                && !setsNames(creation.node());
    }

    boolean setsNames(Type type) {
        return resolver.types().ancestors(type).stream()
                .map(Type::declaration)
                .anyMatch(declaration -> declaration != null && setsNames(declaration));
    }

    private boolean setsNames(Node scope) {
        return resolver.libraries().methodNames(ThreadRole.SETS_NAME).stream()
                .anyMatch(name -> !scope.unit().named(name, scope).isEmpty());
    }

    private @Nullable Value nameArgument(Value thread) {
        List<Value> arguments = model.libraryArguments(thread);
        if (arguments.size() > 2) {
            return arguments.get(2);
        }
        Value last = arguments.isEmpty() ? null : arguments.get(arguments.size() - 1);
        if (last == null || resolver.isA(last.node(), Types.STRING)) {
            return last;
        }
        Variable variable = resolver.variable(last.node());
        boolean isTask = arguments.size() == 1
                || last.node() instanceof Expr.Lambda
                || resolver.isA(last.node(), Types.RUNNABLE)
                || (variable != null && variable.parent() instanceof Expr.Lambda);
        return isTask ? null : last;
    }

    /** The string from which the factory makes its threads' names, where that is plain to see. */
    @Nullable
    Value nameGivenTo(Value factory) {
        List<Value> origins = values.origins(factory);
        return origins.size() == 1 ? nameGivenIn(origins.get(0)) : null;
    }

    @Nullable
    Value nameGivenIn(Value origin) {
        for (Expr.Invocation call : origin.node().all(Expr.Invocation.class)) {
            boolean names = call == origin.node()
                    || makesThread(call)
                    || roles.fits(call, ThreadRole.SETS_NAME)
                    || roles.fits(call, ThreadRole.NAMES_THREADS);
            for (Expr argument : names ? call.arguments : List.<Expr>of()) {
                if (resolver.isA(argument, Types.STRING)) {
                    return new Value(argument, origin.frame());
                }
            }
        }
        return null;
    }

    private boolean makesThread(Expr.Invocation call) {
        return Resolver.constructs(call)
                && resolver.types().isA(resolver.callee(call).owner(), Types.THREAD);
    }

    boolean makesVirtualThreads(Value factory) {
        return invokes(factory, call -> roles.is(call, ThreadRole.VIRTUAL_BUILDER));
    }

    /** An unknown factory is seen to make neither kind. */
    boolean makesPlatformThreads(Value factory) {
        return invokes(
                factory,
                call -> makesThread(call)
                        || roles.isAny(call, ThreadRole.PLATFORM_BUILDER, ThreadRole.DEFAULT_FACTORY));
    }

    private boolean invokes(Value factory, Predicate<Expr.Invocation> test) {
        return values.origins(factory).stream()
                .flatMap(origin -> origin.node().all(Expr.Invocation.class).stream())
                .anyMatch(test);
    }

    /** A thread that the factory makes without the pool's worker in it, if every factory that it can be does that. */
    Optional<Node> threadWithoutWorker(Value factory) {
        Node evidence = null;
        for (Value origin : values.origins(factory)) {
            if (origin.node() instanceof Expr.MethodRef reference && Resolver.constructs(reference)) {
                List<Method> constructors =
                        resolver.methods(resolver.callee(reference).owner(), Method.CONSTRUCTOR).stream()
                                .filter(constructor -> constructor.parameters.size() == 1)
                                .toList();
                if (constructors.size() != 1
                        || !isDropped(constructors.get(0).parameters.get(0))) {
                    return Optional.empty();
                }
                evidence = reference;
                continue;
            }
            Frame run = model.calls().run(origin, ThreadRole.MAKES_THREAD, 1);
            List<Variable> parameters = run == null
                    ? List.of()
                    : run.routine() instanceof Expr.Lambda lambda
                            ? lambda.parameters
                            : ((Method) run.routine()).parameters;
            List<Value> threads =
                    run == null || parameters.size() != 1 || !isDropped(parameters.get(0)) ? List.of() : threadsOf(run);
            if (threads.isEmpty()) {
                return Optional.empty();
            }
            evidence = threads.get(0).node();
        }
        return Optional.ofNullable(evidence);
    }

    /** Code may still put the worker's text or hash into a name. */
    private boolean isDropped(Variable worker) {
        return resolver.references().uses(worker).stream()
                .allMatch(use -> use.parent() instanceof Expr.Binary
                        || (use.parent() instanceof Expr.Call call
                                && call.target() == use
                                && !roles.fits(call, TaskRole.RUNS)));
    }
}
