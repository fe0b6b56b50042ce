package dev.safepool.lint.baseline;

import dev.safepool.lint.finding.Finding;
import java.util.Comparator;

/**
 * What stays the same about a finding when lines move or the file is reformatted. Stored baselines and the
 * fingerprints held by CI servers depend on how it is derived.
 *
 * @param rule a plain name, so that an entry outlives a rule that this release does not have
 */
public record Identity(String path, String member, String rule, String code) implements Comparable<Identity> {
    private static final Comparator<Identity> ORDER = Comparator.comparing(Identity::path)
            .thenComparing(Identity::member)
            .thenComparing(Identity::rule)
            .thenComparing(Identity::code);

    public static Identity of(Finding finding) {
        return new Identity(
                finding.span().path(), finding.member(), finding.rule().id(), CodeText.shortened(finding.code()));
    }

    /** Tells apart the identical calls of one member by their position among themselves, counted from 1. */
    public String fingerprint(int occurrence) {
        return CodeText.digest(String.join("\0", path, member, rule, code, Integer.toString(occurrence)));
    }

    @Override
    public int compareTo(Identity other) {
        return ORDER.compare(this, other);
    }
}
