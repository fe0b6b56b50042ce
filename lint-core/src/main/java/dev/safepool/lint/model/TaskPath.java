package dev.safepool.lint.model;

import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Node;
import java.util.List;

/**
 * One way in which some code comes to run in a task.
 *
 * @param start the submission, or the method that a framework runs as a task
 * @param steps the code, then each call that leads to the one before; the last stands in the task's own body
 */
public record TaskPath(Node start, List<Node> steps) {
    /** The ways through the code's own file and the files that call it directly, the shortest first. */
    public static Search<TaskPath> to(Model model, Node code) {
        return Search.run(found -> new TaskPathSearch(model, code, found).run());
    }
}
