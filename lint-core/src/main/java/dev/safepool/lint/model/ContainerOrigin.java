package dev.safepool.lint.model;

/**
 * Describes a pool that a {@link Container} makes.
 *
 * @param title what a message calls it
 * @param name what its threads are called
 * @param owner who holds it, for the inventory
 * @param isLent whether code that is not followed can have it injected
 */
public record ContainerOrigin(String title, String name, String owner, boolean isLent) {}
