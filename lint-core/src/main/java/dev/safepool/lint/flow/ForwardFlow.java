package dev.safepool.lint.flow;

import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows one value forward through variables, containers and the project's methods, for one {@link UseSegment}. */
final class ForwardFlow {
    /** This depth in containers stands for any greater one too, so that a container that holds itself ends. */
    private static final int DEEP = 3;

    /** How the value is held on the way: see {@link UseSegment.Meeting}. */
    private record Path(Frame frame, int nesting, boolean kept) {
        Path in(Frame other) {
            return new Path(other, nesting, kept);
        }

        Path at(int depth) {
            return new Path(frame, Math.min(depth, DEEP), kept);
        }
    }

    private record Visit(Node node, int nesting, @Nullable Node call) {}

    /** A method is followed once for each call of it, and what it returns goes back along every path to that call. */
    private record Activation(Set<Path> callers, Set<Integer> returnedAt) {}

    private final Values values;
    private final Resolver resolver;
    private final Roles roles;
    private final Predicate<Expr.Invocation> carries;
    private final Predicate<Type> mayHold;
    private final boolean isShared;
    private final Set<Visit> visited = new HashSet<>();
    private final Map<Node, Activation> activations = new HashMap<>();
    private final Set<UseSegment.Meeting> meetings = new LinkedHashSet<>();
    private List<Use> uses = List.of();

    ForwardFlow(Values values, Predicate<Expr.Invocation> carries, Predicate<Type> mayHold, boolean isShared) {
        this.mayHold = mayHold;
        this.values = values;
        this.resolver = values.resolver;
        this.roles = resolver.roles();
        this.carries = carries;
        this.isShared = isShared;
    }

    /** A variable stands for the unknown value that it starts with. */
    UseSegment from(Value value, boolean toAllCallers) {
        Path path = new Path(value.frame(), 0, toAllCallers);
        return collect(
                value.node() instanceof Variable unknown
                        ? () -> store(unknown, null, path)
                        : () -> follow(value.node(), path));
    }

    UseSegment from(UseSegment.Meeting meeting) {
        Path path = new Path(Frame.NONE, meeting.nesting(), meeting.kept());
        return collect(() -> values.definitions.reads(meeting.variable()).forEach(read -> follow(read, path)));
    }

    private UseSegment collect(Runnable search) {
        Search<Use> found = Search.run(list -> {
            uses = list;
            search.run();
        });
        return new UseSegment(found, List.copyOf(meetings));
    }

    private void follow(Node value, Path path) {
        if (!visited.add(new Visit(value, path.nesting, path.frame.call()))) {
            return;
        }
        values.budgets.check(Limit.USES, visited.size(), value);
        Node parent = value.parent();
        if (parent instanceof Expr.Invocation call) {
            if (call.target() == value) {
                called(call, path);
            } else {
                passed(call, call.arguments.indexOf(value), path);
            }
        } else if (parent instanceof Variable variable) {
            store(variable, null, path);
        } else if (parent instanceof Expr.Assign assign && assign.value == value) {
            assigned(assign, path);
        } else if (parent instanceof Stmt.Return || parent instanceof Expr.Lambda) {
            returned(value.routine(), path);
        } else if (parent instanceof Expr.InstanceOf test) {
            add(Use.Kind.TESTED, parent, path);
            test.bindings.forEach(binding -> store(binding, null, path));
        } else if (parent instanceof Expr.Cast) {
            add(Use.Kind.TESTED, parent, path);
            follow(parent, path);
        } else if (parent instanceof Expr.Conditional) {
            follow(parent, path);
        } else if (parent instanceof Stmt.Yield result) {
            follow(result.switchExpression(), path);
        } else if (parent instanceof Stmt.Try) {
            add(Use.Kind.CLOSED, parent, path);
        } else if (parent instanceof Stmt.Eval) {
            add(Use.Kind.DROPPED, value, path);
        } else if (parent instanceof Expr.NewArray) {
            gathered(parent, path);
        } else if (parent instanceof Expr.Switch) {
            escape(parent, path);
        } else if (parent instanceof Stmt.ForEach loop) {
            elements(path).forEach(element -> store(loop.variable, null, element));
        } else if (parent instanceof Expr.Index) {
            elements(path).forEach(element -> follow(parent, element));
        }
    }

    private static List<Path> elements(Path container) {
        return container.nesting == 0
                ? List.of()
                : container.nesting == DEEP
                        ? List.of(container, container.at(DEEP - 1))
                        : List.of(container.at(container.nesting - 1));
    }

    private void gathered(Node container, Path path) {
        add(Use.Kind.CONTAINED, container, path);
        follow(container, path.at(path.nesting + 1));
    }

    private void assigned(Expr.Assign assign, Path path) {
        Variable variable = resolver.variable(assign.target);
        if (variable != null) {
            store(variable, assign, path);
        } else if (assign.target instanceof Expr.Index element) {
            putInto(element.array, path);
        } else {
            escape(assign, path);
        }
        if (!(assign.parent() instanceof Stmt.Eval || assign.parent() instanceof Expr.Lambda)) {
            follow(assign, path);
        }
    }

