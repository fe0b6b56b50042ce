package dev.safepool.lint.resolve;

import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** All files of a run, with an index of the words and types in them. */
public final class Project {
    private final List<ProjectFile> files;
    private final Postings postings;
    private final Map<String, List<ProjectFile>> filesByType = new HashMap<>();
    private final Map<String, DeclaringFiles> namesakes = new ConcurrentHashMap<>();

    /** The keys are what {@link ProjectFile#index} returned for each file. */
    public Project(List<ProjectFile> files, List<int[]> keys) {
        this.files = files;
        this.postings = new Postings(keys);
        for (ProjectFile file : files) {
            for (String type : file.types()) {
                String name = file.packageName().isEmpty() ? type : file.packageName() + "." + type;
                filesByType.computeIfAbsent(name, key -> new ArrayList<>(1)).add(file);
            }
        }
    }

    public List<ProjectFile> files() {
        return files;
    }

    public List<ProjectFile> filesWith(Mention mention, String word) {
        List<ProjectFile> found = new ArrayList<>();
        for (int file : postings.filesWith(mention.key(word.hashCode()))) {
            found.add(files.get(file));
        }
        return found;
    }

    /** The files that have the mention, and the other word anywhere. */
    public List<ProjectFile> filesWith(Mention mention, String word, String otherWord) {
        int[] others = postings.filesWith(Mention.ANY.key(otherWord.hashCode()));
        List<ProjectFile> found = new ArrayList<>();
        for (int file : postings.filesWith(mention.key(word.hashCode()))) {
            if (Arrays.binarySearch(others, file) >= 0) {
                found.add(files.get(file));
            }
        }
        return found;
    }

    /** Null also where several files declare the type, and nothing tells which of them the unit means. */
    @Nullable
    TypeDecl topLevelType(String qualifiedName, Unit from) {
        ProjectFile file = declaringFile(qualifiedName, from.source.file(), from.packageName);
        Unit unit = file == null ? null : file.unit();
        return unit == null ? null : unit.type(qualifiedName.substring(qualifiedName.lastIndexOf('.') + 1));
    }

    /** False if the file would resolve the unit's first type to another module's copy of it. */
    boolean canSee(ProjectFile file, Unit unit) {
        ProjectFile seen = declaringFile(unit.types.get(0).qualifiedName(), file.source(), file.packageName());
        return seen == null
                || seen.source().equals(unit.source.file())
                || file.source().equals(unit.source.file());
    }

    private @Nullable ProjectFile declaringFile(String qualifiedName, SourceFile asker, String askersPackage) {
        List<ProjectFile> candidates = filesByType.getOrDefault(qualifiedName, List.of());
        if (candidates.size() <= 1) {
            return candidates.isEmpty() ? null : candidates.get(0);
        }
        return namesakes
                .computeIfAbsent(qualifiedName, name -> new DeclaringFiles(candidates))
                .seenFrom(asker, askersPackage)
                .orElse(null);
    }
}
