package dev.safepool.spring;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Shows a missing bound, or any other bad setting of a pool, in place of a stack trace. */
final class PoolPropertyFailureAnalyzer extends AbstractFailureAnalyzer<PoolPropertyException> {
    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, PoolPropertyException cause) {
        return new FailureAnalysis(cause.problem, cause.remedy, cause);
    }
}
