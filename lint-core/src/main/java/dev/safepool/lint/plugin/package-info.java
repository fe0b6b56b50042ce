/**
 * The linter's side of the Maven and Gradle plugins. It takes a description of the build and answers with replies, and
 * does not know which tool asks.
 */
package dev.safepool.lint.plugin;