    /** With no write, the value is the variable's first. */
    private void store(Variable variable, @Nullable Expr write, Path path) {
        add(Use.Kind.STORED, variable, path);
        if (variable.parent() instanceof Stmt.Try || roles.isAnnotated(variable, AnnotationRole.CLOSES)) {
            add(Use.Kind.CLOSED, variable, path);
        }
        if (variable.isField()) {
            meetings.add(new UseSegment.Meeting(variable, path.nesting, true));
        } else {
            for (Expr read : values.definitions.readsOf(variable, write)) {
                // A local class keeps what it captures, as in a field.
                boolean captured = read.enclosing(TypeDecl.class) != variable.enclosing(TypeDecl.class);
                follow(read, captured ? new Path(path.frame, path.nesting, true) : path);
            }
        }
    }

    private void putInto(Expr container, Path path) {
        add(Use.Kind.CONTAINED, container, path);
        Variable variable = resolver.variable(container);
        if (variable == null || !holdsOnlyNewContainers(variable)) {
            escape(container, path);
        }
        Path inside = path.at(path.nesting + 1);
        if (variable != null && (variable.isField() || path.frame == Frame.NONE)) {
            meetings.add(new UseSegment.Meeting(variable, inside.nesting, path.kept || variable.isField()));
        } else if (variable != null) {
            values.definitions.reads(variable).forEach(read -> follow(read, inside));
        }
    }

    /** Any other container may be known under more names than this one. */
    private boolean holdsOnlyNewContainers(Variable variable) {
        List<Expr> given = new ArrayList<>();
        resolver.references()
                .writes(variable)
                .forEach(write -> given.add(write instanceof Expr.Assign assign ? assign.value : write));
        if (variable.initializer != null) {
            given.add(variable.initializer);
        } else if (given.isEmpty() || variable.position() >= 0) {
            return false;
        }
        return given.stream()
                .allMatch(value -> value instanceof Expr.New
                        || value instanceof Expr.NewArray
                        || value instanceof Expr.Literal
                        || roles.is(value, ContainerRole.MAKES_CONTAINER));
    }

    private void called(Expr.Invocation call, Path path) {
        if (path.nesting == 0) {
            add(Use.Kind.CALLED, call, path);
            if (call instanceof Expr.Call && carries.test(call)) {
                follow(call, path);
            }
            return;
        }
        boolean visits = roles.fits(call, ContainerRole.VISITS) && !call.arguments.isEmpty();
        if (visits) {
            elements(path).forEach(element -> visit(call.arguments.get(0), element));
        }
        if (call instanceof Expr.MethodRef) {
            escape(call, path);
        } else if (roles.fits(call, ContainerRole.RETRIEVES)) {
            elements(path).forEach(element -> follow(call, element));
            if (roles.fits(call, ContainerRole.MAY_GIVE_ENTRY)) {
                follow(call, path);
            }
        } else if (roles.fits(call, ContainerRole.VIEWS)) {
            follow(call, path);
        } else if (!visits
                && !roles.fits(call, ContainerRole.STORES)
                && !roles.fits(call, ContainerRole.KEEPS_ELEMENTS)) {
            escape(call, path);
        }
    }

    private void visit(Expr function, Path element) {
        if (function instanceof Expr.Lambda lambda) {
            for (Variable parameter : lambda.parameters) {
                store(parameter, null, element);
            }
        } else if (function instanceof Expr.MethodRef reference) {
            Method method = resolver.callee(reference).method();
            if (method != null && method.body != null && !method.parameters.isEmpty()) {
                method.parameters.forEach(parameter -> store(parameter, null, element.in(Frame.NONE)));
            } else {
                add(Use.Kind.CALLED, reference, element);
            }
        } else {
            escape(function, element);
        }
    }

    private void passed(Expr.Invocation call, int position, Path path) {
        Method method = resolver.callee(call).method();
        Expr target = call.target();
        if (method != null && method.body != null && position >= 0) {
            enter(call, method, position, path);
        } else if (method != null
                && position >= 0
                && !values.calls().overrides(method).isEmpty()) {
            values.calls().overrides(method).forEach(implementation -> enter(call, implementation, position, path));
        } else if (carries.test(call) || (position == 0 && roles.is(call, ContainerRole.STANDS_FOR_ARGUMENT))) {
            add(Use.Kind.PASSED, call, path);
            follow(call, carries.test(call) ? path.at(0) : path);
        } else if (path.nesting == 0 && roles.is(call, PoolRole.KEEPS_BORROWED)) {
            add(Use.Kind.PASSED, call, path);
        } else if (position == call.arguments.size() - 1 && roles.is(call, ContainerRole.FALLS_BACK)) {
            follow(call, path);
        } else if (target != null && roles.is(call, ContainerRole.STORES)) {
            putInto(target, path);
        } else if (roles.is(call, ContainerRole.GATHERS)) {
            gathered(call, path);
        } else if (path.nesting > 0 && target != null && roles.is(call, ContainerRole.STORES_ALL)) {
            elements(path).forEach(element -> putInto(target, element));
        } else if (path.nesting > 0 && (call instanceof Expr.New || roles.is(call, ContainerRole.VIEWS))) {
            follow(call, path);
        } else if (path.nesting > 0 && !roles.is(call, EffectRole.LOGS)) {
            escape(call, path);
        } else {
            add(Use.Kind.PASSED, call, path);
        }
    }

