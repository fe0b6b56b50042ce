package dev.safepool.lint.history;

import dev.safepool.lint.options.CommandException;

/** Finds the commit that a branch started from, or says what the clone lacks. */
final class MergeBase {
    private static final String WHOLE_HISTORY =
            "git fetch --unshallow, or in CI fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)";

    private MergeBase() {}

    static String of(Git git, String ref) {
        boolean shallow = git.ask("rev-parse", "--is-shallow-repository").text().startsWith("true");
        Git.Answer commit =
                git.ask("rev-parse", "--verify", "--quiet", (ref.startsWith("-") ? "refs/" : "") + ref + "^{commit}");
        if (commit.failed()) {
            String remote = "origin/" + ref;
            String hint = shallow
                    ? "This clone is shallow, so fetch that branch and the history: " + WHOLE_HISTORY + "."
                    : "Check the name, or fetch it.";
            boolean onlyRemote =
                    !git.ask("rev-parse", "--verify", "--quiet", remote).failed();
            throw new CommandException("git knows no branch, tag or commit '%s' here. %s"
                    .formatted(ref, onlyRemote ? "Did you mean '" + remote + "'?" : hint));
        }
        Git.Answer base = git.ask("merge-base", commit.text().strip(), "HEAD");
        if (base.code() == 1) {
            throw new CommandException(
                    shallow
                            ? "this clone is shallow, and lacks the merge base with %s. Fetch the history: %s."
                                    .formatted(ref, WHOLE_HISTORY)
                            : "HEAD and " + ref + " have no commit in common");
        }
        return base.text().strip();
    }
}
