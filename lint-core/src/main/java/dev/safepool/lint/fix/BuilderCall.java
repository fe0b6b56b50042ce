package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.FactoryApi;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.model.WorkQueue;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The safe-pool builder call that takes the place of one pool. */
final class BuilderCall {
    private static final int THREADS_LINE = 1;
    private static final int QUEUE_LINE = 2;

    private final Pool pool;
    private final PoolSettings settings;
    private final Values values;
    private final Resolver resolver;
    private final FixBounds limits;
    private final TypeSpeller types;
    private final List<String> lines = new ArrayList<>();

    /** The arguments that are carried over as they are written. */
    private final List<Node> kept = new ArrayList<>();

    private final List<Edit> otherEdits = new ArrayList<>();

    /** @param capacity the code for a capacity that is known to suffice, if there is one */
    BuilderCall(Model model, Pool pool, FixBounds limits, @Nullable String capacity) {
        this.pool = pool;
        this.settings = pool.settings();
        this.values = model.values();
        this.resolver = model.resolver();
        this.limits = limits;
        this.types = new TypeSpeller(resolver, pool.site());
        lines.add(types.spell(Types.SAFE_POOL) + (pool.kind().isScheduler() ? ".scheduler(\"" : ".builder(\"")
                + pool.name() + "\")");
        lines.add(".threads(" + sizes() + ")");
        String room = capacity != null ? capacity : literal(limits.queueCapacity());
        lines.add(limitsThreads() ? sameQueue(room) : boundedQueue(room));
        keepAlive();
        factory();
        policy();
        lines.add(".build()");
    }

    /** The code, for a report. */
    String shown() {
        return CodeLayout.shown(lines);
    }

    /** The comment, if there is one, stands above the bound that it is about. */
    List<Edit> edits(String comment) {
        List<String> all = new ArrayList<>(lines);
        if (!comment.isEmpty()) {
            all.add(
                    limitsThreads() && settings.max().mayBeUnlimited() ? THREADS_LINE : QUEUE_LINE,
                    "// TODO: " + comment);
        }
        all.addAll(1, CodeLayout.comments(pool.site(), kept));
        Span span = pool.site().span();
        List<Edit> edits = new ArrayList<>(otherEdits);
        edits.add(new Edit(span.start(), span.end(), CodeLayout.chain(pool.site(), all)));
        return edits;
    }

    List<String> imports() {
        return types.imports();
    }

    /** Whether the pool keeps a queue that is made elsewhere, and that gets its bound there. */
    boolean keepsQueue() {
        return !otherEdits.isEmpty();
    }

    boolean handsOff() {
        return settings.queues().stream().allMatch(WorkQueue::isHandOff);
    }

    /** A cached pool rejects, since its tasks may run for ever; a scheduler, since its tasks wait by design. */
    boolean blocks() {
        return !pool.kind().isScheduler() && settings.mayQueueWithoutBound() && settings.rejection() == Rejection.ABORT;
    }

    /** Whether the new bound is one on threads, and not on the queue. */
    boolean limitsThreads() {
        return !pool.kind().isScheduler() && !settings.mayQueueWithoutBound();
    }

    private String sizes() {
        Value core = settings.get(Setting.CORE);
        Value max = settings.get(Setting.MAX);
        if (settings.core().mayBeUnlimited()) {
            return literal(limits.maxThreads());
        } else if (settings.max().mayBeUnlimited() && limitsThreads()) {
            return limitedSizes(core);
        } else if (core == null && pool.kind().isForkJoin()) {
            return "Runtime.getRuntime().availableProcessors()";
        } else if (core == null) {
            return max == null ? "1" : "1, " + text(max);
        } else if (pool.kind().isScheduler()) {
            return schedulerSize(core);
        }
        return max == null || addsNothing(max, core) ? text(core) : text(core) + ", " + text(max);
    }

    private String limitedSizes(@Nullable Value core) {
        String limit = literal(limits.maxThreads());
        if (core == null) {
            return (settings.core().is(1) ? "1, " : "0, ") + limit;
        }
        boolean fits = settings.core().isAlways("<=", Quantity.of(limits.maxThreads()));
        return text(core) + ", " + (fits ? limit : "Math.max(" + text(core) + ", " + limit + ")");
    }

    /** The JDK's scheduler takes a size of 0, and then runs one thread. */
    private String schedulerSize(Value core) {
        if (settings.core().is(0)) {
            return "1";
        }
        return settings.core().isAlways(">", Quantity.of(0)) ? text(core) : "Math.max(1, " + text(core) + ")";
    }

    private boolean addsNothing(Value max, Value core) {
        boolean repeatsCore = settings.hasOneSize()
                && Expressions.isPure(max.node())
                && Expressions.spelledAlike(core.node(), max.node());
        return max.equals(core) || repeatsCore || settings.max().mayBeUnlimited();
    }

