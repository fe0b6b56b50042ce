package dev.safepool.lint.model;

/**
 * How many times something happens at most.
 *
 * @param forEachThread whether that is for each thread of the pool in question
 * @param isSuccession whether it also happens once in each run of the task whose runs are being counted
 */
record Count(int times, boolean forEachThread, boolean isSuccession) {
    static final int FEW = 1_000;

    static final Count NONE = of(0);
    static final Count ONE = of(1);
    static final Count MANY = of(FEW + 1);
    static final Count ONE_FOR_EACH_THREAD = new Count(1, true, false);
    static final Count SUCCESSION = new Count(0, false, true);

    static Count of(long times) {
        return new Count((int) Math.max(0, Math.min(times, FEW + 1)), false, false);
    }

    /** Whether nothing shows it to be few. */
    boolean isMany() {
        return times > FEW;
    }

    Count plus(Count other) {
        return new Count(
                of(times + other.times).times,
                forEachThread || other.forEachThread,
                isSuccession || other.isSuccession);
    }

    /** A task that leaves several successors multiplies without end. */
    Count repeated(Count rounds) {
        boolean multiplies = (isSuccession && !rounds.equals(ONE)) || (forEachThread && rounds.forEachThread);
        return isMany() || multiplies
                ? MANY
                : new Count(of((long) times * rounds.times).times, forEachThread || rounds.forEachThread, isSuccession);
    }
}
