package dev.safepool.lint.report;

import static java.util.Objects.requireNonNull;

import dev.safepool.lint.baseline.Identity;
import dev.safepool.lint.finding.Finding;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Gives each finding of a report a name that no other has, and that outlasts edits around it. CI servers hold these,
 * and would take another derivation for new findings: they do not follow the baseline's looser matching.
 */
final class Fingerprints {
    private final IdentityHashMap<Finding, String> byFinding = new IdentityHashMap<>();

    Fingerprints(Report report) {
        Map<Identity, Integer> seen = new TreeMap<>();
        // Baselined findings count too, so that a new twin never takes over the fingerprint of an accepted one.
        List<Finding> all = new ArrayList<>(report.analysis().findings());
        report.analysis().factoryCalls().forEach(call -> all.add(call.atCall()));
        for (Finding finding : all) {
            Identity identity = Identity.of(finding);
            byFinding.put(finding, identity.fingerprint(seen.merge(identity, 1, Integer::sum)));
        }
    }

    String of(Finding finding) {
        return requireNonNull(byFinding.get(finding));
    }
}
