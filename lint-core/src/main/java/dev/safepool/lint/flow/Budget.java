package dev.safepool.lint.flow;

/**
 * FixBounds the work on one question, the questions that it raises included, so that cycles and deep call chains end in
 * an unknown value. It counts steps and not time, so the answer is the same on every machine.
 */
final class Budget {
    private static final int STEPS = 600;
    private static final int DEPTH = 200;

    private int steps;
    private int depth;

    /** Every call must be paired with {@link #leave}, whatever it returns. */
    boolean enter() {
        if (depth++ == 0) {
            steps = 0;
        }
        steps++;
        return remains();
    }

    boolean remains() {
        return steps <= STEPS && depth <= DEPTH;
    }

    void leave() {
        depth--;
    }
}
