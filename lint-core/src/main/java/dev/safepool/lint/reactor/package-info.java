/**
 * The linter's side of the Maven plugin. It gets a description of the build and answers with replies, both as plain
 * data, so that it can run in another JVM than Maven's.
 */
package dev.safepool.lint.reactor;
