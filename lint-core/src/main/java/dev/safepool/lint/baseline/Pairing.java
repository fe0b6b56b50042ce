package dev.safepool.lint.baseline;

import dev.safepool.lint.baseline.Baseline.Entry;
import dev.safepool.lint.finding.BaselineAnchors;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives each finding the entry that stands for it, if there is one. The closest likeness is paired first, so that a
 * new finding never takes the entry of one that is still there. Of equals, the first in the file wins.
 */
final class Pairing {
    /** An entry and a finding can be alike only if their keys are equal. */
    private enum Likeness {
        AS_WRITTEN,
        RESPELLED,
        POOL_REWRITTEN;

        String keyOfEntry(String stored) {
            return this == AS_WRITTEN ? stored : keyOfFinding(stored);
        }

        String keyOfFinding(String code) {
            return switch (this) {
                case AS_WRITTEN -> CodeText.shortened(code);
                case RESPELLED -> CodeText.key(code);
                case POOL_REWRITTEN -> "";
            };
        }
    }

    /** How far a finding may have moved from where its entry says. */
    enum Reach {
        MEMBER,
        FILE,
        ANYWHERE;

        private Key key(String path, String member, String rule, String factory, String code) {
            return new Key(
                    this == ANYWHERE ? "" : path,
                    this == MEMBER ? member : "",
                    rule,
                    this == MEMBER || factory.isEmpty() ? factory : "any",
                    code);
        }
    }

    private record Key(String path, String member, String rule, String factory, String code) {}

    private record Choice(Finding finding, Set<Entry> candidates) {}

    /** On the finding's severity compared with the entry's: the same, fallen, risen. */
    private static final List<IntPredicate> SEVERITY_PASSES =
            List.of(change -> change == 0, change -> change < 0, change -> change > 0);

    private final Map<Entry, Integer> unused = new HashMap<>();
    private final IdentityHashMap<Finding, Entry> paired = new IdentityHashMap<>();
    private final Map<String, List<String>> namesByCode = new HashMap<>();
    private final List<Entry> entries;

    /** {@code factoryOf} gives the file of the factory that a finding calls, or the empty string. */
    Pairing(List<Entry> entries, List<Finding> findings, Function<Finding, String> factoryOf, Reach reach) {
        this.entries = entries;
        entries.forEach(entry -> unused.put(entry, entry.count()));
        for (Likeness likeness : Likeness.values()) {
            pair(findings, factoryOf, Reach.MEMBER, likeness, true);
            pair(findings, factoryOf, Reach.MEMBER, likeness, false);
        }
        for (Reach farther : List.of(Reach.FILE, Reach.ANYWHERE)) {
            if (farther.compareTo(reach) <= 0) {
                pair(findings, factoryOf, farther, Likeness.AS_WRITTEN, false);
                pair(findings, factoryOf, farther, Likeness.RESPELLED, false);
            }
        }
    }

    @Nullable
    Entry entryOf(Finding finding) {
        return paired.get(finding);
    }

    /** How many of the findings that the entry stands for were not found. */
    int unused(Entry entry) {
        return unused.getOrDefault(entry, 0);
    }

    private void pair(
            List<Finding> findings,
            Function<Finding, String> factoryOf,
            Reach reach,
            Likeness likeness,
            boolean sameParameters) {
        Map<Key, Set<Entry>> byKey = new HashMap<>();
        for (Entry entry : entries) {
            if (unused(entry) > 0) {
                Identity its = entry.identity();
                Key key = reach.key(
                        its.path(), its.member(), its.rule(), entry.factory(), likeness.keyOfEntry(its.code()));
                byKey.computeIfAbsent(key, absent -> new LinkedHashSet<>()).add(entry);
            }
        }
        if (byKey.isEmpty()) {
            return;
        }
        List<Choice> open = new ArrayList<>();
        for (Finding finding : findings) {
            if (!paired.containsKey(finding)) {
                Set<Entry> candidates = byKey.get(reach.key(
                        finding.span().path(),
                        finding.member(),
                        finding.rule().id(),
                        factoryOf.apply(finding),
                        likeness.keyOfFinding(finding.code())));
                if (candidates != null) {
                    open.add(new Choice(finding, candidates));
                }
            }
        }
        for (IntPredicate pass : SEVERITY_PASSES) {
            open.forEach(choice -> choice.candidates.stream()
                    .filter(entry -> pass.test(severityChange(entry, choice.finding))
                            && (reach != Reach.MEMBER
                                    || isInSameMethod(entry, choice.finding.anchors(), sameParameters))
                            && isAlike(likeness, entry.identity().code(), choice.finding))
                    .findFirst()
                    .ifPresent(entry -> take(entry, choice)));
            open.removeIf(choice -> paired.containsKey(choice.finding));
        }
    }

    private void take(Entry entry, Choice choice) {
        paired.put(choice.finding, entry);
        if (unused.merge(entry, -1, Integer::sum) == 0) {
            choice.candidates.remove(entry);
        }
    }

    private boolean isAlike(Likeness likeness, String stored, Finding finding) {
        BaselineAnchors.AroundPool around = finding.anchors().aroundPool();
        return switch (likeness) {
            case AS_WRITTEN -> true;
            case RESPELLED ->
                finding.span().path().endsWith(".java")
                        ? CodeText.qualifiersAgree(namesIn(stored), namesIn(finding.code()))
                        : stored.equals(CodeText.stored(finding.code()));
            case POOL_REWRITTEN -> around != null && CodeText.fits(stored, around);
        };
    }

    private List<String> namesIn(String code) {
        return namesByCode.computeIfAbsent(code, CodeText::names);
    }

    private static int severityChange(Entry entry, Finding finding) {
        Severity accepted = entry.severity();
        return accepted == null ? 0 : finding.severity().compareTo(accepted);
    }

    /** A method whose parameters changed is still that method, as long as no overload has the old ones. */
    private static boolean isInSameMethod(Entry entry, BaselineAnchors found, boolean sameParameters) {
        return sameParameters
                ? entry.parameters().equals(found.parameters())
                : !found.overloads().contains(entry.parameters());
    }
}
