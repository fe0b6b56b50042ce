package dev.safepool.lint.discovery;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.InputAccount;
import dev.safepool.lint.source.Omission;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lists the Java files of a project, each once however many roots and links lead to it, and counts the rest. */
public final class SourceFinder {
    /**
     * In the account, no file is unreadable or names a pool yet: that shows only when it is analysed.
     *
     * @param otherLanguages the files that would be checked, were they Java
     */
    public record Sources(
            List<SourceFile> files, List<SourceFile> otherLanguages, List<Unlisted> unlisted, InputAccount account) {}

    /** A file or folder that may hold code, and could not be looked into. */
    public record Unlisted(SourceFile place, String reason) {
        public Finding toFinding(Severity severity) {
            return new Finding(
                    RuleId.UNREADABLE_SOURCE,
                    severity,
                    new Span(new SourceText(place, ""), 0, 0),
                    "cannot be read: " + reason,
                    List.of(),
                    Suggestion.manual("make it readable, or exclude it", ""),
                    "",
                    "");
        }
    }

    private record PathInRoot(SourceRoot root, Path path, Optional<Omission> omission) {
        boolean reported() {
            return root.reported() && omission.isEmpty();
        }

        /** Excluded files still supply values and hazards. */
        boolean analysed() {
            return root.omission().isEmpty() && (omission.isEmpty() || isFor(Omission.EXCLUDED));
        }

        /** Whether nothing but its language would keep a file here from being checked. */
        boolean wanted() {
            return root.reported() && (omission.isEmpty() || isFor(Omission.NOT_COMPILED));
        }

        boolean isInOtherLanguage() {
            return wanted() && OtherLanguages.of(nameOf(path)).isPresent();
        }

        PathInRoot orReported(PathInRoot later) {
            return later.reported() && !reported() ? later : this;
        }

        boolean isFor(Omission reason) {
            return omission.equals(Optional.of(reason));
        }
    }

    private record Failure(PathInRoot place, String reason) {}

    private record EnteredFolder(SourceRoot root, Path realFolder, Optional<Omission> omission) {}

    /** What tools keep for themselves is too large to count, and is nobody's source. */
    private static final Set<String> TOOL_FOLDERS =
            Set.of(".git", ".hg", ".svn", ".gradle", ".m2", ".idea", "node_modules");

    private final Codebase codebase;
    private final Map<Path, PathInRoot> analysedByRealPath = new LinkedHashMap<>();
    private final Map<Path, PathInRoot> countedByRealPath = new HashMap<>();
    private final Map<Path, Failure> failuresByPath = new HashMap<>();
    private final Set<EnteredFolder> visits = new HashSet<>();

    /** Links wait until the end, so that a file goes by its own name where it has one. */
    private final Deque<PathInRoot> links = new ArrayDeque<>();

    private SourceFinder(Codebase codebase) {
        this.codebase = codebase;
    }

    public static Sources find(Codebase codebase) {
        SourceFinder finder = new SourceFinder(codebase);
        for (SourceRoot root : codebase.roots()) {
            codebase.modules().noticeAbove(root.path());
            finder.follow(new PathInRoot(root, root.path(), root.omission()));
        }
        while (!finder.links.isEmpty()) {
            finder.follow(finder.links.remove());
        }
        return new Sources(
                finder.analysedByRealPath.values().stream().map(finder::file).toList(),
                finder.countedByRealPath.values().stream()
                        .filter(PathInRoot::isInOtherLanguage)
                        .map(finder::file)
                        .toList(),
                finder.failuresByPath.values().stream()
                        .map(failure -> new Unlisted(finder.file(failure.place()), failure.reason()))
                        .toList(),
                finder.account());
    }

    /** What a file at this path would be to the run, if it would be read. It need not exist. */
    public static Optional<SourceFile> wouldRead(Codebase codebase, Path path) {
        SourceFinder finder = new SourceFinder(codebase);
        return finder.placesOf(path)
                .filter(place -> isJava(path) && place.analysed())
                .reduce(PathInRoot::orReported)
                .map(finder::file);
    }

    /** Whether the run would leave a file at this path unchecked for a reason, and not because it looks elsewhere. */
    public static boolean wouldLeaveOut(Codebase codebase, Path path) {
        List<PathInRoot> places = new SourceFinder(codebase).placesOf(path).toList();
        return !places.isEmpty()
                && places.stream().allMatch(place -> place.omission().isPresent() && !place.isInOtherLanguage());
    }

    private Stream<PathInRoot> placesOf(Path path) {
        return codebase.roots().stream()
                .filter(root -> path.startsWith(root.path()))
                .map(root -> {
                    PathInRoot place = new PathInRoot(root, root.path(), root.omission());
                    for (int i = root.path().getNameCount(); i < path.getNameCount(); i++) {
                        Path child = place.path().resolve(path.getName(i));
                        place = new PathInRoot(root, child, omissionOf(child, withLayout(place)));
                    }
                    return place;
                });
    }

    public static boolean isJava(Path path) {
        return path.toString().endsWith(".java");
    }

