package dev.safepool.lint.options;

import static dev.safepool.lint.options.Command.BASELINE;
import static dev.safepool.lint.options.Command.CHECK;
import static dev.safepool.lint.options.Command.FIX;

import java.util.List;
import java.util.Locale;

/** Everything a user can set. Each front end spells the names in its own {@link InvocationSyntax}. */
public enum Option {
    PATHS("paths", "PATH", "Files or folders. Default: the working folder.", CHECK, FIX, BASELINE),
    PRESET("preset", "NAME", "recommended (default), alibaba or all.", CHECK, FIX, BASELINE),
    RULE(
            "rule",
            "ID=LEVEL",
            "Set a rule to error, warning, note or off. For fix, a bare ID fixes only that rule.",
            CHECK,
            FIX,
            BASELINE),
    FAIL_ON("failOn", "LEVEL", "Fail on error (default), warning, observed or never.", CHECK, FIX, BASELINE),
    FORMAT("format", "NAME", "console (default), sarif, html, markdown, github, gitlab or checkstyle.", CHECK),
    OUTPUT("output", "FILE", "Write the report, or the patch, to this file.", CHECK, FIX),
    VERBOSE("verbose", "", "Show every finding in full on the console.", CHECK),
    ENCODING("encoding", "NAME", "Encoding of the sources. Default: UTF-8.", CHECK, FIX, BASELINE),
    EXCLUDE("exclude", "GLOB", "Leave out the files and folders that match.", CHECK, FIX, BASELINE),
    INCLUDE_TESTS("includeTests", "", "Also read test sources.", CHECK, FIX, BASELINE),
    BASELINE_FILE(
            "baseline",
            "FILE",
            "Findings to pass over. Default, except for fix: threadpool-lint-baseline.json.",
            CHECK,
            FIX,
            BASELINE),
    OBSERVED(
            "observed",
            "PATH",
            "Recordings of the agent, as files or folders. They confirm findings, and size fixes.",
            CHECK,
            FIX),
    SINCE("since", "REF", "Report only what the changes since the merge base with REF brought.", CHECK),
    PRUNE("prune", "", "Only drop stale entries; add none.", BASELINE),
    UNSAFE("unsafe", "", "Also apply the fixes that need review.", FIX),
    DIFF("diff", "", "Print a patch and change no file.", FIX),
    TARGET(
            "target",
            "NAME",
            "What fixes are written in: jdk or safe-pool. Default: safe-pool, but jdk for a plain fix.",
            CHECK,
            FIX),
    QUEUE_CAPACITY("queueCapacity", "TASKS", "Queue bound that fixes write. Default: 10000.", CHECK, FIX),
    MAX_THREADS("maxThreads", "THREADS", "Thread limit that fixes write. Default: 256.", CHECK, FIX),
    MAX_WAIT("maxWait", "TIME", "How long a fixed pool makes a submitter wait. Default: 60s.", CHECK, FIX);

    private final String key;
    private final String valueLabel;
    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<Command> commands;

    Option(String key, String valueLabel, String description, Command... commands) {
        this.key = key;
        this.valueLabel = valueLabel;
        this.description = description;
        this.commands = List.of(commands);
    }

    /** In a pom or a file, a list may also go by its plural. */
    public static String singular(String key) {
        return key.equals("rules") || key.equals("excludes") ? key.substring(0, key.length() - 1) : key;
    }

    /** The name in camel case, such as {@code failOn}. */
    public String key() {
        return key;
    }

    /** The name on a command line, such as {@code --fail-on}. */
    public String longName() {
        StringBuilder name = new StringBuilder("--");
        for (int i = 0; i < key.length(); i++) {
            char letter = key.charAt(i);
            name.append(Character.isUpperCase(letter) ? "-" : "").append(letter);
        }
        return name.toString().toLowerCase(Locale.ROOT);
    }

    public String valueLabel() {
        return valueLabel;
    }

    public String description() {
        return description;
    }

    public boolean isFlag() {
        return valueLabel.isEmpty();
    }

    public boolean isList() {
        return this == PATHS || this == RULE || this == EXCLUDE || this == OBSERVED;
    }

    /** Whether the command heeds the option in a pom or a file, where {@code output} is for the check's report. */
    public boolean isStoredFor(Command command) {
        return belongsTo(command) && (this != OUTPUT || command == CHECK);
    }

    boolean belongsTo(Command command) {
        return commands.contains(command);
    }
}
