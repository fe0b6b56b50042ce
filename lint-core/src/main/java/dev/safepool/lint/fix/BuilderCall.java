package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.fix.SafePoolDesign.Amount;
import dev.safepool.lint.fix.SafePoolDesign.TaskStore;
import dev.safepool.lint.fix.SafePoolDesign.WhenFull;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes a {@link SafePoolDesign} as the builder call that stands where the pool was made. */
final class BuilderCall {
    private static final int THREADS_LINE = 1;
    private static final int QUEUE_LINE = 2;

    private final Pool pool;
    private final SafePoolDesign design;
    private final String capacity;
    private final Resolver resolver;
    private final TypeSpeller types;
    private final List<String> lines = new ArrayList<>();

    /** The arguments that are carried over as they are written. */
    private final List<Node> kept = new ArrayList<>();

    /** @param capacity the code for a queue's new bound */
    BuilderCall(Resolver resolver, Pool pool, SafePoolDesign design, String capacity) {
        this.pool = pool;
        this.design = design;
        this.capacity = capacity;
        this.resolver = resolver;
        this.types = new TypeSpeller(resolver, pool.site());
        lines.add(types.spell(Types.SAFE_POOL) + (design.scheduler() ? ".scheduler(\"" : ".builder(\"") + pool.name()
                + "\")");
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

    /** The code, for a report. */
    String shown() {
        return CodeLayout.shown(lines);
    }

    /** The comment, if there is one, stands above the bound that it is about. */
    List<Edit> edits(String comment) {
        List<String> all = new ArrayList<>(lines);
        if (!comment.isEmpty()) {
            all.add(
                    design.limitsThreads() && pool.settings().max().mayBeUnlimited() ? THREADS_LINE : QUEUE_LINE,
                    "// TODO: " + comment);
        }
        all.addAll(1, CodeLayout.comments(pool.site(), kept));
        List<Edit> edits = new ArrayList<>();
        if (design.store() instanceof TaskStore.BoundWhereMade elsewhere) {
            edits.add(bound(elsewhere.creation()));
        }
        edits.add(CodeLayout.replaceWithChain(pool.site(), all));
        return edits;
    }

    List<String> imports() {
        return types.imports();
    }

    private Edit bound(Expr.New queue) {
        List<Expr> arguments = Expressions.argumentsOf(queue);
        Span argument = arguments.isEmpty()
                ? queue.unit().span(queue.end - 1, queue.end - 1)
                : arguments.get(0).span();
        return new Edit(argument.start(), argument.end(), capacity);
    }

    private String step(TaskStore store) {
        if (store instanceof TaskStore.InOrder inOrder) {
            return ".queueCapacity(" + text(inOrder.capacity()) + ")";
        } else if (store instanceof TaskStore.ByPriority byPriority) {
            String order = byPriority
                    .comparator()
                    .map(comparator -> ", " + CodeLayout.unindented(comparator.span()))
                    .orElse("");
            return ".queue(BoundedQueues.priority(" + capacity + order + "))";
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
            return literal(exactly.number());
        } else if (amount instanceof Amount.LargerOf larger) {
            return "Math.max(" + text(larger.one()) + ", " + text(larger.other()) + ")";
        }
        return amount instanceof Amount.OnePerProcessor ? "Runtime.getRuntime().availableProcessors()" : capacity;
    }

    private String text(WhenFull policy) {
        if (policy instanceof WhenFull.Blocking wait) {
            return types.spell(Types.OVERLOAD) + ".block(" + duration(wait.longest()) + ")";
        } else if (policy instanceof WhenFull.DropLoudly drop) {
            return loudDiscard(types, drop.was(), pool.name());
        }
        return text(((WhenFull.SameHandler) policy).handler());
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
}
