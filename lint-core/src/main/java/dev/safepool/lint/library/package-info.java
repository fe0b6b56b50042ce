/**
 * What the JDK and other libraries offer and do. Each library is a model that gives roles to its types, methods and
 * annotations. The analysis asks for roles, and so compares no name of a method or annotation itself.
 */
package dev.safepool.lint.library;
