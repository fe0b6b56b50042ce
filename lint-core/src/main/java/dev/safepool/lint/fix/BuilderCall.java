package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.fix.SafePoolDesign.Amount;
import dev.safepool.lint.fix.SafePoolDesign.TaskStore;
import dev.safepool.lint.fix.SafePoolDesign.WhenFull;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.LoggerApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a {@link SafePoolDesign} as the builder call that stands where the pool was made. */
final class BuilderCall {
    private static final int THREADS_LINE = 1;
    private static final int QUEUE_LINE = 2;

    private final Pool pool;
    private final SafePoolDesign design;
    private final String capacity;
    private final Model model;
    private final FixBounds limits;
    private final TypeSpeller types;
    private final List<String> lines = new ArrayList<>();

    /** The arguments that are carried over as they are written. */
    private final List<Node> kept = new ArrayList<>();

    /** @param tasks the code for the number of tasks, or null for the usual capacity */
    BuilderCall(Model model, Pool pool, SafePoolDesign design, @Nullable String tasks, FixBounds limits) {
        this.model = model;
        this.limits = limits;
        this.pool = pool;
        this.design = design;
        this.types = new TypeSpeller(model.resolver(), pool.site());
        this.capacity = tasks == null ? Literals.of(limits.queueCapacity()) : Literals.max("1", tasks, types);
        lines.add(types.qualifier(Types.SAFE_POOL) + (design.scheduler() ? ".scheduler(" : ".builder(")
                + Literals.of(pool.name()) + ")");
        lines.add(design.threads().stream().map(this::text).collect(Collectors.joining(", ", ".threads(", ")")));
        lines.add(step(design.store()));
        design.keepAlive()
                .ifPresent(idle -> lines.add(".keepAlive(" + text(idle.time()) + ", " + text(idle.unit()) + ")"));
        if (design.coreTimeout()) {
            lines.add(".allowCoreTimeout()");
        }
        if (design.daemon()) {
            lines.add(".daemon()");
        }
        design.factory().ifPresent(factory -> lines.add(".threadFactory(" + text(factory) + ")"));
        design.whenFull().ifPresent(policy -> lines.add(".whenFull(" + text(policy) + ")"));
        lines.add(".build()");
    }

    /** The comment, if there is one, stands above the bound that it is about. */
    Change change(String comment) {
        List<String> all = new ArrayList<>(lines);
        if (!comment.isEmpty()) {
            all.add(
                    design.limitsThreads() && pool.settings().max().mayBeUnlimited() ? THREADS_LINE : QUEUE_LINE,
                    "// " + comment);
        }
        all.set(0, new NarrowerType(model, pool).cast(types) + all.get(0));
        all.addAll(1, CodeLayout.comments(pool.site(), kept));
        List<Edit> edits = new ArrayList<>();
        if (design.store() instanceof TaskStore.BoundWhereMade elsewhere) {
            edits.add(JdkBound.capacityOf(elsewhere.creation(), capacity));
        }
        edits.add(CodeLayout.replaceWithChain(pool.site(), all));
        List<Edit> retyping = new SchedulerType(model, pool).edits(types);
        edits.addAll(retyping);
        edits.addAll(new BeanShutdown(model, pool).edits());
        String also = retyping.isEmpty()
                ? ""
                : "// Declare " + Expressions.quote(pool) + " as a SafeScheduler"
                        + (retyping.size() > 1 ? ", and drop the calls that set its policies" : "") + ".\n";
        return new Change(also + CodeLayout.shown(lines), edits, types);
    }

    private String step(TaskStore store) {
        if (store instanceof TaskStore.InOrder inOrder) {
            return ".queueCapacity(" + text(inOrder.capacity()) + ")";
        } else if (store instanceof TaskStore.ByPriority byPriority) {
            String order = byPriority
                    .comparator()
                    .map(comparator -> ", " + CodeLayout.unindented(comparator.span()))
                    .orElse("");
            return ".queue(" + types.qualifier(Types.BOUNDED_QUEUES) + ".priority(" + capacity + order + "))";
        } else if (store instanceof TaskStore.SameQueue same) {
            return ".queue(" + text(same.queue()) + ")";
        } else if (store instanceof TaskStore.BoundWhereMade elsewhere) {
            return ".queue(" + text(elsewhere.queue()) + ")";
        }
        return ".handOff()";
    }

    private String text(Amount amount) {
        if (amount instanceof Amount.AsWritten written) {
            return text(written.value());
        } else if (amount instanceof Amount.Exactly exactly) {
            return Literals.of(exactly.number());
        } else if (amount instanceof Amount.NewThreadLimit) {
            return EventLoops.threadLimit(model, pool, limits, types);
        } else if (amount instanceof Amount.LargerOf larger) {
            return Literals.max(text(larger.one()), text(larger.other()), types);
        }
        return amount instanceof Amount.OnePerProcessor ? Literals.processors(types) : capacity;
    }

    private String text(WhenFull policy) {
        if (policy instanceof WhenFull.Blocking wait) {
            return types.qualifier(Types.OVERLOAD) + ".block(" + Literals.of(wait.longest(), types) + ")";
        } else if (policy instanceof WhenFull.DropLoudly drop) {
            return loudDiscard(types, drop.was(), pool.name());
        }
        return text(((WhenFull.SameHandler) policy).handler());
    }

    /** The code of a setting, as the place of the finding knows it. */
    private String text(Value setting) {
        Node written = Expressions.asWritten(model.resolver(), setting);
        kept.add(written);
        return Expressions.text(written);
    }

    /** The policy that drops the same tasks, but cancels their futures and says so. */
    static String loudDiscard(TypeSpeller types, Rejection rejection, String name) {
        String task = types.freshName("task");
        return types.qualifier(Types.OVERLOAD)
                + (rejection == Rejection.DISCARD_OLDEST ? ".discardOldest(" : ".discard(")
                + task + " -> " + types.qualifier(LoggerApi.JDK_LOGGER) + ".getLogger(\"" + name
                + "\").warning(\"Dropped \" + " + task + "))";
    }
}
