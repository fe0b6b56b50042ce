package dev.safepool.lint.finding;

/**
 * What became of the recorded places.
 *
 * @param outside those whose pools are made in code that is not checked
 * @param unmatched those in checked code that makes no such pool today
 * @param omittedPools the pools that an agent met after its limit of places
 */
public record RecordingAccount(int recordings, int matched, int outside, int unmatched, long omittedPools) {
    public static final RecordingAccount NONE = new RecordingAccount(0, 0, 0, 0, 0);
}
