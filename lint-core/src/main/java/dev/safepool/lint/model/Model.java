package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.Annotations;
import dev.safepool.lint.library.Api;
import dev.safepool.lint.library.JdkApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a project does with threads. Each part is worked out when first asked for, on one thread. */
public final class Model {
    private final Resolver resolver;
    private final Values values;
    private final Map<Node, List<Pool>> poolsByUse = new HashMap<>();
    private final Map<Node, Pool> instances = new HashMap<>();
    private @Nullable List<Pool> pools;

    public Model(Project project) {
        resolver = new Resolver(project, new JdkApi());
        values = new Values(resolver);
    }

    public Resolver resolver() {
        return resolver;
    }

    public Values values() {
        return values;
    }

    /** Every pool. One that a factory or subclass makes is listed once for each caller. */
    public List<Pool> pools() {
        if (pools == null) {
            pools = new PoolFinder(this).findAll();
        }
        return pools;
    }

    /** Every call of, or reference to, one of the methods. */
    public List<Expr.Invocation> calls(Api api) {
        List<Expr.Invocation> found = new ArrayList<>();
        for (String method : api.methods()) {
            for (Expr.Invocation call : resolver.references().callsNamed(method)) {
                if (resolver.is(call, api)) {
                    found.add(call);
                }
            }
        }
        return found;
    }

    /** Every {@code new} of a library class, or of a subclass of it. */
    public List<Expr.Invocation> creations(String libraryClass) {
        References references = resolver.references();
        List<Expr.Invocation> found = references.creations(Type.named(libraryClass));
        references
                .subclasses(Type.named(libraryClass))
                .forEach(subclass -> found.addAll(references.creations(Type.of(subclass))));
        return found;
    }

    /** The pools that a call is seen to be made on. */
    public List<Pool> poolsOf(Expr.Invocation call) {
        if (poolsByUse.isEmpty()) {
            pools().forEach(pool -> pool.usage()
                    .usedAt()
                    .forEach(use -> poolsByUse
                            .computeIfAbsent(use, key -> new ArrayList<>())
                            .add(pool)));
        }
        return poolsByUse.getOrDefault(call, List.of());
    }

    /** Whether the code is a library call or a {@code new} that makes a pool. */
    public boolean makesPool(Node code) {
        return poolMadeBy(code) != null;
    }

    /** The thread factory among the arguments of a library call that makes a pool. */
    public @Nullable Node factoryArgument(Node code) {
        Pool pool = poolMadeBy(code);
        Value factory = pool == null ? null : pool.settings().argument(Setting.FACTORY);
        return factory != null && factory.node().parent() == code ? factory.node() : null;
    }

    private @Nullable Pool poolMadeBy(Node code) {
        if (instances.isEmpty()) {
            pools().forEach(pool -> instances.putIfAbsent(pool.instance().node(), pool));
        }
        return instances.get(code);
    }

    /** The calls that are made on an object, wherever it goes. */
    public List<Expr.Invocation> callsOn(Value object) {
        List<Expr.Invocation> calls = new ArrayList<>();
        for (Use use : values.uses(object, call -> false)) {
            if (use.kind() == Use.Kind.CALLED) {
                calls.add((Expr.Invocation) use.node());
            }
        }
        return calls;
    }

    /** The arguments that a creation gives, through any subclass's constructors, to the library's constructor. */
    List<Value> libraryArguments(Value creation) {
        Expr.Invocation call = (Expr.Invocation) creation.node();
        Frame frame = creation.frame();
        Set<Method> seen = new HashSet<>();
        while (resolver.callee(call).owner().declaration() != null) {
            Callee callee = resolver.callee(call);
            Method constructor =
                    callee.method() != null ? callee.method() : resolver.implicitConstructor(callee.owner());
            while (constructor != null && seen.add(constructor) && constructor.delegation() == null) {
                constructor = resolver.implicitConstructor(resolver.superclass(constructor.enclosingType()));
            }
            Expr.Invocation delegation = constructor == null ? null : constructor.delegation();
            if (constructor == null
                    || delegation == null
                    || frame.depth() > seen.size() + creation.frame().depth()) {
                return List.of();
            }
            frame = frame.enter(call, constructor);
            call = delegation;
        }
        List<Value> arguments = new ArrayList<>();
        for (Expr argument : call.arguments) {
            arguments.add(new Value(argument, frame));
        }
        return arguments;
    }

    /** The calls that the constructors and initializers of a project's class make on the new object. */
    public List<Expr.Call> callsWhileConstructing(Type type) {
        List<Expr.Call> calls = new ArrayList<>();
        List<Method> routines = new ArrayList<>(resolver.methods(type, Method.CONSTRUCTOR));
        routines.addAll(resolver.methods(type, Method.INITIALIZER));
        for (Method routine : routines) {
            for (Expr.Call call : routine.own(Expr.Call.class)) {
                if (call.target() == null || call.target() instanceof Expr.Self) {
                    calls.add(call);
                }
            }
        }
        return calls;
    }

    /** Whether the code runs while its object or class is being set up. */
    public boolean initializes(Node code) {
        if (!(code.routine() instanceof Method method)) {
            return code.routine() instanceof Variable;
        }
        List<Expr.Invocation> callers =
                method.modifiers().isPrivate() ? resolver.references().callers(method) : List.of();
        return isSetUp(method)
                || (!callers.isEmpty() && callers.stream().allMatch(caller -> isSetUp(caller.routine())));
    }

    private static boolean isSetUp(Node routine) {
        return routine instanceof Method method
                && (method.isConstructorOrInitializer() || Annotations.runsOnce(method));
    }

    /** Whether the code runs at most once in a program, as {@code main} and static initializers do. */
    public boolean runsOnce(Node code) {
        Node at = code;
        for (int depth = 0;
                depth < 4 && at.enclosingLoop() == null && at.routine() instanceof Declaration routine;
                depth++) {
            boolean isStatic = routine instanceof Variable field
                    ? field.isStatic()
                    : routine.modifiers().isStatic();
            if (Annotations.runsOnce(routine) || routine.name().equals("main")) {
                return true;
            } else if (!(routine instanceof Method method) || method.isInitializer()) {
                return isStatic;
            } else if (!method.modifiers().isPrivate()
                    || resolver.references().callers(method).size() != 1) {
                return false;
            }
            at = resolver.references().callers((Method) routine).get(0);
        }
        return false;
    }
}
