/** What a search found and whether it was complete, and the budgets that can cut one short. */
package dev.safepool.lint.search;
