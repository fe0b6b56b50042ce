package dev.safepool.spring;

/** A pool cannot be built from its properties. The message names the property and the remedy. */
final class PoolPropertyException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    final String problem;
    final String remedy;

    PoolPropertyException(String problem, String remedy) {
        super(problem + " " + remedy);
        this.problem = problem;
        this.remedy = remedy;
    }

    static PoolPropertyException missingBound(String pool, String property) {
        return new PoolPropertyException(
                "The pool \"" + pool + "\" has no bound on its queue, so overload could exhaust the heap.",
                "Set " + property + " to the number of tasks that may wait, such as 1000, or to 0 for none.");
    }

    /** For what safe-pool's builder refuses. */
    static PoolPropertyException refused(String pool, String properties, IllegalArgumentException refusal) {
        PoolPropertyException exception = new PoolPropertyException(
                "The pool \"" + pool + "\" cannot be built, as " + refusal.getMessage() + ".",
                "Correct " + properties + ".");
        exception.initCause(refusal);
        return exception;
    }
}
