package dev.safepool.lint.finding;

import java.util.List;

/**
 * All that one run learned about the reported files. Each list is sorted by place.
 *
 * @param suppressed the findings that an annotation or a comment silences; they are not in {@code findings}
 * @param factoryCalls every call that gets a faulty pool from a factory, where the call or the factory is reported
 * @param pools empty unless the run was asked to list them
 */
public record Analysis(
        List<Finding> findings,
        List<Finding> suppressed,
        List<FactoryCall> factoryCalls,
        List<PoolSummary> pools,
        int files,
        RecordingAccount recorded) {
    public Analysis(
            List<Finding> findings,
            List<Finding> suppressed,
            List<FactoryCall> factoryCalls,
            List<PoolSummary> pools,
            int files) {
        this(findings, suppressed, factoryCalls, pools, files, RecordingAccount.NONE);
    }
}
