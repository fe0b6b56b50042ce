package dev.safepool.lint.model;

import dev.safepool.lint.flow.CallGraph;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Tracker;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.UseIndex;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.search.Cut;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a project does with threads. Each part is worked out when first asked for, on one thread. */
public final class Model {
    final Budgets budgets;
    final Tracker poolTracker;
    final Tracker futureTracker;
    final Tracker taskTracker;
    final Tracker signalTracker;

    final Memo<Workload, Walk> leadUps;
    final PoolNames names;
    private final Resolver resolver;
    private final Values values;
    private final Lifetimes lifetimes;
    private final Map<Search<Submission>, Workload> workloads = new HashMap<>();
    private final Map<Class<?>, Object> parts = new HashMap<>();
    private Container container = Container.NONE;
    private @Nullable List<Pool> pools;
    private @Nullable PoolFinder found;
    private @Nullable UseIndex<Pool> poolsByUse;
    private @Nullable Search<Pool> unfollowed;

    public Model(Project project, Libraries libraries, Budgets budgets) {
        this.budgets = budgets;
        resolver = new Resolver(project, libraries);
        values = new Values(resolver, budgets);
        names = new PoolNames(this);
        lifetimes = new Lifetimes(this);
        Roles roles = resolver.roles();
        poolTracker = new Tracker(
                values,
                call -> (roles.isAny(call, PoolRole.WRAPS, PoolRole.BUILDS)
                                && !roles.is(call, PoolRole.RUNS_EVENT_LOOPS))
                        || roles.fits(call, PoolRole.UNWRAPS),
                List.of(Types.EXECUTOR, Types.EXECUTOR_SERVICE, Types.COMPLETION_SERVICE));
        futureTracker = new Tracker(
                values,
                call -> roles.fits(call, TaskRole.DEPENDS_ON_FUTURE),
                List.of(Types.FUTURE, Types.COMPLETION_STAGE));
        taskTracker = new Tracker(values, call -> call instanceof Expr.New && resolver.isA(call, Types.FUTURE));
        signalTracker =
                new Tracker(values, call -> false, List.of(Types.LATCH, Types.SEMAPHORE, Types.COMPLETABLE_FUTURE));

        leadUps = resolver.memos().add();
        futureTracker.forgetWith(resolver.memos());
        taskTracker.forgetWith(resolver.memos());
        signalTracker.forgetWith(resolver.memos());
    }

    /** What a later package keeps for the life of this model. */
    public <T> T part(Class<T> kind, Function<Model, T> make) {
        return kind.cast(parts.computeIfAbsent(kind, absent -> make.apply(this)));
    }

    public PoolNames names() {
        return names;
    }

    public Budgets budgets() {
        return budgets;
    }

    public Resolver resolver() {
        return resolver;
    }

    public Roles roles() {
        return resolver.roles();
    }

    public Values values() {
        return values;
    }

    public CallGraph calls() {
        return values.calls();
    }

    public Failures failures() {
        return new Failures(this);
    }

    public Lifetimes lifetimes() {
        return lifetimes;
    }

    /** Every pool, but for some views of the {@link #unfinishedPools}. One that a factory or subclass makes is listed once for each caller. */
    public List<Pool> pools() {
        if (pools == null) {
            pools = Stream.concat(writtenPools().stream(), container.pools().stream())
                    .toList();
        }
        return pools;
    }

    /** Those of the {@link #pools} that the code makes. */
    public List<Pool> writtenPools() {
        return found().pools;
    }

    /** To be called before any question, with the framework that the project's code runs in. */
    public void runIn(Container framework) {
        container = framework;
    }

    Container container() {
        return container;
    }

    /** The library calls whose callers could not all be followed, each with the reason. */
    public Map<Pool, Cut> unfinishedPools() {
        return found().unfinished;
    }

    /** The same pools, for a question about all of them. */
    public Search<Pool> everyPool() {
        return Search.run(all -> {
            all.addAll(pools());
            unfinishedPools().values().forEach(Cut::abandon);
        });
    }

    private PoolFinder found() {
        if (found == null) {
            found = new PoolFinder(this);
        }
        return found;
    }

