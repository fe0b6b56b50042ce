package dev.safepool.lint.history;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.discovery.BuildFiles;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.EarlierBuild;
import dev.safepool.lint.discovery.ProjectRoot;
import dev.safepool.lint.discovery.SourceFinder;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    private @Nullable EarlierBuild build;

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
        EarlierBuild then = build();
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
                SourceFile old = gone.orElseGet(() -> new SourceFile(
                        inBase(real), codebase.name(inBase(real)), successor.encoding(), BuildModule.NONE, true));
                laterNames.put(old.name(), successor.name());
                gone = Optional.of(
                        new SourceFile(old.path(), old.name(), old.encoding(), old.module(), successor.reported()));
            }
            gone.ifPresent(file -> changed.add(new Version(file, blob)));
        });
        Map<Blob, byte[]> contents = read(changed.stream().map(Version::blob).toList());
        changed.forEach(version -> files.add(version.file()
                .withDraft(
                        new String(contents.get(version.blob()), version.file().encoding()))));
        files.removeIf(file -> !then.wasBuilt(file));
        files.replaceAll(then::placed);
        files.sort(Comparator.comparing(SourceFile::path));
        return files;
    }

    /** Once today's sources have been listed. */
    public EarlierBuild build() {
        if (build == null) {
            build = new EarlierBuild(codebase, buildFiles());
        }
        return build;
    }

    private BuildFiles buildFiles() {
        Set<Path> changed = Stream.of(added, modified.keySet(), removed.keySet())
                .flatMap(Set::stream)
                .filter(BuildFiles::mayBeOne)
                .collect(Collectors.toSet());
        Map<Blob, byte[]> contents =
                read(changed.stream().flatMap(real -> blobAt(real).stream()).toList());
        return new BuildFiles(changed.stream()
                .collect(Collectors.toMap(this::inBase, real -> blobAt(real).map(contents::get))));
    }

    /** What the baseline in this file accepted then. One that was missing or damaged accepted nothing. */
    public Baseline versionOf(Baseline today, Path file) {
        Path real = ProjectRoot.real(file);
        Path then = renamedTo.entrySet().stream()
                .filter(move -> move.getValue().equals(real))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(real);
        Optional<Blob> blob = blobAt(then);
        if (blob.isEmpty()) {
            return Codebase.upFrom(real).anyMatch(added::contains) ? Baseline.EMPTY : today;
        }
        try {
            String text = new String(read(List.of(blob.get())).get(blob.get()), StandardCharsets.UTF_8);
            return Baseline.parse(text, inBase(then), codebase.base()).withPaths(this::laterName);
        } catch (IOException damaged) {
            return Baseline.EMPTY;
        }
    }

    private Optional<Blob> blobAt(Path real) {
        return Optional.ofNullable(modified.getOrDefault(real, removed.get(real)));
    }

    /** The name that one of the earlier versions has today. */
    public String laterName(String name) {
        return laterNames.getOrDefault(name, name);
    }

    private static Map<Blob, byte[]> read(List<Blob> blobs) {
        Map<Blob, byte[]> contents = new HashMap<>();
        blobs.stream()
                .collect(Collectors.groupingBy(Blob::git))
                .forEach((git, its) -> git.read(its.stream().map(Blob::id).toList())
                        .forEach((id, bytes) -> contents.put(new Blob(git, id), bytes)));
        return contents;
    }

    private Path inBase(Path real) {
        return codebase.base().resolve(realBase.relativize(real)).normalize();
    }
}
