package dev.safepool.lint.resolve;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.syntax.Outliner;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All files of a run, with an index of the words and types in them. */
public final class Project {
    private static final List<String> JDK_PACKAGES = Stream.of(
                    "util",
                    "util.concurrent",
                    "util.concurrent.atomic",
                    "util.concurrent.locks",
                    "util.function",
                    "util.stream",
                    "io",
                    "net",
                    "time",
                    "sql")
            .map("java."::concat)
            .toList();

    private final List<ProjectFile> files;
    private final Postings postings;
    private final Map<String, List<ProjectFile>> filesByType = new HashMap<>();
    private final Map<String, DeclaringFiles> namesakes = new ConcurrentHashMap<>();

    /** Only of the files that have met a type of which there are several copies. */
    private final Map<Path, Location> locations = new ConcurrentHashMap<>();

    private final Map<Location, Location> distinctLocations = new ConcurrentHashMap<>();

    private final Outlines outlines;

    /** Runs a job for each number below the count, on any threads, and returns when all are done. */
    public interface Workers {
        void forEach(int count, IntConsumer job);
    }

    /**
     * Reads and indexes every file.
     *
     * @param charactersKept how much text may have its trees in memory, beyond what the models hold on to
     */
    public Project(List<SourceFile> sources, long charactersKept, Workers workers) {
        this.outlines = new Outlines(charactersKept);
        this.files = sources.stream()
                .map(source -> new ProjectFile(source, outlines))
                .toList();
        int[][] keys = new int[files.size()][];
        workers.forEach(keys.length, number -> keys[number] = files.get(number).index());
        this.postings = new Postings(Arrays.asList(keys));
        for (ProjectFile file : files) {
            for (String type : file.types()) {
                String name = file.packageName().isEmpty() ? type : file.packageName() + "." + type;
                filesByType.computeIfAbsent(name, key -> new ArrayList<>(1)).add(file);
            }
        }
    }

    /** Lets go of the trees if they have passed their budget, and returns how often that has happened. */
    @CanIgnoreReturnValue
    public int makeRoom() {
        return outlines.makeRoom();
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

    /** The packages that importing the module brings. Of the JDK's modules, those that have to do with pools will do. */
    List<String> exportsOf(String module) {
        List<String> packages = new ArrayList<>(module.startsWith("java.") ? JDK_PACKAGES : List.of());
        for (ProjectFile file : filesWith(Mention.ANY, "module", "exports")) {
            Unit descriptor = file.source().path().endsWith("module-info.java") ? file.unit() : null;
            if (descriptor != null
                    && Outliner.declaredAfter("module", descriptor.code).contains(module)) {
                packages.addAll(Outliner.declaredAfter("exports", descriptor.code));
            }
        }
        return packages;
    }

    /** The places in {@link #files} of those that have the mention. */
    BitSet numbersWith(Mention mention, String word) {
        BitSet numbers = new BitSet();
        int[] found = postings.filesWith(mention.key(word.hashCode()));
        for (int i = found.length - 1; i >= 0; i--) {
            numbers.set(found[i]);
        }
        return numbers;
    }

    void retain(BitSet numbers, Predicate<ProjectFile> test) {
        for (int number = numbers.nextSetBit(0); number >= 0; number = numbers.nextSetBit(number + 1)) {
            numbers.set(number, test.test(files.get(number)));
        }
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
        Path path = unit.source.file().path();
        return seen == null
                || seen.source().path().equals(path)
                || file.source().path().equals(path);
    }

    private @Nullable ProjectFile declaringFile(String qualifiedName, SourceFile asker, String askersPackage) {
        List<ProjectFile> candidates = filesByType.getOrDefault(qualifiedName, List.of());
        if (candidates.size() <= 1) {
            return candidates.isEmpty() ? null : candidates.get(0);
        }
        return namesakes
                .computeIfAbsent(qualifiedName, name -> new DeclaringFiles(candidates, this::locationOf))
                .seenFrom(asker, askersPackage)
                .orElse(null);
    }

    private Location locationOf(SourceFile file, String packageName) {
        Location known = locations.get(file.path());
        if (known == null) {
            known = distinctLocations.computeIfAbsent(Location.of(file, packageName), same -> same);
            locations.put(file.path(), known);
        }
        return known;
    }
}
