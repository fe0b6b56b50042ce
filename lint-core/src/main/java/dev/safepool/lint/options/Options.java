package dev.safepool.lint.options;

import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.fix.Target;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.LibraryModel;
import dev.safepool.lint.report.FailOn;
import dev.safepool.lint.report.Format;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the user asked for. Every value is checked on construction, so a mistake is refused before any work. */
public final class Options {
    private static final List<String> LEVELS = List.of("error", "warning", "note", "off");
    private static final Pattern DURATION = Pattern.compile("(?i)(?:PT)?(\\d{1,9}) ?(ms|s|m|min|h|)");

    private final Map<Option, List<String>> given;
    private final ConfigurationFile file;
    private final InvocationSyntax syntax;
    private final Path folder;

    private final Set<Option> flags = EnumSet.noneOf(Option.class);
    private final Set<RuleId> namedRules = EnumSet.noneOf(RuleId.class);
    private final RuleLevels rules;
    private final FixBounds limits;
    private final FailOn failOn;
    private final Optional<Format> format;
    private final Charset encoding;
    private final ExcludeGlobs excludes;

    /**
     * Reads the user's words. Where an option takes one value and has several, the last counts.
     *
     * @param file what holds where the words say nothing
     * @param folder the absolute folder that relative paths start from
     */
    public Options(
            Command command,
            Map<Option, List<String>> words,
            ConfigurationFile file,
            InvocationSyntax syntax,
            Path folder) {
        this.given = file.overruledBy(words, command);
        this.file = file;
        this.syntax = syntax;
        this.folder = folder;
        for (Option option : given.keySet()) {
            if (option.isFlag() && isTrue(syntax.name(option), value(option).orElse("false"))) {
                flags.add(option);
            }
        }
        rules = readRules(command);
        limits = new FixBounds(
                count(Option.QUEUE_CAPACITY).orElse(FixBounds.DEFAULT.queueCapacity()),
                count(Option.MAX_THREADS).orElse(FixBounds.DEFAULT.maxThreads()),
                value(Option.MAX_WAIT).map(this::duration).orElse(FixBounds.DEFAULT.maxWait()),
                choice(Option.TARGET, Target.values())
                        .orElse(command == Command.FIX && !has(Option.UNSAFE) ? Target.JDK : Target.SAFE_POOL));
        failOn = choice(Option.FAIL_ON, FailOn.values()).orElse(FailOn.ERROR);
        format = choice(Option.FORMAT, Format.values());
        encoding = value(Option.ENCODING).map(Options::charset).orElse(StandardCharsets.UTF_8);
        excludes =
                new ExcludeGlobs(values(Option.EXCLUDE), file.folder().stream().toList());
    }

    /** Reads a switch strictly, so that a typing slip is not taken for "false". */
    public static boolean isTrue(String name, String value) {
        return Choices.choose(name + " value", value, List.of(true, false), String::valueOf);
    }

    public boolean has(Option flag) {
        return flags.contains(flag);
    }

    public List<Path> paths() {
        return values(Option.PATHS).stream().map(this::path).toList();
    }

    public List<Path> observed() {
        return values(Option.OBSERVED).stream().map(this::path).toList();
    }

    public Optional<Format> format() {
        return format;
    }

    public Optional<Path> output() {
        return value(Option.OUTPUT).map(this::path);
    }

    public Charset encoding() {
        return encoding;
    }

    public ExcludeGlobs excludes() {
        return excludes;
    }

    public Optional<Path> baseline() {
        return value(Option.BASELINE_FILE).map(this::path);
    }

    public Optional<String> since() {
        return value(Option.SINCE).filter(ref -> !ref.isEmpty());
    }

    /** The libraries that the linter knows, and the factories that the user declares. */
    public Libraries libraries() {
        return Libraries.standard(file.factories().toArray(LibraryModel[]::new));
    }

    public RuleLevels rules() {
        return rules;
    }

    /** Whether {@code fix} may apply this rule's suggestions: rules named without a level narrow it. */
    public boolean fixes(RuleId rule) {
        return namedRules.isEmpty() || namedRules.contains(rule);
    }

