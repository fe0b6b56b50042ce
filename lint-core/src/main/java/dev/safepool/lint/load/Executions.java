package dev.safepool.lint.load;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Lifetimes;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How often code runs and how many objects a class has, in one run of the program or in the life of one pool. Loops
 * multiply and callers add. Wherever an {@code owner} is given, the count is for each object of that class.
 */
final class Executions {
    private static final Bound ONCE = Bound.assumed(1);

    private static final Set<Use.Kind> TELLING =
            Set.of(Use.Kind.CALLED, Use.Kind.PASSED, Use.Kind.ESCAPED, Use.Kind.HANDED_OUT);

    private record Question(Node subject, @Nullable TypeDecl owner) {}

    final TripCounts trips;

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Lifetimes lifetimes;
    private final @Nullable Life life;
    private final Predicate<Node> leavesSuccessor;
    private final Map<Question, Bound> known = new HashMap<>();
    private final Set<Question> underWay = new HashSet<>();
    private int cycles;

    /** @param leavesSuccessor whether a submission's task counts for nothing, as it only leaves one in its own place */
    Executions(Model model, @Nullable Life life, Predicate<Node> leavesSuccessor) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.lifetimes = model.lifetimes();
        this.life = life;
        this.leavesSuccessor = leavesSuccessor;
        this.trips = new TripCounts(model, life == null ? null : life.pool());
    }

    Bound of(Value code) {
        return of(code, life == null ? null : life.owner());
    }

    Bound of(Value code, @Nullable TypeDecl owner) {
        Node node = code.node();
        if (life != null && life.beginsBefore(node)) {
            return trips.around(code, life.pool().holder());
        }
        for (Flag flag : Flag.guarding(model, node)) {
            if (flag.clearings().stream().allMatch(write -> life != null && lifetimes.stops(write.routine()))) {
                return flag.field().isStatic()
                        ? ONCE
                        : objectsOf(node.enclosingType().named(), owner).assumed();
            }
        }
        Bound rounds = finite(trips.around(code, null), node);
        if (!rounds.isFinite() || rounds.isAtMost(0) || (life != null && life.endsWith(node.routine()))) {
            return rounds;
        }
        Frame run = code.frame();
        Expr.Invocation caller = run.call();
        return rounds.times(
                caller != null && run.routine() == node.routine()
                        ? ofCall(new Value(caller, run.caller()), run.routine(), owner)
                        : ofRoutine(node.routine(), owner));
    }

    /** Data bounds only the life of a local pool, which may be awaited. */
    private Bound finite(Bound rounds, Node code) {
        return rounds.growsWithData() && (life == null || life.home() != null) ? new Bound.Open(code) : rounds;
    }

    private Bound ofRoutine(Node routine, @Nullable TypeDecl owner) {
        return remembered(new Question(routine, owner), () -> {
            if (routine instanceof Expr.Lambda lambda) {
                return ofFunction(Value.of(lambda), owner);
            } else if (routine instanceof Method method && !method.isConstructorOrInitializer()) {
                return ofMethod(method, owner);
            }
            return routine instanceof TypeDecl.Header || isStatic(routine)
                    ? Bound.proven(1)
                    : objectsOf(routine.enclosingType(), owner);
        });
    }

    private Bound ofMethod(Method method, @Nullable TypeDecl owner) {
        TypeDecl type = method.enclosingType();
        if (roles.is(method, EffectRole.STARTS_PROGRAM)) {
            return ONCE;
        } else if (roles.isAnnotated(method, AnnotationRole.BEAN)) {
            return lifetimes.hasShortScope(method) ? new Bound.Unknown(method) : ONCE;
        } else if (lifetimes.setsUp(method)) {
            return isStatic(method) || isA(type, owner) || !lifetimes.hasShortScope(type)
                    ? ONCE
                    : new Bound.Unknown(method);
        } else if (lifetimes.trigger(method).isPresent() && !roles.is(method, TaskRole.RUNS)) {
            return new Bound.Open(method);
        }
        boolean isOfLibrary = model.calls().implementsLibraryMethod(method);
        if (startsItsObject(method) || (life != null && lifetimes.stops(method))) {
            boolean isOwners = isA(type, owner) && !isStatic(method);
            Bound objects = isOwners || isOfLibrary ? objectsOf(type, owner).assumed() : null;
            if (objects != null) {
                return objects.isFinite() ? repetitionsOf(method, objects, owner) : objects;
            }
        } else if (isOfLibrary && roles.isAny(method, TaskRole.RUNS, TaskRole.SUPPLIES)) {
            return resolver.types().isA(Type.of(type), Types.THREAD)
                    ? objectsOf(type, owner).assumed()
                    : sum(model.objectsOf(type), object -> ofFunction(Value.of(object), owner), method);
        }
        List<Expr.Invocation> callers = isOfLibrary ? List.of() : model.calls().callers(method);
        if (!method.modifiers().isPrivate()) {
            return sum(callers, call -> ofCall(Value.of(call), method, owner), method)
                    .assumed();
        }
        return callers.isEmpty() && method.modifiers().annotations().isEmpty()
                ? Bound.assumed(0)
                : sum(callers, call -> ofCall(Value.of(call), method, owner), method);
    }

    /** Its name says that it runs once for each object, which holds unless code is seen to call it again on the same one. */
    private Bound repetitionsOf(Method method, Bound objects, @Nullable TypeDecl owner) {
        for (Expr.Invocation call : model.calls().nearbyCallers(method, true)) {
            Value caller = Value.of(call);
            Variable holder = resolver.variable(call.target());
            if (call.target() == null || call.target() instanceof Expr.Self) {
                Bound runs = call.routine() == method ? objects : ofCall(caller, method, owner);
                if (!runs.isFinite() && !(runs instanceof Bound.Unknown && stopsFirst(call))) {
                    return runs;
                }
            } else if (holder != null
                    && holder.isField()
                    && !isFresh(caller)
                    && new Drivers(model, life)
                            .lead(List.of(caller), any -> true)
                            .isPresent()) {
                return new Bound.Open(call);
            }
        }
        return objects;
    }

    /** A restart ends what the last start has begun. */
    private boolean stopsFirst(Expr.Invocation start) {
        return start.routine().own(Expr.Call.class).stream()
                .anyMatch(call -> call.start < start.start && roles.is(call, LifecycleRole.STOPS));
    }

    /** How often a call runs its callee on one object. */
    private Bound ofCall(Value caller, Node callee, @Nullable TypeDecl owner) {
        Expr.Invocation call = (Expr.Invocation) caller.node();
        Node visit = isStatic(callee) || !(callee instanceof Method) ? null : visitOfReceivers(call);
        if (life != null && !life.mayBeReachedBy(call, callee)) {
            return Bound.assumed(0);
        } else if (visit != null) {
            TypeDecl type = callee.enclosingType();
            // A class that nothing in sight makes is a plug-in, which such a list holds once.
            Bound objects = resolver.references().creations(Type.of(type)).isEmpty() && !type.isAnonymous()
                    ? ONCE
                    : objectsOf(type, owner);
            return objects.isFinite()
                    ? objects.times(of(new Value(visit, caller.frame()), owner)).assumed()
                    : objects;
        } else if (call instanceof Expr.MethodRef) {
            return ofFunction(caller, owner);
        } else if (isStatic(callee) || !isA(callee.enclosingType(), owner) || !(callee instanceof Method)) {
            return of(caller, owner);
        } else if (call instanceof Expr.New) {
            return Bound.proven(1);
        } else if (isFresh(caller)) {
            return trips.around(caller, receivers(caller).get(0).node()).assumed();
        }
        Variable part = resolver.variable(call.target());
        TypeDecl whole = call.enclosingType().named();
        boolean isPart = part != null
                && part.isField()
                && !part.isStatic()
                && !receivers(caller).isEmpty()
                && receivers(caller).stream()
                        .allMatch(made -> made.node() instanceof Expr.New && whole.contains(made.node()));
        return of(caller, isPart ? whole : owner);
    }

    private boolean isFresh(Value call) {
        List<Value> receivers = receivers(call);
        return !receivers.isEmpty()
                && receivers.stream()
                        .allMatch(made -> made.node() instanceof Expr.New
                                && made.node().routine() == call.node().routine());
    }

    private List<Value> receivers(Value call) {
        Expr target = ((Expr.Invocation) call.node()).target();
        return target == null || target instanceof Expr.Self
                ? List.of()
                : model.values().origins(target, Frame.NONE);
    }

    /** The loop, or the call such as {@code forEach}, that gives this call another receiver in each round. */
    @Nullable
    Node visitOfReceivers(Expr.Invocation call) {
        Expr target = call.target();
        Expr picker = target instanceof Expr.Index element
                ? element.index
                : target instanceof Expr.Call get && get.arguments.size() == 1 && roles.is(get, ContainerRole.RETRIEVES)
                        ? get.arguments.get(0)
                        : target;
        Variable variable = resolver.variable(picker);
        Stmt loop = call.enclosingLoop();
        if (loop != null) {
            return variable != null && variable.parent() == loop ? loop : null;
        }
        Node function = call instanceof Expr.MethodRef && variable == null && target instanceof Expr.Name
                ? call
                : variable != null && variable.parent() == call.routine() ? call.routine() : null;
        return function instanceof Expr && roles.is(function.parent(), ContainerRole.VISITS_ALL)
                ? function.parent()
                : null;
    }

    /** How often a lambda, a method reference or a task object is run. */
    Bound ofFunction(Value function, @Nullable TypeDecl owner) {
        return sum(
                        model.usesOfTask(function)
                                .filter(use -> TELLING.contains(use.kind()))
                                .all(),
                        use -> ofUse(use, owner),
                        function.node())
                .assumed();
    }

    private Bound ofUse(Use use, @Nullable TypeDecl owner) {
        Node node = use.node();
        Submission submission = Submission.at(model, use.value());
        if (use.kind() == Use.Kind.ESCAPED || use.kind() == Use.Kind.HANDED_OUT) {
            return submission != null && submission.kind() == Submission.Kind.BATCH
                    ? of(use.value(), owner)
                    : new Bound.Unknown(node);
        } else if (use.kind() == Use.Kind.CALLED) {
            Method called = resolver.callee((Expr.Invocation) node).method();
            return roles.fits(node, TaskRole.FUNCTION) || called == null || called.body == null
                    ? of(use.value(), owner)
                    : Bound.proven(0);
        } else if (leavesSuccessor.test(node)
                || roles.isAny(node, EffectRole.LOGS, ContainerRole.STANDS_FOR_ARGUMENT)) {
            return Bound.proven(0);
        } else if (submission != null) {
            return submission.kind() == Submission.Kind.PERIODIC ? new Bound.Open(node) : of(use.value(), owner);
        } else if (node instanceof Expr.New && (resolver.isA(node, Types.THREAD) || resolver.isA(node, Types.FUTURE))) {
            return resolver.isA(node, Types.THREAD) ? of(use.value(), owner) : Bound.proven(0);
        } else if (!roles.is(node, ContainerRole.RUNS_AT_ONCE)) {
            return new Bound.Unknown(node);
        }
        Bound rounds = finite(trips.ofVisit(use.value()), node);
        return rounds.isFinite() ? rounds.times(of(use.value(), owner)) : rounds;
    }

    /** Of the class and its subclasses. With none in sight, something that can't be seen makes them. */
    Bound objectsOf(TypeDecl type, @Nullable TypeDecl owner) {
        return isA(type, owner)
                ? Bound.proven(1)
                : remembered(new Question(type, owner), () -> {
                    if (type.isAnonymous()) {
                        return of(Value.of(type.parent()), owner);
                    } else if (type.kind == TypeDecl.Kind.ENUM) {
                        return Bound.assumed(type.header().fields.size());
                    } else if (lifetimes.isComponent(type)) {
                        return lifetimes.hasShortScope(type) ? new Bound.Unknown(type) : ONCE;
                    }
                    List<Node> makers = new ArrayList<>(resolver.references().creations(Type.of(type)));
                    makers.addAll(resolver.subtypes().direct(Type.of(type)));
                    return sum(
                                    makers,
                                    maker -> maker instanceof TypeDecl subclass
                                            ? objectsOf(subclass, owner)
                                            : maker instanceof Expr.New
                                                    ? of(Value.of(maker), owner)
                                                    : new Bound.Unknown(maker),
                                    type)
                            .assumed();
                });
    }

    /** An object of the one class may be one of the other. */
    private boolean isA(TypeDecl type, @Nullable TypeDecl owner) {
        return owner != null
                && (resolver.types().isA(Type.of(type), owner.qualifiedName())
                        || resolver.types().isA(Type.of(owner), type.qualifiedName()));
    }

    private static boolean isStatic(Node routine) {
        return routine instanceof Variable field
                ? field.isStatic()
                : routine instanceof Declaration method && method.modifiers().isStatic();
    }

    /** No term at all means that the terms are out of sight. It stops at the first without a bound, as each may mean a search. */
    private static <T> Bound sum(List<T> terms, Function<T, Bound> count, Node subject) {
        Bound total = terms.isEmpty() ? new Bound.Unknown(subject) : Bound.proven(0);
        for (int i = 0; i < terms.size() && total.isFinite(); i++) {
            total = total.plus(count.apply(terms.get(i)));
        }
        return total;
    }

    /** An answer that has met a cycle may depend on where that was entered, so it is not kept. */
    private Bound remembered(Question question, Supplier<Bound> work) {
        Bound bound = known.get(question);
        if (bound != null) {
            return bound;
        } else if (!underWay.add(question)) {
            cycles++;
            return new Bound.Unknown(question.subject);
        }
        int cyclesBefore = cycles;
        try {
            model.budgets().check(Limit.CALLERS, underWay.size(), question.subject);
            bound = work.get();
        } finally {
            underWay.remove(question);
        }
        if (cycles == cyclesBefore) {
            known.put(question, bound);
        }
        return bound;
    }

    /** One that is given a task starts that task, as often as it is asked to. */
    private boolean startsItsObject(Method method) {
        return roles.is(method, LifecycleRole.STARTS)
                && method.parameters.stream()
                        .noneMatch(given -> resolver.isA(given, Types.RUNNABLE) || resolver.isA(given, Types.CALLABLE));
    }
}
