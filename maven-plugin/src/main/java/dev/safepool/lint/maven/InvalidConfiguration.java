package dev.safepool.lint.maven;

/** A mistake in the plugin's configuration. The message is for the user. */
final class InvalidConfiguration extends RuntimeException {
    private static final long serialVersionUID = 1L;

    InvalidConfiguration(String message) {
        super(message);
    }
}
