package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Bounds one of Spring's executors through its setters, so that it stays what Spring manages. */
final class SpringBound {
    private final Model model;
    private final Pool pool;
    private final PoolSettings settings;
    private final Expr.Invocation site;
    private final FixBounds limits;
    private final PinnedMaximum sizes;

    SpringBound(Model model, Pool pool, FixBounds limits) {
        this.model = model;
        this.pool = pool;
        this.settings = pool.settings();
        this.site = pool.site();
        this.limits = limits;
        this.sizes = new PinnedMaximum(model, pool);
    }

    String advice() {
        return "call " + (settings.mayQueueWithoutBound() ? capacityCall() : limitCall());
    }

    Optional<Hazard> blocker() {
        if (!pool.isDirect() || !(site instanceof Expr.New) || !SetterCalls.canFollow(model.resolver(), site)) {
            return Hazard.at("no variable of the executor's own type holds it where it is made", site, advice());
        }
        for (Setting setting : List.of(Setting.CORE, Setting.MAX, Setting.CAPACITY)) {
            Node given = sizes.written(setting);
            if (given != null && setterStatement(given) == null) {
                return Hazard.at(
                        Expressions.quote(given) + " is not set on every path, or is set elsewhere",
                        given,
                        advice() + " there");
            }
        }
        Node replaced = sizes.written(settings.mayQueueWithoutBound() ? Setting.CAPACITY : Setting.MAX);
        // A value from the configuration is to be changed in the configuration.
        if (replaced != null && !Certainties.isConstant(model.resolver(), replaced)) {
            return Hazard.at(Expressions.quote(replaced) + " is chosen elsewhere", replaced, "give it a limit there");
        }
        return PinnedMaximum.isNeeded(pool) ? sizes.hazard() : Optional.empty();
    }

    /** The setter's statement, if it is in the block that makes the executor. */
    private @Nullable Node setterStatement(Node argument) {
        Node statement = argument.parent().parent();
        Node storing = Statements.storing(site);
        return statement instanceof Stmt.Eval && storing != null && statement.parent() == storing.parent()
                ? statement
                : null;
    }

    Change change(String comment) {
        TypeSpeller types = new TypeSpeller(model.resolver(), site);
        boolean queues = settings.mayQueueWithoutBound();
        List<String> calls = new ArrayList<>();
        List<Edit> edits = new ArrayList<>();
        Node core = sizes.written(Setting.CORE);
        Node max = sizes.written(Setting.MAX);
        // Behind a bounded queue, the default maximum would start threads without limit.
        if (queues && max == null) {
            calls.add("setMaxPoolSize(" + coreSize(types, core, null) + ")");
        } else if (queues && max != null && PinnedMaximum.isNeeded(pool)) {
            edits.add(Change.replace(max, coreSize(types, core, max)));
        }
        Node replaced = queues ? sizes.written(Setting.CAPACITY) : max;
        if (replaced != null) {
            edits.add(Change.replace(replaced, queues ? Literals.of(limits.queueCapacity()) : threadLimit(types)));
            edits.add(CodeLayout.insertBefore(Objects.requireNonNull(setterStatement(replaced)), "// " + comment));
        } else {
            calls.add("// " + comment);
            calls.add(queues ? capacityCall() : limitSetter() + "(" + threadLimit(types) + ")");
        }
        if (calls.isEmpty()) {
            return new Change("", edits, types);
        }
        Node last = Stream.of(core, max)
                .filter(Objects::nonNull)
                .map(size -> Objects.requireNonNull(setterStatement(size)))
                .max(Comparator.comparingInt(statement -> statement.start))
                .orElseGet(() -> Objects.requireNonNull(Statements.storing(site)));
        return SetterCalls.after(site, last, types, calls).and(edits);
    }

    /** @param before the place that the code is for, if that may come before the core size is set */
    private String coreSize(TypeSpeller types, @Nullable Node core, @Nullable Node before) {
        boolean isRepeatable = core == null
                || (Expressions.onlyReads(model.resolver(), core)
                        && core.all(Expr.Name.class).stream()
                                .map(model.resolver()::variable)
                                .allMatch(used ->
                                        before == null || used == null || used.isField() || used.end < before.start));
        if (core != null && !isRepeatable) {
            types.refuse(new Hazard(
                    "the maximum has to repeat " + Expressions.quote(core) + ", which may have effects",
                    core,
                    "set the maximum to the core size as well"));
        }
        return sizes.code(types);
    }

    private String threadLimit(TypeSpeller types) {
        String limit = Literals.of(limits.maxThreads());
        Node core = sizes.written(Setting.CORE);
        return core == null || settings.core().isAlways("<=", Quantity.of(limits.maxThreads()))
                ? limit
                : Literals.max(coreSize(types, core, sizes.written(Setting.MAX)), limit, types);
    }

    private String capacityCall() {
        return "setQueueCapacity(" + Literals.of(limits.queueCapacity()) + ")";
    }

    private String limitCall() {
        return limitSetter() + "(" + Literals.of(limits.maxThreads()) + ")";
    }

    private String limitSetter() {
        return pool.kind() == PoolKind.SPRING_SIMPLE ? "setConcurrencyLimit" : "setMaxPoolSize";
    }
}
