package dev.safepool.lint.baseline;

import dev.safepool.lint.baseline.Baseline.Entry;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.FactoryCall;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One run held against a baseline's entries: what is new, and what the entries become. */
final class Comparison {
    private record Place(Span span, RuleId rule) {}

    private final List<Entry> entries;
    private final Analysis analysis;
    private final Predicate<Entry> covered;
    private final List<Finding> acceptable;

    /** The factories in files that are read and not reported. Their calls in reported files still count. */
    private final List<Finding> otherFactories = new ArrayList<>();

    private final IdentityHashMap<Finding, List<Finding>> callsByFactory = new IdentityHashMap<>();
    private final IdentityHashMap<Finding, String> factoryPathByCall = new IdentityHashMap<>();
    private final Pairing pairing;

    Comparison(List<Entry> entries, Analysis analysis, Coverage coverage) {
        this(entries, analysis, coverage, Pairing.Reach.MEMBER);
    }

    Comparison(List<Entry> entries, Analysis analysis, Coverage coverage, Pairing.Reach reach) {
        this.entries = entries;
        this.analysis = analysis;
        this.covered = coverage.of(analysis);
        // Accepting an unreadable file would hide every later fault in it.
        this.acceptable = analysis.findings().stream()
                .filter(finding -> finding.rule() != RuleId.UNREADABLE_SOURCE)
                .toList();
        List<Finding> all = new ArrayList<>(acceptable);
        for (FactoryCall call : analysis.factoryCalls()) {
            if (!isReported(call.atFactory()) && !callsByFactory.containsKey(call.atFactory())) {
                otherFactories.add(call.atFactory());
            }
            callsByFactory
                    .computeIfAbsent(call.atFactory(), factory -> new ArrayList<>())
                    .add(call.atCall());
            factoryPathByCall.put(call.atCall(), call.atFactory().span().path());
            all.add(call.atCall());
        }
        all.addAll(otherFactories);
        this.pairing = new Pairing(entries, all, finding -> factoryPathByCall.getOrDefault(finding, ""), reach);
    }

    Baseline.Outcome outcome() {
        List<Finding> fresh = new ArrayList<>();
        List<Finding> baselined = new ArrayList<>();
        analysis.findings().forEach(finding -> (isNew(finding) ? fresh : baselined).add(finding));

        // A factory with two faulty branches would otherwise have its new caller reported twice.
        Set<Place> taken = new HashSet<>();
        fresh.forEach(finding -> taken.add(new Place(finding.span(), finding.rule())));
        List<Finding> newCalls = Stream.concat(baselined.stream(), otherFactories.stream())
                .filter(this::knowsCallers)
                .flatMap(factory -> callsOf(factory).stream())
                .filter(call -> isReported(call) && !isAccepted(call))
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
        for (Finding call : newCalls) {
            if (taken.add(new Place(call.span(), call.rule()))) {
                fresh.add(call);
            }
        }
        if (!newCalls.isEmpty()) {
            fresh.sort(Comparator.comparing(Finding::span).thenComparing(Finding::rule));
        }
        return new Baseline.Outcome(List.copyOf(fresh), List.copyOf(baselined), stale());
    }

    /** This run's findings where it looked, and the old entries everywhere else. */
    List<Entry> updated() {
        List<Finding> accepted = new ArrayList<>(acceptable);
        for (Finding factory : acceptable) {
            // A factory comes with the callers that it has, wherever they are. Later ones need a run that reports them.
            boolean isFirst = !knowsCallers(factory);
            callsOf(factory).stream()
                    .filter(call -> isFirst || isReported(call))
                    .forEach(accepted::add);
        }
        otherFactories.stream()
                .filter(this::knowsCallers)
                .flatMap(factory -> callsOf(factory).stream())
                .filter(Comparison::isReported)
                .forEach(accepted::add);
        List<Entry> next = entriesFor(accepted);
        entries.stream().filter(covered.negate()).forEach(next::add);
        return next;
    }

    /** The entries that are not stale. One of version 1 gives way to what it accepts today. */
    List<Entry> pruned() {
        List<Finding> upgraded = new ArrayList<>();
        for (Finding finding : acceptable) {
            Entry entry = pairing.entryOf(finding);
            if (entry != null && entry.isVersionOne() && covered.test(entry)) {
                upgraded.add(finding);
                upgraded.addAll(callsOf(finding));
            }
        }
        List<Entry> next = entriesFor(upgraded);
        for (Entry entry : entries) {
            if (!covered.test(entry)) {
                next.add(entry);
            } else if (!entry.isVersionOne() && pairing.unused(entry) < entry.count()) {
                next.add(entry.times(entry.count() - pairing.unused(entry)));
            }
        }
        return next;
    }

    /** A factory that is more severe only for the sake of new callers stays accepted, and they are reported. */
    private boolean isNew(Finding finding) {
        if (finding.isConfirmed()) {
            return true;
        }
        Entry entry = pairing.entryOf(finding);
        if (entry == null || entry.accepts(finding.severity())) {
            return entry == null;
        }
        List<Finding> worse = callsOf(finding).stream()
                .filter(call -> !entry.accepts(call.severity()))
                .toList();
        return worse.isEmpty() || worse.stream().anyMatch(this::hasRisen);
    }

    private boolean isAccepted(Finding call) {
        Entry entry = pairing.entryOf(call);
        return entry != null && entry.accepts(call.severity());
    }

    private boolean hasRisen(Finding call) {
        return pairing.entryOf(call) != null && !isAccepted(call);
    }

    private boolean knowsCallers(Finding factory) {
        Entry entry = pairing.entryOf(factory);
        return entry != null && !entry.isVersionOne();
    }

    /** The callers of a factory that was corrected go with it, and are not worth listing. */
    private List<Entry> stale() {
        List<Entry> stale = new ArrayList<>();
        Set<Entry.Fault> corrected = new HashSet<>();
        for (Entry entry : entries) {
            if (pairing.unused(entry) > 0 && covered.test(entry)) {
                stale.add(entry.times(pairing.unused(entry)));
            }
        }
        stale.stream().filter(entry -> !entry.isCaller()).forEach(entry -> corrected.add(entry.fault()));
        stale.removeIf(entry -> entry.isCaller() && corrected.contains(entry.fault()));
        return List.copyOf(stale);
    }

    private List<Entry> entriesFor(List<Finding> findings) {
        Map<Entry, Integer> counts = new HashMap<>();
        for (Finding finding : findings) {
            Identity identity = new Identity(
                    finding.span().path(), finding.member(), finding.rule().id(), CodeText.stored(finding.code()));
            String factory = factoryPathByCall.getOrDefault(finding, "");
            counts.merge(
                    new Entry(identity, finding.anchors().parameters(), factory, finding.severity(), 1),
                    1,
                    Integer::sum);
        }
        List<Entry> made = new ArrayList<>();
        counts.forEach((entry, count) -> made.add(entry.times(count)));
        return made;
    }

    private List<Finding> callsOf(Finding factory) {
        return callsByFactory.getOrDefault(factory, List.of());
    }

    private static boolean isReported(Finding finding) {
        return finding.span().source().file().reported();
    }
}
