package dev.safepool.lint.baseline;

import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a run looked at. A baseline entry outside it is neither stale nor dropped.
 *
 * @param root what the paths in reports are relative to
 * @param folders the paths that the run searched in full, so that a file missing from them was deleted
 * @param files the files that were given to the linter
 */
public record Coverage(Path root, List<Path> folders, List<SourceFile> files, RuleLevels rules) {

    /** Accepts the entries whose finding this run would have seen, had it still been there. */
    Predicate<Baseline.Entry> of(Analysis analysis) {
        Set<String> read = new HashSet<>();
        Set<String> checked = new HashSet<>();
        files.forEach(file -> read.add(file.name()));
        Stream.concat(analysis.findings().stream(), analysis.suppressed().stream())
                .filter(finding -> finding.rule() == RuleId.UNREADABLE_SOURCE)
                .forEach(finding -> read.remove(finding.span().path()));
        files.stream()
                .filter(file -> file.reported() && read.contains(file.name()))
                .forEach(file -> checked.add(file.name()));
        return entry -> RuleId.of(entry.identity().rule()).filter(rules::isOn).isPresent()
                && (checked.contains(entry.identity().path())
                        ? !entry.isCaller() || read.contains(entry.factory())
                        : wasDeleted(entry.identity().path()));
    }

    private boolean wasDeleted(String name) {
        try {
            Path file = absolute(root.resolve(name));
            return folders.stream().anyMatch(folder -> file.startsWith(absolute(folder))) && Files.notExists(file);
        } catch (InvalidPathException e) {
            return false; // Written on a system that can spell this name; only such a system can tell.
        }
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
