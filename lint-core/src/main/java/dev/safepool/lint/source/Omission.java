package dev.safepool.lint.source;

/** Why a source file was not checked. */
public enum Omission {
    UNREADABLE,
    /** Kotlin, Groovy or Scala. */
    OTHER_LANGUAGE,
    EXCLUDED,
    /** In a module that is told to skip the check. */
    SKIPPED,
    TEST,
    GENERATED,
    BUILD_OUTPUT,
    RESOURCE,
    /** Below a name that starts with a dot. */
    HIDDEN,
    /** In a module's {@code src/main}, but in none of its source roots. */
    NOT_COMPILED
}
