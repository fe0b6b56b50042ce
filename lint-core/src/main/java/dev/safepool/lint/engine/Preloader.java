package dev.safepool.lint.engine;

import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.rules.Rule;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.syntax.SizeLimits;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Parses, in parallel, the code that the rules are sure to ask for. In a file that names a pool class it parses the
 * whole member around it, so that a syntax error next to a pool is found.
 */
final class Preloader {
    /**
     * A file that names a pool class is parsed whole up to this size, so that a syntax error anywhere in it is found.
     * For larger ones that would cost more than the rest of the check, for code that no finding depends on.
     */
    private static final int WHOLE_FILE_TOKENS = 800;

    private final Project project;
    private final Map<ProjectFile, List<String>> wordsByFile = new LinkedHashMap<>();
    private final Set<ProjectFile> poolFiles = new HashSet<>();
    private final List<String> submitting = new ArrayList<>();

    Preloader(Project project, Libraries libraries, List<Rule> rules) {
        this.project = project;
        submitting.addAll(libraries.methodNames(TaskRole.EXECUTES));
        submitting.addAll(libraries.methodNames(TaskRole.SCHEDULES_ONCE));
        Set<String> seen = new HashSet<>();
        for (PoolApi api : libraries.pools()) {
            if (!seen.add(api.label())) {
                continue;
            }
            String type = Types.simpleName(api.owner());
            poolFiles.addAll(project.filesWith(Mention.ANY, type));
            if (api.isConstructor()) {
                add(project.filesWith(Mention.CREATED, type), type);
            } else {
                add(project.filesWith(Mention.CALLED, api.method(), type), api.method());
            }
        }
        poolFiles.forEach(file -> wordsByFile.computeIfAbsent(file, key -> new ArrayList<>()));
        // These count only if a rule is interested in one of their calls.
        poolFiles.addAll(project.filesWith(Mention.ANY, Types.simpleName(Types.EXECUTOR_SERVICE)));
        poolFiles.addAll(project.filesWith(Mention.ANY, Types.simpleName(Types.SCHEDULED_SERVICE)));
        for (Rule rule : rules) {
            rule.rolesOfInterest().stream()
                    .flatMap(role -> libraries.methodNames(role).stream())
                    .forEach(method -> add(project.filesWith(Mention.CALLED, method), method));
        }
    }

    private void add(List<ProjectFile> files, String word) {
        files.forEach(file ->
                wordsByFile.computeIfAbsent(file, key -> new ArrayList<>()).add(word));
    }

    void run(AnalysisThreads workers, Progress progress) {
        List<Map.Entry<ProjectFile, List<String>>> work = List.copyOf(wordsByFile.entrySet());
        workers.forEach(
                work.size(),
                "parsing",
                progress,
                index -> load(work.get(index).getKey(), work.get(index).getValue()));
    }

    private static Node memberAround(Node node) {
        Node member = node;
        while (!(member instanceof TypeDecl || member.parent() instanceof TypeDecl)) {
            member = member.parent();
        }
        return member;
    }

    private int countCalls(Unit unit, List<String> words, ProjectFile file) {
        return words.stream().mapToInt(unit::count).sum()
                + (poolFiles.contains(file)
                        ? submitting.stream().mapToInt(unit::count).sum()
                        : 0);
    }

    private void load(ProjectFile file, List<String> words) {
        project.makeRoom();
        Unit unit = file.unit();
        if (unit == null) {
            return;
        }
        if (unit.end > 10 * SizeLimits.POOL_CALLS && countCalls(unit, words, file) > SizeLimits.POOL_CALLS) {
            file.refuse("it has more calls on pools than the limit of " + SizeLimits.POOL_CALLS);
        } else if (poolFiles.contains(file) && file.tokens() <= WHOLE_FILE_TOKENS) {
            unit.parseAll();
        } else {
            Set<Node> members = new HashSet<>();
            words.forEach(word -> unit.named(word, unit).forEach(node -> members.add(memberAround(node))));
            if (poolFiles.contains(file)) {
                members.forEach(Node::parseAll);
            }
        }
    }
}
