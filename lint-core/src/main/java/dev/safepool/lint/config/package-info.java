/** What YAML, properties and XML files say, and where. It is the only part of the analysis that sees their parsers. */
package dev.safepool.lint.config;
