/** Finds the sources of a run, and the modules that they belong to. */
package dev.safepool.lint.discovery;
