/**
 * A small syntax tree with only the distinctions that the analysis needs. Nodes compare by identity, and the members
 * of a named type are parsed when first asked for. Threads may share a tree: what is made on demand is made once, under
 * the lock of its unit or of its block.
 */
package dev.safepool.lint.tree;
