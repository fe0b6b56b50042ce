package dev.safepool.lint.finding;

/**
 * A call that gets a faulty pool from a project's factory. The fault is reported once, at the factory; a call is
 * reported only when a baseline accepts the factory and does not know the call.
 *
 * @param atFactory one of the analysis's findings, unless the factory's file is not reported
 * @param atCall the same fault, graded for this call; its file need not be reported either
 */
public record FactoryCall(Finding atFactory, Finding atCall) {}
