/**
 * The Gradle plugin. It loads on Java 8, so it uses none of the linter's classes: it describes the build in a request,
 * hands that to a JDK that can run the linter, and passes on what comes back.
 *
 * <p>The root project's tasks serve the whole build, since pools, constants and callers cross projects.
 */
package dev.safepool.lint.gradle;
