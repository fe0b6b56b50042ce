package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.tree.Node;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A maximum that an unbounded queue keeps out of reach. A bound would wake it, so it is lowered to what the pool uses. */
final class PinnedMaximum {
    private final Model model;
    private final Pool pool;
    private final PoolSettings settings;

    PinnedMaximum(Model model, Pool pool) {
        this.model = model;
        this.pool = pool;
        this.settings = pool.settings();
    }

    static boolean isNeeded(Pool pool) {
        PoolSettings settings = pool.settings();
        return settings.mayQueueWithoutBound()
                && settings.get(Setting.MAX) != null
                && !pool.kind().isScheduler()
                && !settings.hasOneSize()
                && !settings.max().isAlways("<=", settings.core().apply("max", Quantity.of(1)));
    }

    /** Whether the old maximum was valid, and working it out did nothing, so that nobody could tell. */
    boolean isInvisible() {
        return settings.core().isConstant()
                && settings.max().isConstant()
                && settings.core().isAlways("<=", settings.max())
                && Stream.of(Setting.CORE, Setting.MAX)
                        .allMatch(size ->
                                Certainties.isConstant(model.resolver(), Objects.requireNonNull(written(size))));
    }

    Optional<Hazard> hazard() {
        Node core = written(Setting.CORE);
        Node max = Objects.requireNonNull(written(Setting.MAX));
        String remedy = "set the maximum to the core size, or raise the core size, and then bound the queue";
        String wakes = "a bound would let it grow above its core size, towards " + Expressions.quote(max) + ", and ";
        if (!pool.kind().isSpring() && (core == null || core.parent() != pool.site() || max.parent() != pool.site())) {
            return Hazard.at(wakes + "its sizes are chosen elsewhere", max, remedy);
        } else if (!Expressions.onlyReads(model.resolver(), max)
                || (core != null && !Expressions.onlyReads(model.resolver(), core))) {
            return Hazard.at(wakes + "working out its sizes may have effects", max, remedy);
        }
        return pool.outermost()
                .flatMap(outer -> outer.usage().calls(PoolRole.SETS_CORE))
                .first(setter -> core == null || !setter.node().contains(core))
                .flatMap(setter -> Hazard.at(
                        wakes + Expressions.quote(setter.node()) + " may need that maximum",
                        setter.node(),
                        "resize the core size and the maximum together, and then bound the queue"));
    }

    Edit edit(TypeSpeller types) {
        return Change.replace(Objects.requireNonNull(written(Setting.MAX)), code(types));
    }

    /** A pool with no core thread still runs one. */
    String code(TypeSpeller types) {
        Node core = written(Setting.CORE);
        if (core == null || settings.core().is(0)) {
            return "1";
        }
        String size = Expressions.text(core);
        return settings.core().isAlways(">", Quantity.of(0)) ? size : Literals.max("1", size, types);
    }

    @Nullable
    Node written(Setting size) {
        Value value = settings.get(size);
        return value == null ? null : Expressions.asWritten(model.resolver(), value);
    }
}
