/** Changes the user's files. Every change is decided and checked before the first is written. */
package dev.safepool.lint.writing;
