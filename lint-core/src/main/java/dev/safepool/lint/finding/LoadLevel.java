package dev.safepool.lint.finding;

/** How much work a pool can be given, from the riskiest to the least risky. */
public enum LoadLevel {
    /** A request, a message, an event, a timer or a loop over data feeds it. */
    OPEN,
    /** It gets out of sight, or nothing shows how often it is fed. A finding that is about no one pool has this too. */
    UNKNOWN,
    /** All its submissions are seen, and they are few. */
    FIXED
}
