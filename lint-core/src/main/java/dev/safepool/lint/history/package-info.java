/** What is checked out, and what the sources were before a branch changed them, as git tells it. */
package dev.safepool.lint.history;
