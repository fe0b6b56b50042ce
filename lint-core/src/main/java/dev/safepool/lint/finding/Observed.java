package dev.safepool.lint.finding;

/** What recordings say about a finding. It is confirmed if they show the harm that it foretells. */
public record Observed(Measurement measured, boolean confirmed) {}
