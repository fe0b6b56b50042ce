package dev.safepool.lint.baseline;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.FactoryCall;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The findings that a team has accepted for now, so that a check reports only new ones. Immutable. It needs no file:
 * one that is {@link #updated} with the analysis of one tree tells what is new in another.
 */
public final class Baseline {
    public static final String FILE_NAME = "threadpool-lint-baseline.json";

    private static final Comparator<Entry> ORDER = Comparator.comparing(Entry::identity)
            .thenComparing(Entry::parameters)
            .thenComparing(Entry::factory)
            .thenComparing(Entry::severity, Comparator.nullsFirst(Comparator.naturalOrder()));

    public static final Baseline EMPTY = new Baseline(List.of());

    /**
     * Stands for {@code count} identical findings, or identical calls of a faulty factory.
     *
     * @param parameters those of the method that is its member, or the empty string
     * @param factory for a call, the file of the factory; else the empty string
     * @param severity null in an entry from version 1, which accepts any severity, overload and caller
     */
    public record Entry(
            Identity identity,
            String parameters,
            String factory,
            @Nullable Severity severity,
            int count) {
        /** What a factory's entry shares with those of its callers. */
        record Fault(String path, String rule) {}

        public boolean isCaller() {
            return !factory.isEmpty();
        }

        boolean isVersionOne() {
            return severity == null;
        }

        boolean accepts(Severity found) {
            return severity == null || found.compareTo(severity) <= 0;
        }

        Fault fault() {
            return new Fault(isCaller() ? factory : identity.path(), identity.rule());
        }

        Entry times(int newCount) {
            return new Entry(identity, parameters, factory, severity, newCount);
        }

        Entry withPaths(UnaryOperator<String> translate) {
            Identity moved =
                    new Identity(translate.apply(identity.path()), identity.member(), identity.rule(), identity.code());
            return new Entry(moved, parameters, isCaller() ? translate.apply(factory) : "", severity, count);
        }
    }

    /**
     * The findings of a run, split by a baseline.
     *
     * @param fresh includes the new callers of baselined factories, which are not among the analysis's findings
     * @param stale what the baseline accepts and the run no longer found
     * @param older what it does not accept, but was there before the changes that the run is about
     * @param added what those changes added to the baseline; of these, the ones that they also brought are fresh
     */
    public record Outcome(
            List<Finding> fresh, List<Finding> baselined, List<Entry> stale, List<Finding> older, List<Finding> added) {
        public Outcome(List<Finding> fresh, List<Finding> baselined, List<Entry> stale) {
            this(fresh, baselined, stale, List.of(), List.of());
        }
    }

    /** What a file held, and what it holds now. */
    public record Rewrite(Baseline before, Baseline after) {}

    private final List<Entry> entries;

    private Baseline(List<Entry> unsorted) {
        Set<Entry.Fault> faults = unsorted.stream()
                .filter(entry -> !entry.isCaller())
                .map(Entry::fault)
                .collect(Collectors.toSet());
        // A merge can repeat an entry. Adding the counts up would hide a finding that nobody accepted.
        SortedMap<Entry, Entry> distinct = new TreeMap<>(ORDER);
        unsorted.stream()
                .filter(entry -> faults.contains(entry.fault())) // Callers go when their factory does.
                .forEach(entry ->
                        distinct.merge(entry, entry, BinaryOperator.maxBy(Comparator.comparingInt(Entry::count))));
        this.entries = List.copyOf(distinct.values());
    }

    /**
     * Refuses a missing, damaged or newer file with a message for the user.
     *
     * @param root what the paths in reports are relative to
     */
    public static Baseline read(Path file, Path root) throws IOException {
        return new Baseline(BaselineFile.read(file)).withPaths(Anchor.of(file, root)::toReported);
    }

    /** As {@link #read}, for a text that the file once held. */
    public static Baseline parse(String text, Path file, Path root) throws IOException {
        return new Baseline(BaselineFile.parse(text, file)).withPaths(Anchor.of(file, root)::toReported);
    }

    /** Changes the file atomically, unless it holds something that {@link #read} refuses. Runs take turns, and each
     * starts from what the one before wrote, so none loses another's entries.
     */
    @CanIgnoreReturnValue
    public static Rewrite rewrite(Path file, Path root, UnaryOperator<Baseline> change) throws IOException {
        return WriteLock.holding(file, target -> {
            Baseline before = Files.notExists(file) ? EMPTY : read(file, root);
            Baseline after = change.apply(before);
            try {
                BaselineFile.write(after.withPaths(Anchor.of(file, root)::toStored).entries, target);
            } catch (IOException failure) {
                throw BaselineFile.cannotWrite(file, failure);
            }
            return new Rewrite(before, after);
        });
    }

    /** The number of accepted findings. */
    public long size() {
        return entries.stream()
                .filter(entry -> !entry.isCaller())
                .mapToLong(Entry::count)
                .sum();
    }

    /** Of more identical findings than an entry counts, the last ones in the file are the new ones. */
    public Outcome match(Analysis analysis, Coverage coverage) {
        return new Comparison(entries, analysis, coverage).outcome();
    }

    /**
     * Narrows {@link #match} to what an earlier tree did not have. A finding that has only moved, to another member or
     * file, is not new.
     *
     * @param earlier accepts the findings of that tree
     * @param stored the baseline that it had; a branch cannot accept its own new findings
     */
    public Outcome matchSince(Baseline earlier, Baseline stored, Analysis analysis, Coverage coverage) {
        Outcome all = match(analysis, coverage);
        Set<Finding> accepted = acceptedBy(all, analysis);
        Set<Finding> acceptedThen = acceptedBy(stored.match(analysis, coverage), analysis);
        List<Finding> brought = new Comparison(earlier.entries, analysis, coverage, Pairing.Reach.ANYWHERE)
                .outcome().fresh().stream()
                        .filter(finding -> !accepted.contains(finding) || !acceptedThen.contains(finding))
                        .toList();
        Predicate<Finding> old = Predicate.not(identitySet(brought)::contains);
        return new Outcome(
                brought,
                all.baselined().stream().filter(old).toList(),
                all.stale(),
                all.fresh().stream().filter(old).toList(),
                Stream.concat(
                                analysis.findings().stream(),
                                analysis.factoryCalls().stream()
                                        .filter(call -> acceptedThen.contains(call.atFactory()))
                                        .map(FactoryCall::atCall))
                        .filter(finding -> accepted.contains(finding) && !acceptedThen.contains(finding))
                        .toList());
    }

    /** With the calls of baselined factories that it lets pass. */
    private static Set<Finding> acceptedBy(Outcome outcome, Analysis analysis) {
        Set<Finding> fresh = identitySet(outcome.fresh());
        Set<Finding> accepted = identitySet(outcome.baselined());
        analysis.factoryCalls().stream()
                .filter(call -> accepted.contains(call.atFactory()) && !fresh.contains(call.atCall()))
                .forEach(call -> accepted.add(call.atCall()));
        return accepted;
    }

    private static Set<Finding> identitySet(List<Finding> findings) {
        Set<Finding> set = Collections.newSetFromMap(new IdentityHashMap<>());
        set.addAll(findings);
        return set;
    }

    /** Accepts exactly this run's findings where the run looked, and keeps the entries for everywhere else. */
    public Baseline updated(Analysis analysis, Coverage coverage) {
        return new Baseline(new Comparison(entries, analysis, coverage).updated());
    }

    /** Drops what is stale, and accepts nothing new. */
    public Baseline pruned(Analysis analysis, Coverage coverage) {
        return new Baseline(new Comparison(entries, analysis, coverage).pruned());
    }

    /** The same entries, in files that go by other names. */
    public Baseline withPaths(UnaryOperator<String> translate) {
        return new Baseline(
                entries.stream().map(entry -> entry.withPaths(translate)).toList());
    }
}