    private void enter(Expr.Invocation call, Method method, int position, Path path) {
        Activation activation =
                activations.computeIfAbsent(call, key -> new Activation(new LinkedHashSet<>(), new LinkedHashSet<>()));
        if (activation.callers.stream().noneMatch(caller -> caller.frame.call() == path.frame.call())) {
            activation.callers.add(path);
            List.copyOf(activation.returnedAt).forEach(nesting -> resultOf(call, path.at(nesting)));
        }
        int last = method.parameters.size() - 1;
        boolean gathered = method.signature.varargs() && position >= last && path.nesting == 0;
        store(
                method.parameters.get(Math.min(position, last)),
                null,
                path.in(path.frame.enter(call, method)).at(gathered ? 1 : path.nesting));
    }

    private void returned(Node routine, Path path) {
        if (routine instanceof Method bean && path.nesting == 0) {
            values.injectionPoints().of(bean).forEach(point -> store(point, null, path.in(Frame.NONE)));
        }
        Frame run = path.frame.running(routine);
        Expr.Invocation call = run == null ? null : run.call();
        if (run != null && call != null) {
            add(Use.Kind.RETURNED, routine, path);
            Activation activation = activations.get(call);
            if (activation == null) {
                resultOf(call, path.in(run.caller()));
            } else if (activation.returnedAt.add(path.nesting)) {
                List.copyOf(activation.callers).forEach(caller -> resultOf(call, caller.at(path.nesting)));
            }
        } else if (routine instanceof Expr.Lambda lambda) {
            resultOf(lambda, path);
        } else if (path.kept) {
            returnedToAll((Method) routine, path);
        } else {
            uses.add(
                    new Use(path.nesting == 0 ? Use.Kind.HANDED_OUT : Use.Kind.ESCAPED, routine, path.frame, isShared));
        }
    }

    /** A value that has been in a field goes to every caller, not just to the one that made it. */
    private void returnedToAll(Method getter, Path path) {
        add(Use.Kind.RETURNED, getter, path);
        if (values.calls().mayHaveUnseenCallers(getter)) {
            escape(getter, path);
        }
        Type held = resolver.types().resolve(getter.signature.result(), getter);
        for (Expr.Invocation caller : values.calls().callers(getter)) {
            // A generic holder, such as a pair, gives each caller only what that caller's type argument allows.
            if (!held.isUnknown() || path.nesting > 0 || mayHold.test(resolver.typeOf(caller))) {
                resultOf(caller, path.in(Frame.NONE));
            }
        }
    }

    /** Follows the result of a call, or of a function that is handed to a library. */
    private void resultOf(Expr source, Path path) {
        Expr.Call taker = source.parent() instanceof Expr.Call call ? call : null;
        Expr map = taker == null ? null : taker.target();
        if (source instanceof Expr.Call) {
            follow(source, path);
        } else if (Functions.resultIsDropped(resolver, source)) {
            add(Use.Kind.DROPPED, source, path);
        } else if (taker != null && map != null && roles.is(taker, ContainerRole.COMPUTES)) {
            putInto(map, path);
            follow(taker, path);
        } else if (taker != null && roles.is(taker, ContainerRole.MAPS)) {
            add(Use.Kind.CONTAINED, source, path);
            follow(taker, path.at(path.nesting + 1));
        } else {
            resultsOfCalls(source, path);
        }
    }

    /** A function that the project's own helper is given yields its result where that helper calls it. */
    private void resultsOfCalls(Expr function, Path path) {
        Method helper = function.parent() instanceof Expr.Call call && call.target() != function
                ? resolver.callee(call).method()
                : null;
        int position = helper == null ? -1 : ((Expr.Call) function.parent()).arguments.indexOf(function);
        if (helper == null
                || helper.body == null
                || helper.signature.varargs()
                || path.frame.running(helper) != null
                || path.frame.isRecursive()) {
            escape(function, path);
            return;
        }
        add(Use.Kind.RETURNED, function, path);
        Path inside = path.in(path.frame.enter((Expr.Call) function.parent(), helper));
        for (Expr read : values.definitions.reads(helper.parameters.get(position))) {
            if (read.parent() instanceof Expr.Call call && call.target() == read) {
                follow(call, inside);
            } else {
                resultsOfCalls(read, inside);
            }
        }
    }

    private void escape(Node where, Path path) {
        uses.add(new Use(Use.Kind.ESCAPED, where, path.frame, isShared));
    }

    /** What is done with a container is not done with the value in it. */
    private void add(Use.Kind kind, Node node, Path path) {
        if (path.nesting == 0) {
            uses.add(new Use(kind, node, path.frame, isShared));
        }
    }
}
