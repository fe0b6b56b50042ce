/**
 * The four commands, as the runnable jar and the Maven plugin share them.
 *
 * <p>A front end collects the user's words into {@link dev.safepool.lint.options.Options}, describes the code as a
 * {@link dev.safepool.lint.discovery.Codebase}, and calls a command.
 */
package dev.safepool.lint.command;
