package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Loads;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Bounds a pool that stays the JDK's: through its constructor's arguments, which a factory method is turned into. */
final class JdkBound {
    private final Model model;
    private final Resolver resolver;
    private final Pool pool;
    private final PoolSettings settings;
    private final Expr.Invocation site;
    private final FixBounds limits;

    JdkBound(Model model, Pool pool, FixBounds limits) {
        this.model = model;
        this.resolver = model.resolver();
        this.pool = pool;
        this.settings = pool.settings();
        this.site = pool.site();
        this.limits = limits;
    }

    /** Why this edit can't be written. */
    Optional<Hazard> blocker() {
        if (pool.kind() == PoolKind.PLAIN) {
            return inArguments().or(this::inSubclass);
        } else if (!Set.of(PoolKind.FIXED, PoolKind.SINGLE, PoolKind.CACHED).contains(pool.kind())) {
            return Hazard.at(
                    "the JDK has no bounded pool of this kind",
                    site,
                    "limit what is submitted, as with a Semaphore, or let --target safe-pool write the builder");
        } else if (!pool.isDirect() || !(site instanceof Expr.Call)) {
            return Hazard.at("the pool is made elsewhere", pool.creation().node(), "bound it where it is made");
        } else if (pool.kind() == PoolKind.FIXED
                && !canHoldSize()
                && !Expressions.onlyReads(model.resolver(), size())) {
            return Hazard.at(
                    "the constructor takes the size twice, and working it out may have effects",
                    size(),
                    "put the size into a variable, and then bound the pool");
        }
        return new NarrowerType(model, pool).hazard();
    }

    /** Whether each argument is still evaluated once, or might as well be. */
    boolean evaluatesAlike() {
        return pool.kind() == PoolKind.FIXED
                ? Expressions.isSteady(resolver, size()) || canHoldSize()
                : !PinnedMaximum.isNeeded(pool) || new PinnedMaximum(model, pool).isInvisible();
    }

    private Optional<Hazard> inArguments() {
        if (settings.mayQueueWithoutBound()) {
            PoolQueue queue = settings.queues().get(0);
            return queue.api() != null && queue.api().isLinked()
                    ? Optional.empty()
                    : Hazard.at(
                            "this queue takes no capacity",
                            queue.origin(),
                            "use a LinkedBlockingQueue with a capacity");
        }
        Node core = written(Setting.CORE);
        Node max = written(Setting.MAX);
        return max.parent() == site && (fitsLimit() || core.parent() == site)
                ? Optional.empty()
                : Hazard.at("the maximum is chosen elsewhere", max, "limit it there");
    }

    /** Its own code may work with the queue, or with what the pool refuses. */
    private Optional<Hazard> inSubclass() {
        TypeDecl subclass = pool.subclass();
        return (subclass == null ? Stream.<Type>empty() : resolver.types().ancestors(Type.of(subclass)).stream())
                .flatMap(type -> Stream.ofNullable(type.declaration()))
                .flatMap(type -> type.all(Node.class).stream())
                .filter(node -> node instanceof Stmt.Catch handler
                        ? Hazards.catchesRejection(handler)
                        : node instanceof Expr.Call call
                                && (model.roles().fits(call, PoolRole.SETS_HANDLER)
                                        || (model.roles().fits(call, PoolRole.READS_QUEUE)
                                                && !model.roles().fits(call.parent(), ContainerRole.IGNORES_BOUND))))
                .findFirst()
                .flatMap(code -> Hazard.at(
                        Expressions.memberAround(code)
                                + " in the pool subclass works with the queue or with refused tasks",
                        code instanceof Stmt.Catch handler ? handler.variable : code,
                        "check what that code does once the pool can be full, and then bound it"));
    }

    /** Whether the edit can give the pool a handler that makes submitters wait, which takes safe-pool. */
    boolean canWait() {
        return limits.target() == Target.SAFE_POOL
                && pool.isDirect()
                && pool.kind() == PoolKind.PLAIN
                && settings.mayQueueWithoutBound()
                && settings.get(Setting.HANDLER) == null
                && settings.get(Setting.FACTORY_OR_HANDLER) == null
                && !Loads.isFedByRequests(pool);
    }

