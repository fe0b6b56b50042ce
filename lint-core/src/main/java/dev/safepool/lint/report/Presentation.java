package dev.safepool.lint.report;

/** How a report is to be shown. Only the console heeds {@code colour} and {@code verbose}. */
public record Presentation(Workspace workspace, boolean colour, boolean verbose) {}
