/** What a user can ask for, checked before any work begins. */
package dev.safepool.lint.options;