    /** @param tasks the code for the number of tasks, or null for the usual capacity */
    Change change(@Nullable String tasks, boolean waits) {
        TypeSpeller types = new TypeSpeller(resolver, site);
        String capacity = tasks == null ? Literals.of(limits.queueCapacity()) : Literals.max("1", tasks, types);
        if (pool.kind() != PoolKind.PLAIN) {
            return constructor(types, capacity);
        }
        List<Edit> edits = new ArrayList<>();
        if (!settings.mayQueueWithoutBound()) {
            String limit = EventLoops.threadLimit(model, pool, limits, types);
            edits.add(Change.replace(
                    written(Setting.MAX),
                    fitsLimit() ? limit : Literals.max(Expressions.text(written(Setting.CORE)), limit, types)));
            return Change.within(site, edits, types);
        } else if (PinnedMaximum.isNeeded(pool)) {
            edits.add(new PinnedMaximum(model, pool).edit(types));
        }
        edits.add(capacityOf((Expr.Invocation) settings.queues().get(0).origin(), capacity));
        if (waits) {
            edits.add(CodeLayout.addArgument(
                    site.arguments.get(site.arguments.size() - 1),
                    types.qualifier(Types.OVERLOAD) + ".block(" + Literals.of(limits.maxWait(), types) + ")"));
        }
        return Change.within(site, edits, types);
    }

    static Edit capacityOf(Expr.Invocation queue, String capacity) {
        return queue.arguments.isEmpty()
                ? Change.insert(queue.unit(), queue.end - 1, capacity)
                : Change.replace(queue.arguments.get(0), capacity);
    }

    /** The very constructor call that the factory method makes, but for the bound. */
    private Change constructor(TypeSpeller types, String capacity) {
        String threads = pool.kind() == PoolKind.FIXED ? Expressions.text(size()) : "1";
        String shown = CodeLayout.shown(constructorLines(types, threads, capacity));
        if (pool.kind() != PoolKind.FIXED || Expressions.isSteady(resolver, size()) || !canHoldSize()) {
            return new Change(
                    shown,
                    List.of(CodeLayout.replaceWithChain(site, constructorLines(types, threads, capacity))),
                    types);
        }
        String name = types.freshName("threads", model::makesPool);
        return new Change(
                shown,
                List.of(
                        CodeLayout.insertBefore(site.parent(), "int " + name + " = " + threads + ";"),
                        CodeLayout.replaceWithChain(site, constructorLines(types, name, capacity))),
                types);
    }

    private List<String> constructorLines(TypeSpeller types, String threads, String capacity) {
        String units = types.qualifier(Types.TIME_UNIT);
        String arguments = pool.kind() == PoolKind.CACHED
                ? "0, " + EventLoops.threadLimit(model, pool, limits, types) + ", 60L, " + units + ".SECONDS, new "
                        + types.spell(QueueApi.SYNCHRONOUS.type()) + "<>()"
                : threads + ", " + threads + ", 0L, " + units + ".MILLISECONDS, new "
                        + types.spell(QueueApi.LINKED.type()) + "<>(" + capacity + ")";
        List<String> lines = new ArrayList<>(
                List.of(new NarrowerType(model, pool).cast(types) + "new " + types.spell(Types.THREAD_POOL) + "("));
        lines.addAll(CodeLayout.comments(site, List.copyOf(site.arguments)));
        Value factory = settings.argument(Setting.FACTORY);
        // The constructor takes a handler in the same place, and only a type tells a method reference from one.
        String cast = factory != null && factory.node() instanceof Expr.MethodRef
                ? "(" + types.spell(Types.THREAD_FACTORY) + ") "
                : "";
        lines.addAll(
                factory == null
                        ? List.of(arguments + ")")
                        : List.of(arguments + ",", cast + Expressions.text(factory.node()) + ")"));
        return lines;
    }

    /** Whether a variable for the size can go just before the pool's, with nothing evaluated in between. */
    private boolean canHoldSize() {
        if (!(site.parent() instanceof Variable variable && variable.parent() instanceof Stmt.Block block)) {
            return false;
        }
        int position = block.children().indexOf(variable);
        return !(position > 0
                && block.children().get(position - 1) instanceof Variable earlier
                && Statements.sharesDeclarationWithNext(earlier));
    }

    private boolean fitsLimit() {
        return settings.core().isAlways("<=", Quantity.of(limits.maxThreads()));
    }

    private Node size() {
        return site.arguments.get(0);
    }

    private Node written(Setting setting) {
        return Expressions.asWritten(resolver, Objects.requireNonNull(settings.get(setting)));
    }
}
