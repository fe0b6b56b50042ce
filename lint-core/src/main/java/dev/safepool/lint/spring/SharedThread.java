package dev.safepool.lint.spring;

import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.util.List;

/**
 * Scheduled jobs that take turns on one thread.
 *
 * @param jobs at least two
 * @param remedy how the scheduler gets more threads
 * @param code the same as a setting or a call, or the empty string
 * @param profile under which they do, or the empty string if it is the only one
 */
public record SharedThread(List<Job> jobs, Node scheduler, String remedy, String code, String profile) {
    /** The annotation is code that stands where {@code @Scheduled} does. */
    public record Job(Method method, Node annotation, boolean leavesThread) {}
}
