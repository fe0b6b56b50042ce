package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts a fault of a pool that Spring makes or configures where its cause is, and says how sure it is. */
final class ConfiguredFault {
    private static final Set<RuleId> MISSING_BOUND = Set.of(
            RuleId.UNBOUNDED_QUEUE,
            RuleId.UNBOUNDED_THREADS,
            RuleId.UNREACHABLE_MAX_THREADS,
            RuleId.UNBOUNDED_SCHEDULER);

    private final RuleId rule;
    private final Pool pool;
    private final Rule.Context context;

    ConfiguredFault(RuleId rule, Pool pool, Rule.Context context) {
        this.rule = rule;
        this.pool = pool;
        this.context = context;
    }

    /** @param asWritten the same fault as the code alone shows it, which then needs no word about configuration */
    Violation state(Violation configured, @Nullable Violation asWritten) {
        Optional<Node> culprit = pool.isAsWritten() ? Optional.empty() : culprit();
        if (asWritten != null
                && culprit.isEmpty()
                && asWritten.severity(rule).compareTo(configured.severity(rule)) >= 0) {
            boolean hasNoEdit = rule == RuleId.UNBOUNDED_SCHEDULER
                    ? pool.kind().isSpring()
                    : rule != RuleId.INVALID_POOL_CONFIG && context.spring().lacksSetters(pool);
            return hasNoEdit ? asWritten.suggest(suggestion(asWritten)) : asWritten;
        }
        Setup.Grounds grounds = pool.setup().grounds();
        Node origin = configured.node();
        Violation violation = configured.movedTo(culprit.orElse(origin), qualification(grounds));
        grounds.clues().forEach(clue -> violation.related(clue.place(), clue.label()));
        violation.related(
                origin, pool.containerOrigin().isPresent() ? "the pool comes from here" : "the pool is made here");
        grounds.sources().forEach(source -> violation.related(source, "configured here"));
        if (!grounds.doubt().isEmpty() && violation.severity(rule) == Severity.ERROR) {
            violation.graded(Severity.WARNING);
        }
        return rule == RuleId.INVALID_POOL_CONFIG ? violation : violation.suggest(suggestion(violation));
    }

    private Optional<Node> culprit() {
        PoolSettings settings = pool.settings();
        Optional<Node> capacity = settings.source(Setting.CAPACITY);
        Optional<Node> core = settings.source(Setting.CORE);
        Optional<Node> max = settings.source(Setting.MAX);
        return switch (rule) {
            case UNBOUNDED_QUEUE, UNREACHABLE_MAX_THREADS ->
                capacity.or(() -> settings.get(Setting.CAPACITY) == null ? boundAlone(Setting.MAX) : Optional.empty());
            case UNBOUNDED_THREADS ->
                max.or(() -> settings.get(Setting.MAX) == null ? boundAlone(Setting.CAPACITY) : Optional.empty());
            case INVALID_POOL_CONFIG -> {
                Quantity none = Quantity.of(0);
                if (pool.setup().grounds().refusal().isPresent()) {
                    yield Optional.empty();
                } else if (settings.core().isAlways("<", none)) {
                    yield core;
                } else if (settings.max().isAlways("<=", none) || settings.max().isAlways("<", settings.core())) {
                    yield max.or(() -> core);
                }
                yield settings.queues().stream().allMatch(PoolQueue::isHandOff)
                        ? capacity
                        : core.filter(any -> settings.core().is(0));
            }
            case SILENT_REJECTION -> boundAlone(Setting.HANDLER);
            default -> Optional.empty();
        };
    }

    /** The line that sets one of two things that belong together, where the other could be set beside it. */
    private Optional<Node> boundAlone(Setting setting) {
        return Optional.ofNullable(pool.setup().bound().get(setting))
                .map(Value::node)
                .filter(node -> pool.kind().isSpring()
                        && !node.unit().source.file().isJava()
                        && (node.unit() == pool.site().unit()
                                || pool.site().unit().source.file().isJava()));
    }

    private String qualification(Setup.Grounds grounds) {
        List<String> parts = new ArrayList<>();
        if (!grounds.profiles().isEmpty()) {
            parts.add((grounds.profiles().size() == 1 ? "profile " : "profiles ")
                    + String.join(", ", grounds.profiles()));
        }
        if (!grounds.doubt().isEmpty()) {
            parts.add(grounds.doubt());
        } else if (context.spring().canBeOverridden(pool)) {
            parts.add("a deployment may override its settings");
        }
        return parts.isEmpty() ? "" : " (" + String.join("; ", parts) + ")";
    }

    private Supplier<Suggestion> suggestion(Violation violation) {
        if (MISSING_BOUND.contains(rule)) {
            return () -> context.replacements()
                    .sized(pool, limits -> context.spring().bound(pool, violation.node(), limits));
        }
        String advice = rule == RuleId.SILENT_REJECTION
                ? "let it abort, or run the task on the caller"
                : rule == RuleId.UNNAMED_THREADS
                        ? "give it a thread name prefix, or a thread factory that sets names"
                        : "correct the setting";
        return () -> Suggestion.manual(advice, "");
    }
}
