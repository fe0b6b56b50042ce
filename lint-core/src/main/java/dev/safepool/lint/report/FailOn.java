package dev.safepool.lint.report;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;

/** Which findings fail a check. */
public enum FailOn {
    ERROR,
    WARNING,
    /** Only those that a recording confirms. */
    OBSERVED,
    NEVER;

    boolean isReachedBy(Finding finding) {
        return switch (this) {
            case ERROR -> finding.severity() == Severity.ERROR;
            case WARNING -> finding.severity() != Severity.NOTE;
            case OBSERVED -> finding.isConfirmed();
            case NEVER -> false;
        };
    }
}