    /** Every call of, or reference to, a method with the role. */
    public List<Expr.Invocation> callsOf(Role role) {
        List<Expr.Invocation> calls = resolver.references().callsThatFit(role);
        calls.removeIf(call -> !roles().is(call, role));
        return calls;
    }

    /** Every {@code new} of a library class, or of a subclass of it. */
    public List<Expr.Invocation> creations(String libraryClass) {
        References references = resolver.references();
        List<Expr.Invocation> creations = references.creations(Type.named(libraryClass));
        resolver.subtypes()
                .of(Type.named(libraryClass))
                .forEach(subclass -> creations.addAll(references.creations(Type.of(subclass))));
        return creations;
    }

    /** The pools that a call is seen to be made on. Any pool that was not followed to its end may be among them. */
    public Search<Pool> poolsOf(Expr.Invocation call) {
        if (poolsByUse == null || unfollowed == null) {
            UseIndex<Pool> index = new UseIndex<>();
            pools().forEach(pool -> index.add(pool, pool.usage().uses()));
            poolsByUse = index;
            unfollowed =
                    Search.run(none -> everyPool().forEach(pool -> pool.usage().requireComplete()));
        }
        return Search.concat(List.of(Search.complete(poolsByUse.at(call)), unfollowed));
    }

    /** As {@link #poolsOf}, for the start of a {@link TaskPath}. */
    Search<Pool> poolsRunning(Node start) {
        return start instanceof Expr.Invocation call
                ? poolsOf(call)
                : everyPool()
                        .filter(pool -> container
                                .submissionsTo(pool)
                                .any(work -> work.task().runs().stream().anyMatch(run -> run.routine() == start)));
    }

    /** Whether the code is a library call or a {@code new} that makes a pool. */
    public boolean makesPool(Node code) {
        return found().byInstance.containsKey(code);
    }

    /** The thread factory among the arguments of a library call that makes a pool. */
    public @Nullable Node factoryArgument(Node code) {
        Pool pool = found().byInstance.get(code);
        Value factory = pool == null ? null : pool.settings().argument(Setting.FACTORY);
        return factory != null && factory.node().parent() == code ? factory.node() : null;
    }

    /** The calls that are made on an object, wherever it goes. */
    public Search<Expr.Invocation> callsOn(Value object) {
        return values.uses(object).ofKind(Use.Kind.CALLED).map(use -> (Expr.Invocation) use.node());
    }

    /** What is done with a lambda, a method reference or a task object, also inside a future. */
    public Search<Use> usesOfTask(Value task) {
        return taskTracker.follow(task).all();
    }

    /** The creations of the class and its subclasses, and each {@code this} that it passes on. */
    public List<Expr> objectsOf(TypeDecl type) {
        List<Expr> objects = new ArrayList<>();
        if (!type.isAnonymous()) {
            objects.addAll(resolver.references().creations(Type.of(type)));
            resolver.subtypes()
                    .of(Type.of(type))
                    .forEach(subclass -> objects.addAll(resolver.references().creations(Type.of(subclass))));
        } else if (type.parent() instanceof Expr.New creation) {
            objects.add(creation);
        }
        for (Expr.Self self : type.all(Expr.Self.class)) {
            if (self.parent() instanceof Expr.Invocation call
                    && call.target() != self
                    && self.enclosingType() == type) {
                objects.add(self);
            }
        }
        return objects;
    }

    /** The arguments that a creation gives, through any subclass's constructors, to the library's constructor. */
    List<Value> libraryArguments(Value creation) {
        List<Frame> constructors = calls().constructors(creation);
        Frame frame = constructors.isEmpty() ? creation.frame() : constructors.get(constructors.size() - 1);
        Expr.Invocation call =
                constructors.isEmpty() ? (Expr.Invocation) creation.node() : ((Method) frame.routine()).delegation();
        return call == null || resolver.callee(call).owner().declaration() != null
                ? List.of()
                : call.arguments.stream()
                        .map(argument -> new Value(argument, frame))
                        .toList();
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

    Workload workload(Search<Submission> submissions) {
        return workloads.computeIfAbsent(submissions, key -> new Workload(this, submissions));
    }
}
