package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;

import dev.safepool.lint.baseline.Identity;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The inventory of the HTML report, as its template sees it, and the links between its pools and the findings. */
final class PoolRows {
    /** Where a narrow column may wrap a path or a long member's name, and leave it readable. */
    private static final Pattern JOINT = Pattern.compile("(?<=/)|(?<=\\w{16}\\.)(?!java:)|(?<=\\.)(?=\\w{20})");

    /**
     * @param status the gravest severity among its findings, for the filter
     * @param passedOver how many of its findings the report does not list, in words; or empty
     */
    record PoolRow(
            String id,
            String name,
            List<String> where,
            List<String> kind,
            List<String> owner,
            @Nullable String threadName,
            List<Cell> cells,
            String level,
            List<String> load,
            @Nullable String measured,
            String status,
            List<FindingLink> links,
            String passedOver) {
        boolean hasOwner() {
            return !owner.isEmpty();
        }
    }

    record Cell(String heading, @Nullable String value) {}

    record FindingLink(String target, String rule, String severity, String at) {}

    record PoolLink(
            String target,
            String name,
            String where,
            @Nullable String threadName) {}

    private final Fingerprints fingerprints;
    private final IdentityHashMap<Finding, Integer> ranks = new IdentityHashMap<>();
    private final IdentityHashMap<Finding, List<PoolLink>> poolsByFinding = new IdentityHashMap<>();
    private final Set<Finding> unlisted = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<PoolSummary, String> ids = new IdentityHashMap<>();
    private final List<PoolSummary> pools;

    PoolRows(Report report, Fingerprints fingerprints) {
        this.fingerprints = fingerprints;
        this.pools = report.analysis().pools();
        report.findings().forEach(finding -> ranks.put(finding, ranks.size()));
        unlisted.addAll(report.analysis().findings());
        unlisted.addAll(report.analysis().suppressed());
        report.findings().forEach(unlisted::remove);
        Map<Identity, Integer> seen = new HashMap<>();
        for (PoolSummary pool : pools) {
            // Like a finding's, the id outlasts edits around the pool.
            Identity identity = new Identity(pool.span().path(), pool.name(), "", pool.kind());
            String id = identity.fingerprint(seen.merge(identity, 1, Integer::sum));
            ids.put(pool, id);
            String place = place(pool);
            PoolLink link =
                    new PoolLink(id, plain(pool.name()), place.substring(place.lastIndexOf('/') + 1), threadName(pool));
            pool.findings()
                    .forEach(finding -> poolsByFinding
                            .computeIfAbsent(finding, unused -> new ArrayList<>())
                            .add(link));
        }
    }

    List<PoolLink> linksFrom(Finding finding) {
        return poolsByFinding.getOrDefault(finding, List.of());
    }

    /** By their gravest finding, then by their own load: a factory's finding ranks as its riskiest caller does. */
    List<PoolRow> riskiestFirst() {
        return pools.stream()
                .sorted(Comparator.comparing((PoolSummary pool) -> listed(pool).noneMatch(Finding::isConfirmed))
                        .thenComparing(
                                pool -> listed(pool)
                                        .findFirst()
                                        .map(Finding::severity)
                                        .orElse(null),
                                Comparator.nullsLast(Comparator.<Severity>reverseOrder()))
                        .thenComparing(PoolSummary::loadLevel))
                .map(this::row)
                .toList();
    }

    private Stream<Finding> listed(PoolSummary pool) {
        return pool.findings().stream()
                .filter(ranks::containsKey)
                .sorted(Comparator.comparing(finding -> ranks.getOrDefault(finding, 0)));
    }

    private PoolRow row(PoolSummary pool) {
        List<FindingLink> links = listed(pool)
                .map(finding -> new FindingLink(
                        fingerprints.of(finding),
                        finding.rule().id(),
                        finding.severity().label(),
                        plain(finding.span().toString())))
                .toList();
        long passedOver = pool.findings().stream().filter(unlisted::contains).count();
        return new PoolRow(
                Objects.requireNonNull(ids.get(pool)),
                plain(pool.name()),
                wrappable(place(pool)),
                wrappable(pool.kind()),
                pool.owner() == null ? List.of() : wrappable(pool.owner()),
                threadName(pool),
                List.of(cell("Threads", pool.threads()), cell("Queue", pool.queue()), cell("When full", pool.policy())),
                pool.loadLevel().name().toLowerCase(Locale.ROOT),
                wrappable(pool.load()),
                pool.measured() == null ? null : pool.measured().words(),
                links.isEmpty() ? "none" : links.get(0).severity(),
                links,
                passedOver == 0 ? "" : passedOver + " old or suppressed");
    }

    private static @Nullable String threadName(PoolSummary pool) {
        return pool.threadName() == null ? null : plain(pool.threadName());
    }

    private static String place(PoolSummary pool) {
        return plain(pool.span().path()) + ":" + pool.span().line();
    }

    private static List<String> wrappable(String text) {
        return List.of(JOINT.split(plain(text), -1));
    }

    private static Cell cell(String heading, @Nullable String value) {
        return new Cell(heading, value == null ? null : plain(value));
    }
}
