package dev.safepool.lint.discovery;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.BuildModule;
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
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Lists the Java files of a project, each once however many roots and links lead to it. */
public final class SourceFinder {
    public record Sources(List<SourceFile> files, List<Unlisted> unlisted) {}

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

    private record Place(SourceRoot root, Path path, boolean reported) {}

    private record Visit(SourceRoot root, Path realFolder, boolean reported) {}

    private final Codebase codebase;
    private final Map<Path, SourceFile> filesByRealPath = new LinkedHashMap<>();
    private final Map<Path, Unlisted> unlisted = new HashMap<>();
    private final Set<Visit> visits = new HashSet<>();

    /** Links wait until the end, so that a file goes by its own name where it has one. */
    private final Deque<Place> links = new ArrayDeque<>();

    private SourceFinder(Codebase codebase) {
        this.codebase = codebase;
    }

    public static Sources find(Codebase codebase) {
        SourceFinder finder = new SourceFinder(codebase);
        for (SourceRoot root : codebase.roots()) {
            finder.follow(new Place(root, root.path(), root.reported()));
        }
        while (!finder.links.isEmpty()) {
            finder.follow(finder.links.remove());
        }
        return new Sources(List.copyOf(finder.filesByRealPath.values()), List.copyOf(finder.unlisted.values()));
    }

    public static boolean isJava(Path path) {
        return path.toString().endsWith(".java");
    }

    private void follow(Place place) {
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

    private void visit(Place place, Path real, BasicFileAttributes attributes) {
        if (attributes.isSymbolicLink()) {
            links.add(place);
        } else if (attributes.isDirectory()) {
            boolean wanted = place.path().equals(place.root().path())
                    || !place.root().layout().leavesOut(place.path());
            if (wanted && visits.add(new Visit(place.root(), real, place.reported()))) {
                list(place, real);
            }
        } else if (isJava(place.path()) && attributes.isRegularFile()) {
            filesByRealPath.merge(
                    real, file(place), (first, later) -> later.reported() && !first.reported() ? later : first);
        } else if (isJava(place.path())) {
            fail(place, "it is not a regular file");
        }
    }

    private void list(Place folder, Path real) {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder.path())) {
            entries.forEach(children::add);
        } catch (IOException failure) {
            fail(folder, CommandException.reason(failure));
        } catch (DirectoryIteratorException failure) {
            fail(folder, CommandException.reason(Objects.requireNonNull(failure.getCause())));
        }
        children.sort(null);
        for (Path child : children) {
            Path name = child.getName(child.getNameCount() - 1);
            if (name.toString().startsWith(".")) {
                continue; // No package or class has such a name; version control, editors and caches do.
            }
            Place place = new Place(folder.root(), child, folder.reported() && !isExcluded(folder.root(), child));
            try {
                visit(
                        place,
                        real.resolve(name),
                        Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
            } catch (IOException failure) {
                fail(place, CommandException.reason(failure));
            }
        }
    }

    private boolean isExcluded(SourceRoot root, Path path) {
        return !root.excludes().isEmpty()
                && (root.excludes().match(path, List.of(root.path(), codebase.base()))
                        || root.excludes().match(path, root.globOrigins()));
    }

    private SourceFile file(Place place) {
        SourceRoot root = place.root();
        Path path = place.path();
        String module = root.layout().moduleOf(parentOf(path));
        return new SourceFile(path, codebase.name(path), root.encoding(), BuildModule.named(module), place.reported());
    }

    private void fail(Place place, String reason) {
        if (place.reported()) {
            unlisted.put(place.path(), new Unlisted(file(place), reason));
        }
    }

    private static Path parentOf(Path path) {
        return Objects.requireNonNullElse(path.getParent(), path);
    }
}
