package dev.safepool.lint.flow;

import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who calls whom: the one account of that in the analysis. An edge is worked out when it is first asked for, since
 * each may mean parsing more code.
 */
public final class CallGraph {
    private final Values values;
    private final Resolver resolver;
    private final Callers callers;
    private final Memo<Method, List<Method>> overrides;

    CallGraph(Values values) {
        this.values = values;
        this.resolver = values.resolver;
        this.callers = new Callers(resolver);
        this.overrides = resolver.memos().add();
    }

    /** The project's code that the call runs. Empty if it runs a library's code, or code that can't be told. */
    public List<Frame> runs(Expr.Invocation call, Frame frame) {
        return values.dispatch.runs(call, frame);
    }

    /** As {@link #runs}, or else the functions that a library runs before the call returns. */
    public List<Frame> runsOnThisThread(Expr.Invocation call, Frame frame) {
        List<Frame> runs = new ArrayList<>(runs(call, frame));
        if (call.target() != null
                && !(call.target() instanceof Expr.Self)
                && runs.removeIf(this::isHandedOverByProxy)) {
            return runs;
        }
        if (runs.isEmpty() && resolver.roles().is(call, ContainerRole.RUNS_AT_ONCE)) {
            for (Expr argument : call.arguments) {
                Frame run =
                        Functions.isFunction(argument) ? run(new Value(argument, frame), TaskRole.FUNCTION, -1) : null;
                if (run != null) {
                    runs.add(run);
                }
            }
        }
        return runs;
    }

    private boolean isHandedOverByProxy(Frame run) {
        return run.routine() instanceof Method method
                && Dispatch.isVirtual(method)
                && resolver.roles().isAnnotated(method, AnnotationRole.RUNS_ELSEWHERE);
    }

    /** The run of a function, or of an object's method with this role, that a library starts. */
    public @Nullable Frame run(Value origin, Role role, int arity) {
        return values.dispatch.run(origin, role, arity);
    }

    /** The runs of the project's constructors that a creation goes through, the first one first. */
    public List<Frame> constructors(Value creation) {
        List<Frame> runs = new ArrayList<>();
        Set<Method> seen = new HashSet<>();
        Expr.Invocation call = (Expr.Invocation) creation.node();
        Frame frame = creation.frame();
        Callee callee = resolver.callee(call);
        Method constructor = callee.method() != null ? callee.method() : resolver.implicitConstructor(callee.owner());
        while (constructor != null && seen.add(constructor)) {
            frame = call != null ? frame.enter(call, constructor) : frame.enter(null, constructor, frame, null);
            runs.add(frame);
            call = constructor.delegation();
            Method written = call == null ? null : resolver.callee(call).method();
            constructor = written != null
                    ? written
                    : resolver.implicitConstructor(resolver.superclass(constructor.enclosingType()));
        }
        return runs;
    }

    /** The invocations that may run the method: those of it, and those of a method that it overrides. */
    public List<Expr.Invocation> callers(Method method) {
        return callers.of(method);
    }

    /** Those in its own file and, if asked for, in the files that name its class. */
    public List<Expr.Invocation> nearbyCallers(Method method, boolean inClientsToo) {
        return callers.near(method, inClientsToo);
    }

    /** Whether a library, a framework, another project, or a call that can't be resolved may call the method. */
    public boolean mayHaveUnseenCallers(Method method) {
        return callers.mayHaveUnseen(method);
    }

    public boolean implementsLibraryMethod(Method method) {
        return callers.implementsLibraryMethod(method);
    }

    /** The methods with a body that override this one in the project's named classes, or that they inherit for it. */
    public List<Method> overrides(Method method) {
        return overrides.answer(method, key -> {
            Set<Method> found = new LinkedHashSet<>();
            for (TypeDecl subtype : Dispatch.isVirtual(method)
                    ? resolver.subtypes().of(Type.of(method.enclosingType()))
                    : List.<TypeDecl>of()) {
                for (Method candidate : subtype.methods(method.name())) {
                    if (candidate.body != null && resolver.overridden(candidate).contains(method)) {
                        found.add(candidate);
                    }
                }
                found.addAll(inheritedFor(method, subtype));
            }
            return List.copyOf(found);
        });
    }