    private void follow(PathInRoot place) {
        Path path = place.path();
        boolean isRoot = path.equals(place.root().path());
        try {
            Path real = path.toRealPath();
            boolean leadsBackUp = !isRoot && parentOf(path).toRealPath().startsWith(real);
            if (!leadsBackUp) {
                visit(place, real, Files.readAttributes(real, BasicFileAttributes.class));
            }
        } catch (IOException failure) {
            // A link that leads nowhere hides no code, unless its name says that it should.
            if (isRoot || isJava(path) || failure instanceof AccessDeniedException) {
                boolean broken = failure instanceof NoSuchFileException;
                fail(place, broken ? "it is a link to nothing" : CommandException.reason(failure));
            }
        }
    }

    private void visit(PathInRoot place, Path real, BasicFileAttributes attributes) {
        if (attributes.isSymbolicLink()) {
            if (place.analysed()) {
                links.add(place);
            }
        } else if (attributes.isDirectory()) {
            enter(withLayout(place), real);
        } else if (attributes.isRegularFile()) {
            take(place, real);
        } else if (isJava(place.path())) {
            fail(place, "it is not a regular file");
        }
    }

    private PathInRoot withLayout(PathInRoot folder) {
        SourceRoot root = folder.root();
        boolean open = folder.analysed() || folder.isFor(Omission.NOT_COMPILED);
        Optional<Omission> reason =
                open && !folder.path().equals(root.path()) ? root.layout().leavesOut(folder.path()) : Optional.empty();
        return reason.isPresent() ? new PathInRoot(root, folder.path(), reason) : folder;
    }

    private void enter(PathInRoot folder, Path real) {
        boolean counted = folder.root().reported() && !TOOL_FOLDERS.contains(nameOf(folder.path()));
        if ((folder.analysed() || counted) && visits.add(new EnteredFolder(folder.root(), real, folder.omission()))) {
            for (Path child : list(folder)) {
                PathInRoot place = new PathInRoot(folder.root(), child, omissionOf(child, folder));
                try {
                    visit(
                            place,
                            real.resolve(child.getName(child.getNameCount() - 1)),
                            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
                } catch (IOException failure) {
                    fail(place, CommandException.reason(failure));
                }
            }
        }
    }

    private List<Path> list(PathInRoot folder) {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.path())) {
            entries.forEach(children::add);
        } catch (IOException failure) {
            fail(folder, CommandException.reason(failure));
        } catch (DirectoryIteratorException failure) {
            fail(folder, CommandException.reason(Objects.requireNonNull(failure.getCause())));
        }
        children.sort(null);
        return children;
    }

    private Optional<Omission> omissionOf(Path child, PathInRoot folder) {
        if (!folder.analysed() && !folder.wanted()) {
            return folder.omission();
        } else if (nameOf(child).startsWith(".")) {
            // No package or class has such a name; version control, editors and caches do.
            return Optional.of(Omission.HIDDEN);
        }
        return folder.wanted() && isExcluded(folder.root(), child) ? Optional.of(Omission.EXCLUDED) : folder.omission();
    }

    private boolean isExcluded(SourceRoot root, Path path) {
        return root.layout().excludes(path)
                || (!root.excludes().isEmpty()
                        && (root.excludes().match(path, List.of(root.path(), codebase.base()))
                                || root.excludes().match(path, root.globOrigins())));
    }

    private void take(PathInRoot file, Path real) {
        String name = nameOf(file.path());
        boolean java = isJava(file.path());
        if (java && file.analysed()) {
            analysedByRealPath.merge(real, file, PathInRoot::orReported);
        } else if (file.analysed()) {
            codebase.modules().notice(file.path());
        }
        if (file.root().reported() && (java || OtherLanguages.of(name).isPresent())) {
            countedByRealPath.merge(real, file, PathInRoot::orReported);
        }
    }

    private InputAccount account() {
        int checked = 0;
        Map<Omission, Integer> leftOut = new EnumMap<>(Omission.class);

        for (PathInRoot file : countedByRealPath.values()) {
            if (file.isInOtherLanguage()) {
                leftOut.merge(Omission.OTHER_LANGUAGE, 1, Integer::sum);

            } else if (file.omission().isPresent()) {
                leftOut.merge(file.omission().get(), 1, Integer::sum);
            } else {
                checked++;
            }
        }

        return new InputAccount(checked, leftOut, 0);
    }

    private SourceFile file(PathInRoot place) {
        SourceRoot root = place.root();
        Path path = place.path();
        BuildModule module = codebase.modules().moduleOf(root.layout().moduleSearchStart(parentOf(path)));
        return new SourceFile(path, codebase.name(path), root.encoding(), module, place.reported());
    }

    private void fail(PathInRoot place, String reason) {
        if (place.reported()) {
            failuresByPath.put(place.path(), new Failure(place, reason));
        }
    }

    private static String nameOf(Path path) {
        return Objects.toString(path.getFileName(), "");
    }

    private static Path parentOf(Path path) {
        return Objects.requireNonNullElse(path.getParent(), path);
    }
}
