package dev.safepool.lint.history;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.ProjectRoot;
import dev.safepool.lint.discovery.SourceFinder;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The files at a merge base, told as their differences from those on disk. Nothing is checked out: an earlier file is
 * one whose draft is its earlier text.
 */
public final class EarlierTree {
    private static final String SUBMODULE = "160000";
    private static final String REGULAR_FILE = "100";

    private record Blob(Git git, String id) {}

    private record Version(SourceFile file, Blob blob) {}

    private final Codebase codebase;
    private final Path realBase;

    /** These hold real paths. A folder stands for all that is in it. */
    private final Set<Path> added = new HashSet<>();

    private final Map<Path, Blob> modified = new HashMap<>();
    private final Map<Path, Blob> removed = new LinkedHashMap<>();
    private final Map<Path, Path> renamedTo = new HashMap<>();

    private final Map<String, String> laterNames = new HashMap<>();

    /** Uncommitted and untracked files count as changes, and ignored ones do not. */
    public EarlierTree(Codebase codebase, String ref) {
        this.codebase = codebase;
        this.realBase = ProjectRoot.real(codebase.base());
        Git git = new Git(ProjectRoot.gitRoot(realBase)
                .orElseThrow(() -> new CommandException(
                        "cannot compare with " + ref + ", since " + codebase.base() + " is in no git repository")));
        compare(git, MergeBase.of(git, ref));
    }

    private void compare(Git git, String commit) {
        List<String> untracked =
                git.ask("ls-files", "-z", "--others", "--exclude-standard").fields();
        untracked.forEach(name -> added.add(git.resolve(name)));
        String[] diff = {
            "diff", "--raw", "-z", "--no-abbrev", "--find-renames", "--ignore-submodules=none", commit, "--"
        };
        Iterator<String> fields = (untracked.isEmpty() ? git.ask(diff) : git.askWithUntracked(diff))
                .fields()
                .iterator();
        while (fields.hasNext()) {
            // The old mode, the new mode, the old id, the new id, and a letter for what happened.
            String[] change = fields.next().substring(1).split(" ", -1);
            char status = change[4].charAt(0);
            Path path = git.resolve(fields.next());
            Path later = status == 'R' ? git.resolve(fields.next()) : path;
            if (change[0].equals(SUBMODULE) && change[1].equals(SUBMODULE)) {
                compareSubmodule(later, change[2]);
            } else if (!change[0].startsWith(REGULAR_FILE)) {
                added.add(later);
            } else if (status == 'R' || status == 'D') {
                removed.put(path, new Blob(git, change[2]));
                renamedTo.put(path, later);
                added.add(later);
            } else {
                modified.put(path, new Blob(git, change[2]));
            }
        }
    }

    private void compareSubmodule(Path folder, String commit) {
        if (Files.exists(folder.resolve(".git"))) {
            Git git = new Git(folder);
            if (git.ask("cat-file", "-e", commit).failed()) {
                throw new CommandException(
                        "the submodule %s lacks the commit %s that the merge base names. Fetch its history."
                                .formatted(codebase.name(inBase(folder)), commit));
            }
            compare(git, commit);
        }
    }

    /**
     * What these files were, with those that have since been deleted.
     *
     * @param atPath what a file that is no longer there would be to the run, if it would be among these
     */
    public List<SourceFile> versionsOf(List<SourceFile> now, Function<Path, Optional<SourceFile>> atPath) {
        List<SourceFile> files = new ArrayList<>();
        List<Version> changed = new ArrayList<>();
        Map<Path, SourceFile> newFiles = new HashMap<>();
        for (SourceFile file : now) {
            Path real = ProjectRoot.real(file.path());
            Blob blob = modified.get(real);
            if (blob != null) {
                changed.add(new Version(file, blob));
            } else if (Codebase.upFrom(real).anyMatch(added::contains)) {
                newFiles.put(real, file);
            } else {
                files.add(file);
            }
        }
        removed.forEach((real, blob) -> {
            Optional<SourceFile> gone = atPath.apply(inBase(real));
            SourceFile successor = newFiles.get(renamedTo.get(real));
            // Code that comes out of the tests, or out of an excluded folder, is new to the check.
            if (successor != null && !SourceFinder.wouldLeaveOut(codebase, inBase(real))) {
                SourceFile old = gone.filter(file -> !movedWithItsModule(file, successor))
                        .orElse(successor);
                laterNames.put(old.name(), successor.name());
                gone = Optional.of(
                        new SourceFile(old.path(), old.name(), old.encoding(), old.module(), successor.reported()));
            }
            gone.ifPresent(file -> changed.add(new Version(file, blob)));
        });
        files.addAll(withTexts(changed));
        files.sort(Comparator.comparing(SourceFile::path));
        return files;
    }

    /** Only today's modules are known, so its old place is in none, or in the wrong one. */
    private static boolean movedWithItsModule(SourceFile old, SourceFile successor) {
        if (!successor.path().startsWith(successor.module().folder())) {
            return false;
        }
        Path inModule = successor.module().folder().relativize(successor.path());
        return old.path().endsWith(inModule)
                && !old.module().folder().resolve(inModule).equals(old.path());
    }

    /** The name that one of the earlier versions has today. */
    public String laterName(String name) {
        return laterNames.getOrDefault(name, name);
    }

    private static List<SourceFile> withTexts(List<Version> versions) {
        List<SourceFile> files = new ArrayList<>();
        versions.stream()
                .collect(
                        Collectors.groupingBy(version -> version.blob().git(), LinkedHashMap::new, Collectors.toList()))
                .forEach((git, its) -> {
                    Map<String, byte[]> contents = git.read(
                            its.stream().map(version -> version.blob().id()).toList());
                    its.forEach(version -> files.add(version.file()
                            .withDraft(new String(
                                    contents.get(version.blob().id()),
                                    version.file().encoding()))));
                });
        return files;
    }

    private Path inBase(Path real) {
        return codebase.base().resolve(realBase.relativize(real)).normalize();
    }
}
