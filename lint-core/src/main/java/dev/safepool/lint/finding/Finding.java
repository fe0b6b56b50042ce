package dev.safepool.lint.finding;

import dev.safepool.lint.source.Span;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One fault in one place. Stored baselines and the fingerprints held by CI servers depend on how {@code member} and
 * {@code code} are worded.
 *
 * @param message what is wrong with this very code, as one line of plain text
 * @param failure how this variant of the fault fails at run time; empty where the summary on the rule's page fits
 * @param member the declaration around the span, such as {@code com.shop.Orders#start}, or the key in a configuration
 *     file; empty in an unreadable file
 * @param code the span's tokens without comments, layout or a pool's thread factory
 */
public record Finding(
        RuleId rule,
        Severity severity,
        Span span,
        String message,
        String failure,
        List<Related> related,
        Suggestion suggestion,
        String member,
        String code,
        BaselineAnchors anchors,
        LoadLevel load,
        @Nullable Observed observed) {
    /** The confirmed first, by their backlogs. Then the gravest, and of those, the ones whose pool takes an open load. A stable sort keeps the rest by place. */
    public static final Comparator<Finding> RISKIEST_FIRST = Comparator.comparingLong(Finding::confirmedBacklog)
            .thenComparing(Finding::severity)
            .reversed()
            .thenComparing(Finding::load);

    /** A finding of which nothing is on record. */
    public Finding(
            RuleId rule,
            Severity severity,
            Span span,
            String message,
            String failure,
            List<Related> related,
            Suggestion suggestion,
            String member,
            String code,
            BaselineAnchors anchors,
            LoadLevel load) {
        this(rule, severity, span, message, failure, related, suggestion, member, code, anchors, load, null);
    }

    /** A finding that its member and code describe in full, as one outside Java code is. */
    public Finding(
            RuleId rule,
            Severity severity,
            Span span,
            String message,
            List<Related> related,
            Suggestion suggestion,
            String member,
            String code) {
        this(
                rule,
                severity,
                span,
                message,
                "",
                related,
                suggestion,
                member,
                code,
                BaselineAnchors.NONE,
                LoadLevel.UNKNOWN);
    }

    public Finding with(Suggestion other) {
        return new Finding(
                rule, severity, span, message, failure, related, other, member, code, anchors, load, observed);
    }

    /** Its message gains the figures. A quiet recording lowers nothing. */
    public Finding with(Observed seen) {
        String figures = (seen.confirmed() ? "; confirmed by a recording: " : "; on record: ")
                + seen.measured().words();
        return new Finding(
                rule,
                seen.confirmed() ? Severity.ERROR : severity,
                span,
                message + figures,
                seen.confirmed() ? "" : failure,
                related,
                suggestion,
                member,
                code,
                anchors,
                load,
                seen);
    }

    public boolean isConfirmed() {
        return observed != null && observed.confirmed();
    }

    private long confirmedBacklog() {
        return observed != null && observed.confirmed() ? observed.measured().peakQueue() : -1;
    }
}