    /** A note is worth an edit only to someone who asks for its rule. */
    public boolean passesOver(Finding finding) {
        return finding.severity() == Severity.NOTE && !namedRules.contains(finding.rule());
    }

    public FixBounds limits() {
        return limits;
    }

    /** The limits that these options would give with {@code --unsafe} added. */
    public FixBounds limitsWhenUnsafe() {
        return limits.with(choice(Option.TARGET, Target.values()).orElse(Target.SAFE_POOL));
    }

    public FailOn failOn() {
        return failOn;
    }

    /** The folder that relative paths start from. */
    public Path folder() {
        return folder;
    }

    public InvocationSyntax syntax() {
        return syntax;
    }

    public static RuleId rule(String id) {
        return RuleId.of(id)
                .orElseThrow(() -> Choices.unknown(
                        "rule",
                        id,
                        EnumSet.allOf(RuleId.class).stream().map(RuleId::id).toList()));
    }

    private RuleLevels readRules(Command command) {
        RuleLevels levels = RuleLevels.of(choice(Option.PRESET, Preset.values()).orElse(Preset.RECOMMENDED));
        List<String> settings = new ArrayList<>();
        values(Option.RULE).forEach(list -> settings.addAll(List.of(list.split(","))));
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            RuleId rule = rule(parts[0].strip());
            if (parts.length == 2) {
                String level = Choices.choose("level", parts[1].strip(), LEVELS, name -> name);
                levels = level.equals("off")
                        ? levels.without(rule)
                        : levels.with(rule, Severity.valueOf(level.toUpperCase(Locale.ROOT)));
            } else if (command == Command.FIX) {
                namedRules.add(rule);
                levels = levels.isOn(rule) ? levels : levels.with(rule, Severity.WARNING);
            } else {
                throw new CommandException("%s %s needs a level: %2$s=%s"
                        .formatted(syntax.name(Option.RULE), rule.id(), String.join("|", LEVELS)));
            }
        }
        return levels;
    }

    private <E extends Enum<E>> Optional<E> choice(Option option, E[] choices) {
        return value(option)
                .map(name -> Choices.choose(
                        syntax.name(option) + " value",
                        name,
                        List.of(choices),
                        choice -> choice.name().toLowerCase(Locale.ROOT).replace('_', '-')));
    }

    /** {@code Integer.MAX_VALUE} is no limit at all, and safe-pool refuses it. */
    private Optional<Integer> count(Option option) {
        return value(option).map(text -> {
            String digits = text.replace("_", "");
            long count = digits.matches("\\d{1,10}") ? Long.parseLong(digits) : 0;
            if (count < 1 || count >= Integer.MAX_VALUE) {
                throw invalid(option, text, "a whole number from 1 to " + (Integer.MAX_VALUE - 1));
            }
            return (int) count;
        });
    }

    private Duration duration(String text) {
        Matcher matcher = DURATION.matcher(text);
        long amount = matcher.matches() ? Long.parseLong(matcher.group(1)) : 0;
        if (amount == 0) {
            throw invalid(Option.MAX_WAIT, text, "a time above zero, such as 500ms, 30s or 2m");
        }
        return switch (matcher.group(2).toLowerCase(Locale.ROOT)) {
            case "ms" -> Duration.ofMillis(amount);
            case "m", "min" -> Duration.ofMinutes(amount);
            case "h" -> Duration.ofHours(amount);
            default -> Duration.ofSeconds(amount);
        };
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unsupported) {
            throw Choices.unknown("encoding", name, Charset.availableCharsets().keySet());
        }
    }

    Path path(String text) {
        try {
            return folder.resolve(text).normalize();
        } catch (InvalidPathException invalid) {
            throw new CommandException("cannot use the path '%s': %s. For names outside ASCII, set LC_ALL=C.UTF-8."
                    .formatted(text, invalid.getReason()));
        }
    }

    private CommandException invalid(Option option, String value, String expected) {
        return new CommandException("%s must be %s, not '%s'".formatted(syntax.name(option), expected, value));
    }

    private List<String> values(Option option) {
        return given.getOrDefault(option, List.of());
    }

    /** As the user wrote it. */
    public Optional<String> value(Option option) {
        return values(option).stream().reduce((earlier, later) -> later);
    }
}
