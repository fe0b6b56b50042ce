package dev.safepool.lint.engine;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which rules run, and how severe their findings are. */
public final class RuleLevels {
    private static final Set<RuleId> FORBIDDEN_BY_ALIBABA = Set.of(
            RuleId.UNBOUNDED_QUEUE,
            RuleId.UNBOUNDED_THREADS,
            RuleId.UNBOUNDED_SCHEDULER,
            RuleId.UNNAMED_THREADS,
            RuleId.RAW_THREAD,
            RuleId.LEGACY_TIMER);

    /** An empty level turns the rule off. A rule that is absent grades its own findings. */
    private final Map<RuleId, Optional<Severity>> chosen = new EnumMap<>(RuleId.class);

    private RuleLevels() {}

    public static RuleLevels of(Preset preset) {
        RuleLevels levels = new RuleLevels();
        for (RuleId rule : RuleId.values()) {
            if (preset == Preset.ALIBABA && FORBIDDEN_BY_ALIBABA.contains(rule)) {
                levels.chosen.put(rule, Optional.of(Severity.ERROR));
            } else if (rule.recommended().isEmpty()) {
                levels.chosen.put(rule, preset == Preset.ALL ? Optional.of(Severity.WARNING) : Optional.empty());
            }
        }
        return levels;
    }

    /** Gives every finding of the rule this severity. */
    public RuleLevels with(RuleId rule, Severity severity) {
        return choose(rule, Optional.of(severity));
    }

    public RuleLevels without(RuleId rule) {
        return choose(rule, Optional.empty());
    }

    public boolean isOn(RuleId rule) {
        return chosen.getOrDefault(rule, rule.recommended()).isPresent();
    }

    /** The severity of a finding that its rule graded as {@code graded}. */
    public Severity severity(RuleId rule, Severity graded) {
        return chosen.getOrDefault(rule, Optional.empty()).orElse(graded);
    }

    private RuleLevels choose(RuleId rule, Optional<Severity> level) {
        RuleLevels copy = new RuleLevels();
        copy.chosen.putAll(chosen);
        copy.chosen.put(rule, level);
        return copy;
    }
}
