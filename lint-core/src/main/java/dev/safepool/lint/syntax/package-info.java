/**
 * Turns text into trees. It is the only package that sees JavaParser, and shows it as little text as it can: a lexer
 * indexes every file and outlines those that matter, and JavaParser reads one signature or statement at a time.
 */
package dev.safepool.lint.syntax;
