package dev.safepool.lint.load;

import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.model.Lifetimes;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The questions about load that rules and fixes may ask of one model. */
public final class Loads {
    /** Threads that are left behind this often, and no more, cannot pile up. */
    private static final int A_HANDFUL = 5;

    private final Model model;
    private final Lifetimes lifetimes;
    private final Executions inProgram;
    private final Map<Pool, Search<Load>> loads = new HashMap<>();

    private Loads(Model model) {
        this.model = model;
        this.lifetimes = model.lifetimes();
        this.inProgram = new Executions(model, null, any -> false);
    }

    public static Loads of(Model model) {
        return model.part(Loads.class, Loads::new);
    }

    public static Load on(Pool pool) {
        return search(pool).soFar().stream()
                .findFirst()
                .orElseGet(
                        () -> Load.unknown(pool.site(), "may be fed by code that the search did not reach", Map.of()));
    }

    /** Whether a request's thread is seen to submit to it, for any of its callers. */
    public static boolean isFedByRequests(Pool pool) {
        return pool.outermost()
                .any(outer -> new Drivers(pool.model(), null)
                                .leadsFromRequest(outer.usage()
                                        .submissions()
                                        .map(Submission::value)
                                        .all())
                        || outer.usage()
                                .workload()
                                .nearbyLeadUp()
                                .any(step -> pool.model()
                                        .lifetimes()
                                        .servesRequests(step.node().routine())));
    }

    /** Whether something is seen to feed it without end. */
    public static boolean isOpen(Pool pool) {
        return search(pool).any(load -> load.level() == LoadLevel.OPEN);
    }

    private static Search<Load> search(Pool pool) {
        return of(pool.model())
                .loads
                .computeIfAbsent(
                        pool.declared(),
                        declared -> Search.answer(() -> isNeverMade(declared)
                                ? new Load(
                                        LoadLevel.FIXED,
                                        Bound.assumed(0),
                                        "gets no task, as no code makes it",
                                        Map.of())
                                : new Backlog(declared).load()));
    }

    /** As in a constructor that only tests use, beside the one that the program does. */
    public static boolean isNeverMade(Pool pool) {
        return pool.containerOrigin().isEmpty()
                && pool.site().routine() instanceof Method constructor
                && constructor.isConstructor()
                && constructor.isLimitedToPackage()
                && constructor.modifiers().annotations().stream()
                        .allMatch(mark -> mark.simpleName().contains("Test"))
                && constructor.enclosingType().methods(Method.CONSTRUCTOR).stream()
                        .anyMatch(other -> other.modifiers().keywords().contains("public"))
                && pool.model().calls().callers(constructor).isEmpty();
    }

    /** Whether the code is seen to run at most once for each such pool. */
    public static boolean happensOnceInLifeOf(Pool pool, Node code) {
        return new Executions(pool.model(), Life.of(pool), any -> false)
                .of(Value.of(code))
                .isAtMost(1);
    }

    /** Whether each run of some code makes the pool anew, and leaves its threads running for good. */
    public static boolean isLeaked(Pool pool) {
        PoolUsage usage = pool.usage();
        return pool.containerOrigin().isEmpty()
                && usage.fields().isEmpty()
                && !usage.isShutDown()
                && (!usage.escapes()
                        || (usage.onlyLoan().isPresent() && of(pool.model()).isDriven(pool.holder())))
                // A fork/join pool's threads expire one by one, far more slowly than requests come.
                && (!pool.settings().threadsAllExpire()
                        || (pool.kind().isForkJoin() && of(pool.model()).isDriven(pool.holder())))
                && !pool.settings().isNeverInitialized()
                && !of(pool.model()).runsOnce(pool.holder());
    }

    /** Whether the code is seen to run once in a program, or only a handful of times. */
    public boolean runsOnce(Node code) {
        return inProgram.of(Value.of(code)).isAtMost(A_HANDFUL);
    }

    /** Whether a request, a message, an event, a timer or an endless loop is sure to lead to the code. */
    public boolean isDriven(Node code) {
        return new Drivers(model, null)
                .lead(List.of(Value.of(code)), any -> true)
                .filter(driver -> !driver.isData())
                .isPresent();
    }

    public boolean isSingleton(TypeDecl type) {
        return !model.roles()
                        .declared(Type.of(type), LifecycleRole.STOPS_APPLICATION)
                        .isEmpty()
                || inProgram.objectsOf(type, null).isAtMost(1);
    }

    /** Whether its one object is a bean, or is kept in a static field. */
    public boolean lastsAsLongAsProcess(TypeDecl type) {
        return isSingleton(type)
                && (lifetimes.isBean(type)
                        || model.resolver().references().creations(Type.of(type)).stream()
                                .map(lifetimes::variableFor)
                                .allMatch(holder -> holder != null && holder.isStatic()));
    }

    /** Whether the program makes several such objects, or a framework or reflection makes them and may do so again. */
    public boolean isMadeRepeatedly(TypeDecl type) {
        List<TypeDecl> family = new ArrayList<>(List.of(type));
        family.addAll(model.resolver().subtypes().of(Type.of(type)));
        return !isSingleton(type)
                && family.stream()
                        .anyMatch(member -> lifetimes.hasShortScope(member)
                                || isPlugIn(member)
                                || !model.resolver()
                                        .references()
                                        .creations(Type.of(member))
                                        .isEmpty());
    }

    private boolean isPlugIn(TypeDecl type) {
        return !type.header().supertypes.isEmpty()
                || type.methods(Method.CONSTRUCTOR).stream()
                        .anyMatch(constructor -> model.roles().isAnnotated(constructor, AnnotationRole.INJECTS));
    }
}
