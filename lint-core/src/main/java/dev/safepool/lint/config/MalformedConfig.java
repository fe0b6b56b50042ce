package dev.safepool.lint.config;

/** Says why a file cannot be parsed, in words that quote none of its values. */
final class MalformedConfig extends Exception {
    private static final long serialVersionUID = 1L;

    final String reason;
    final int offset;

    MalformedConfig(String reason, int offset) {
        super(reason, null, false, false);
        this.reason = reason;
        this.offset = offset;
    }
}
