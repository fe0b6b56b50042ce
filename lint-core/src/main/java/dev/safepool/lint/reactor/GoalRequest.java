package dev.safepool.lint.reactor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a goal asks for, as the plugin writes it in JSON. Its paths are absolute.
 *
 * @param charset that of the output
 * @param typed the plugin's properties on the command line
 * @param system those among the system properties
 * @param build null for {@code explain}
 */
record GoalRequest(
        String goal,
        boolean terminal,
        String charset,
        Map<String, String> typed,
        Map<String, String> system,
        @Nullable Build build) {
    /**
     * The reactor.
     *
     * @param plugin what stands before the goal on a command line
     * @param goals the goals and phases that the user asked for
     * @param root the folder of the pom that is run
     * @param top the folder of the build around that
     * @param lead the index of the module whose settings hold for the run
     * @param writtenPoms the modules and their parents as they are written, by their ids
     */
    record Build(
            String plugin,
            List<String> goals,
            boolean recursive,
            String root,
            String top,
            String reportFolder,
            int lead,
            List<Member> modules,
            Map<String, String> writtenPoms) {}

    /**
     * One module.
     *
     * @param lineage its id, then those of its parents
     * @param encoding what the compiler takes where its configuration names none, or the empty string
     * @param selected false if {@code -pl} leaves it out
     * @param skip that setting, or the empty string
     * @param parameters the configuration that holds for this goal
     * @param parameterNames those that it sets for any goal
     */
    record Member(
            String folder,
            String pom,
            String effectivePom,
            List<String> lineage,
            List<String> mainRoots,
            List<String> testRoots,
            String encoding,
            boolean selected,
            String skip,
            List<Element> parameters,
            List<String> parameterNames) {}

    record Element(String name, String text, List<Element> children) {}
}