    private List<Method> inheritedFor(Method method, TypeDecl subtype) {
        if (method.enclosingType().kind != TypeDecl.Kind.INTERFACE) {
            return List.of();
        }
        List<Method> inherited = resolver.methods(resolver.superclass(subtype), method.name());
        return inherited.contains(method)
                ? List.of()
                : inherited.stream()
                        .filter(candidate -> candidate.body != null
                                && resolver.subtypes()
                                        .implementedForHeirs(candidate)
                                        .contains(method))
                        .toList();
    }

    /** All that these runs do on their own thread. */
    public CallTree from(List<Frame> runs) {
        return new CallTree(values, runs);
    }

    /** The runs, and those that the function gives for each, as values whose node is the routine. */
    public Walk descend(List<Frame> runs, Function<Frame, List<Frame>> callees) {
        Function<List<Frame>, List<Value>> entered = frames ->
                frames.stream().map(run -> new Value(run.routine(), run)).toList();
        return new Walk(
                values.budgets, Limit.CALLEES, entered.apply(runs), run -> entered.apply(callees.apply(run.frame())));
    }

    /** The code, and the code that the function gives as leading to each step. */
    public Walk climb(Value code, Function<Value, List<Value>> callers) {
        return new Walk(values.budgets, Limit.CALLERS, List.of(code), callers);
    }

    /** All that leads to this code on its own thread. Where a frame names the caller, no other one counts. */
    public Walk to(List<Value> code) {
        return leadUp(Limit.CALLERS, code, this::callers);
    }

    /** As {@link #to}, within the files of the code and the files that use their classes by name. */
    public Walk nearbyTo(List<Value> code) {
        Set<Unit> home = code.stream()
                .flatMap(start -> start.frame().wayTo(start.node()).stream())
                .map(step -> step.node().unit())
                .collect(Collectors.toSet());
        return leadUp(Limit.CALLERS, code, method -> nearbyCallers(method, home.contains(method.unit())));
    }

    /** As {@link #to}, for evidence: without the calls that may run another implementation, or that only make an object. */
    public Walk surelyTo(List<Value> code, BiPredicate<Expr.Invocation, Method> counts) {
        return leadUp(
                Limit.EVIDENCE,
                code,
                method -> method.isConstructor()
                        ? List.of()
                        : nearbyCallers(method, !implementsLibraryMethod(method) && isOnlyImplementation(method))
                                .stream()
                                .filter(call -> counts.test(call, method))
                                .toList());
    }

    private Walk leadUp(Limit limit, List<Value> code, Function<Method, List<Expr.Invocation>> callersOf) {
        Set<Node> climbed = new HashSet<>();
        return new Walk(values.budgets, limit, code, step -> {
            Node routine = step.node().routine();
            Frame run = step.frame();
            // A helper may hand its work to another thread, in a task of its own, and then its caller leads nowhere.
            if (run.call() != null && run.routine() == routine) {
                return List.of(new Value(run.call(), run.caller()));
            }
            List<? extends Expr> users = climbed.contains(routine)
                    ? List.of()
                    : routine instanceof Expr.Lambda lambda
                            ? List.of(lambda)
                            : routine instanceof Method method && !method.isInitializer()
                                    ? callersOf.apply(method)
                                    : List.of();
            List<Value> calls =
                    users.stream().flatMap(user -> callsThrough(user).stream()).toList();
            climbed.add(routine);
            return calls;
        });
    }

    /** A helper that runs a function, as {@code locked(() -> ...)} does, runs it for this one caller only. */
    private List<Value> callsThrough(Expr user) {
        if (!Functions.isFunction(user)) {
            return List.of(Value.of(user));
        }
        return resolver.roles().is(user.parent(), ContainerRole.RUNS_AT_ONCE)
                ? List.of(Value.of(user.parent()))
                : values.uses(Value.of(user))
                        .ofKind(Use.Kind.CALLED)
                        .map(Use::value)
                        .all();
    }

    /** Whether a call of a method that this one overrides can only run this one. */
    private boolean isOnlyImplementation(Method method) {
        return Stream.concat(
                        resolver.overridden(method).stream(), resolver.subtypes().implementedForHeirs(method).stream())
                .allMatch(inherited ->
                        inherited.body == null && overrides(inherited).size() == 1);
    }
}
