/**
 * Starts the analysis in a JVM of its own, and holds what a build tool and the analysis say to each other. It runs on
 * Java 8, as builds do. The descriptions are plain data that travel as JSON: their paths are absolute, and what is not
 * known is empty.
 */
package dev.safepool.lint.launch;