    /** The step for a pool whose queue gets its first bound. */
    private String boundedQueue(String capacity) {
        Value given = settings.get(Setting.QUEUE);
        WorkQueue queue = settings.queues().get(0);
        List<Expr> arguments = Expressions.argumentsOf(queue.origin());
        if (queue.api() == QueueApi.PRIORITY) {
            String order = arguments.size() == 2
                    ? ", " + CodeLayout.unindented(arguments.get(1).span())
                    : "";
            return ".queue(BoundedQueues.priority(" + capacity + order + "))";
        }
        boolean hasOneQueue = pool.isDirect() && settings.queues().size() == 1;
        if (given == null
                || !hasOneQueue
                || given.node() == queue.origin()
                || !(queue.origin() instanceof Expr.New made)) {
            return ".queueCapacity(" + capacity + ")";
        }
        // Other code may look at a queue that is made elsewhere, so it stays, and gets the bound itself.
        Span argument = arguments.isEmpty()
                ? made.unit().span(made.end - 1, made.end - 1)
                : arguments.get(0).span();
        otherEdits.add(new Edit(argument.start(), argument.end(), literal(limits.queueCapacity())));
        return ".queue(" + text(given) + ")";
    }

    /** The step for a pool whose queue stays as it is. */
    private String sameQueue(String usualCapacity) {
        Value given = settings.get(Setting.QUEUE);
        if (given == null) {
            Value size = settings.get(Setting.CAPACITY);
            return handsOff() ? ".handOff()" : ".queueCapacity(" + (size == null ? usualCapacity : text(size)) + ")";
        }
        QueueApi api = settings.queues().get(0).api();
        List<Expr> arguments = Expressions.argumentsOf(given.node());
        boolean plain = api != null && Expressions.isPlainNew(given.node(), api);
        if (plain && api == QueueApi.SYNCHRONOUS) {
            return arguments.isEmpty() ? ".handOff()" : ".queue(" + text(given) + ")";
        }
        return plain && arguments.size() == 1
                ? ".queueCapacity(" + text(new Value(arguments.get(0), given.frame())) + ")"
                : ".queue(" + text(given) + ")";
    }

    private void keepAlive() {
        Value time = settings.argument(Setting.KEEP_ALIVE);
        Value unit = settings.argument(Setting.TIME_UNIT);
        boolean matters =
                !settings.hasOneSize() || !pool.usage().uses().stream().allMatch(BuilderCall::leavesThreadsAlone);
        if (time != null
                && unit != null
                && (matters
                        || !Expressions.isPure(time.node())
                        || !Expressions.isPure(unit.node())
                        || !values.number(time).is(0))) {
            lines.add(".keepAlive(" + text(time) + ", " + text(unit) + ")");
        }
        if (pool.kind().isForkJoin()
                || (pool.kind().isScheduler() && settings.core().is(0))) {
            lines.add(".allowCoreTimeout()");
        }
    }

    private static boolean leavesThreadsAlone(Use use) {
        return use.kind() != Use.Kind.CALLED
                || PoolApi.setBy(use.node().name(), 1).isEmpty();
    }

    private void factory() {
        Value factory = pool.isDirect() && !pool.kind().isSpring()
                ? settings.argument(Setting.FACTORY)
                : settings.get(Setting.FACTORY);
        if (pool.kind().isForkJoin()) {
            lines.add(".daemon()");
        } else if (factory != null && !isRedundant(factory.node())) {
            lines.add(".threadFactory(" + text(factory) + ")");
        }
    }

    /** The builder's own factory makes the same threads. */
    private boolean isRedundant(Node factory) {
        return resolver.is(factory, FactoryApi.JDK_DEFAULT_FACTORY)
                || (resolver.is(factory, FactoryApi.SAFE_FACTORY)
                        && factory.span().text().endsWith("(\"" + pool.name() + "\")"));
    }

    private void policy() {
        Value handler = pool.isDirect() && !pool.kind().isSpring()
                ? settings.argument(Setting.HANDLER)
                : settings.get(Setting.HANDLER);
        Rejection rejection = settings.rejection();
        if (blocks() && (handler == null || Expressions.isPure(handler.node()))) {
            lines.add(".whenFull(" + types.spell(Types.OVERLOAD) + ".block(" + duration(limits.maxWait()) + "))");
        } else if (handler != null && rejection.isSilent()) {
            lines.add(".whenFull(" + loudDiscard(types, rejection, pool.name()) + ")");
        } else if (handler != null) {
            lines.add(".whenFull(" + text(handler) + ")");
        }
    }

    /** The policy that drops the same tasks, but cancels their futures and says so. */
    static String loudDiscard(TypeSpeller types, Rejection rejection, String name) {
        String task = types.freshName("task");
        return types.spell(Types.OVERLOAD) + (rejection == Rejection.DISCARD_OLDEST ? ".discardOldest(" : ".discard(")
                + task + " -> " + types.spell("java.util.logging.Logger") + ".getLogger(\"" + name
                + "\").warning(\"Dropped \" + " + task + "))";
    }

    private String duration(Duration time) {
        return types.spell("java.time.Duration")
                + (time.toMillisPart() == 0
                        ? ".ofSeconds(" + literal(time.toSeconds())
                        : ".ofMillis(" + literal(time.toMillis()))
                + ")";
    }

    static String literal(long number) {
        String digits = number < 10_000
                ? Long.toString(number)
                : String.format(Locale.ROOT, "%,d", number).replace(',', '_');
        return number > Integer.MAX_VALUE ? digits + "L" : digits;
    }

    /** The code of a setting, as the place of the finding knows it. */
    private String text(Value setting) {
        Value value = setting;
        for (Variable variable = resolver.variable(value.node());
                variable != null;
                variable = resolver.variable(value.node())) {
            Value argument = value.frame().argument(variable);
            if (argument == null) {
                break;
            }
            value = argument;
        }
        kept.add(value.node());
        return CodeLayout.unindented(value.node().span());
    }
}
