package dev.safepool.lint.resolve;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.syntax.MemberTypes;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.TypeDecl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which files can have an expression of a type. Such a file names the type, or a member that is declared with it, so a
 * search for the calls of a common name such as {@code start} may pass over all the others and still be complete.
 */
final class Holders {
    private final Project project;
    private final Map<ProjectFile, Map<String, List<MemberTypes.Carrier>>> carriers = new HashMap<>();
    private final Map<TypeDecl, Set<ProjectFile>> byType = new HashMap<>();

    Holders(Project project) {
        this.project = project;
    }

    Set<ProjectFile> of(TypeDecl type) {
        return byType.computeIfAbsent(type, key -> {
            Set<ProjectFile> holders = new HashSet<>();
            add(naming(type), type.name(), holders, new HashSet<>());
            return holders;
        });
    }

    /** A nested class's name may be as common as {@code Builder}, but its users also name the class around it. */
    List<ProjectFile> naming(TypeDecl type) {
        List<ProjectFile> files =
                project.filesWith(Mention.ANY, type.name(), type.outermost().name());
        files.removeIf(file -> !project.canSee(file, type.unit()));
        return files;
    }

    private void add(List<ProjectFile> naming, String type, Set<ProjectFile> holders, Set<MemberTypes.Carrier> seen) {
        holders.addAll(naming);
        for (ProjectFile file : naming) {
            for (MemberTypes.Carrier carrier :
                    carriers.computeIfAbsent(file, Holders::read).getOrDefault(type, List.of())) {
                if (!seen.add(carrier)) {
                    continue;
                }
                List<ProjectFile> users = carrier.staticIn().isEmpty()
                        ? project.filesWith(Mention.ANY, carrier.name())
                        : project.filesWith(Mention.ANY, carrier.name(), carrier.staticIn());
                if (carrier.isType()) {
                    add(users, carrier.name(), holders, seen);
                } else {
                    holders.addAll(users);
                }
            }
        }
    }

    private static Map<String, List<MemberTypes.Carrier>> read(ProjectFile file) {
        try {
            return MemberTypes.of(Code.of(SourceText.read(file.source())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
