package dev.safepool.lint.writing;

/**
 * The dependency on safe-pool, where the user has to add it.
 *
 * @param place the name of a build script or a folder; empty if no build is known
 * @param line what to write there
 */
public record ManualDependency(String place, String line) {}
