/** What the sources were before a branch changed them, as git tells it. */
package dev.safepool.lint.history;
