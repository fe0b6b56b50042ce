package dev.safepool.lint.source;

/**
 * A library, parent, BOM or Gradle plugin that a build file names. A plugin has the coordinates of its marker, such as
 * {@code org.springframework.boot:org.springframework.boot.gradle.plugin}.
 *
 * @param version the empty string where the checked build files do not state it
 */
public record Coordinates(String group, String artifact, String version) {}
