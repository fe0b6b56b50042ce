/** How often code runs, and how many tasks can wait in a pool: the one answer that severity, inventory and fixes read. */
package dev.safepool.lint.load;
