package dev.safepool.lint.history;

import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.report.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks git what is checked out. A report can do without, so there is no answer where git has none. */
public final class HeadCommit {
    private static final Pattern ID = Pattern.compile("(?m)^# branch\\.oid (\\p{XDigit}+)$");

    private HeadCommit() {}

    public static Optional<Workspace.Commit> of(Path top) {
        if (!Files.exists(top.resolve(".git"))) {
            return Optional.empty();
        }
        try {
            String status = new Git(top.toRealPath())
                    .ask(
                            "--no-optional-locks",
                            "status",
                            "--porcelain=v2",
                            "--branch",
                            "--no-ahead-behind",
                            "--untracked-files=no")
                    .text();
            boolean changed = status.lines().anyMatch(line -> !line.startsWith("#"));
            return ID.matcher(status).results().findFirst().map(id -> new Workspace.Commit(id.group(1), changed));
        } catch (IOException | CommandException noAnswer) {
            return Optional.empty();
        }
    }
}
