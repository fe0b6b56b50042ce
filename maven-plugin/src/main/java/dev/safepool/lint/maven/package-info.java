/**
 * The goals. They load on Java 8, so they use none of the linter's classes: they describe the build in a request, hand
 * it to {@code dev.safepool.lint.plugin} on a JDK that can run it, and pass on what comes back.
 *
 * <p>One execution of a goal serves the whole reactor. No goal requires a project, which makes Maven run it once from
 * the command line; unlike being an aggregator, this takes no lock on a parallel build when the goal is bound.
 *
 * <p>Maven would inject only that one execution's parameters, so each module's are read from its model. The mojos'
 * fields declare them for {@code help:describe} and for editors.
 */
package dev.safepool.lint.maven;
