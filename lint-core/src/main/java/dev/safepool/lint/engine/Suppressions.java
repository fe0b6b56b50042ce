package dev.safepool.lint.engine;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.rules.Violation;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.FileIndex;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The annotations and comments by which users silence findings. */
final class Suppressions {
    /** A comment that is wrong or has no effect. */
    record Fault(RuleId rule, Span span, String message, String advice, String member) {}

    private static final String USAGE = "write it as `// threadpool-lint:ignore RuleId reason`";
    private static final Pattern COMMENT = Pattern.compile(
            "/[/*]\\s*" + FileIndex.DIRECTIVE + "\\s*(\\S*)\\s*([^\\s,]+(?:\\s*,\\s*[^\\s,]+)*)?(.*)", Pattern.DOTALL);

    private static final Set<RuleId> POOL_CREATION =
            Set.of(RuleId.UNBOUNDED_QUEUE, RuleId.UNBOUNDED_THREADS, RuleId.UNBOUNDED_SCHEDULER);

    /** The names under which other tools suppress the same findings. */
    private static final Map<String, Set<RuleId>> ALIASES = Map.of(
            "ThreadPoolCreation", POOL_CREATION,
            "ThreadShouldSetName", Set.of(RuleId.UNNAMED_THREADS),
            "AvoidManuallyCreateThread", Set.of(RuleId.RAW_THREAD),
            "AvoidUseTimer", Set.of(RuleId.LEGACY_TIMER),
            "FutureReturnValueIgnored", Set.of(RuleId.IGNORED_FUTURE));

    private static final Pattern P3C_NAME = Pattern.compile("PMD\\.(\\w+)Rule|Alibaba(\\w+)");

    /** An ignore comment's claim on one rule. */
    private record Claim(RuleId rule, Span comment, Extent covered, String member) {}

    private final Map<Unit, List<Claim>> claims = new LinkedHashMap<>();
    private final Set<Claim> used = new HashSet<>();
    private final List<Fault> invalid = new ArrayList<>();

    Suppressions(Project project) {
        for (ProjectFile file : project.filesWith(Mention.ANY, FileIndex.DIRECTIVE)) {
            Unit unit = file.source().reported() ? file.unit() : null;
            if (unit != null) {
                new Tokens(unit.code.chars(), 0, unit.end).comments().forEach(comment -> read(unit, comment));
            }
        }
    }

    private void read(Unit unit, Tokens.Comment comment) {
        Matcher parts = COMMENT.matcher(comment.text().replaceFirst("\\*/$", ""));
        if (!parts.matches()) {
            return;
        }
        Span span = unit.span(comment.extent().start(), comment.extent().end());
        String member =
                FindingCollector.memberAround(unit.nodeAt(comment.extent().start()));
        List<String> names =
                parts.group(2) == null ? List.of() : List.of(parts.group(2).split("\\s*,\\s*"));
        Optional<String> unknown =
                names.stream().filter(name -> RuleId.of(name).isEmpty()).findFirst();
        String problem = "";
        if (!parts.group(1).equals("ignore") || names.isEmpty()) {
            problem = "does not say `ignore` and then a rule";
        } else if (unknown.isPresent()) {
            problem = "names no rule by `" + unknown.get() + "`";
        } else if (parts.group(3).codePoints().noneMatch(Character::isLetterOrDigit)) {
            problem = "gives no reason";
        }
        if (!problem.isEmpty()) {
            invalid.add(new Fault(
                    RuleId.INVALID_SUPPRESSION,
                    span,
                    "this comment " + problem + ", so it suppresses nothing",
                    USAGE,
                    member));
            return;
        }
        Extent covered = covered(unit, comment);
        names.forEach(name -> claims.computeIfAbsent(unit, key -> new ArrayList<>())
                .add(new Claim(RuleId.of(name).orElseThrow(), span, covered, member)));
    }

    /** The line that the comment is about, widened to the whole of each statement that it has a part of. */
    private static Extent covered(Unit unit, Tokens.Comment comment) {
        String chars = unit.code.chars();
        Extent at = comment.extent();
        boolean trails = comment.previousEnd() >= 0
                && unit.span(comment.previousEnd(), at.start()).text().chars().noneMatch(c -> c == '\n' || c == '\r');
        int anchor = trails ? comment.previousEnd() - 1 : new Tokens(chars, at.end(), unit.end).firstToken();
        int lineStart = Math.max(chars.lastIndexOf('\n', anchor), chars.lastIndexOf('\r', anchor)) + 1;
        int lineEnd = anchor;
        while (lineEnd < unit.end && chars.charAt(lineEnd) != '\n' && chars.charAt(lineEnd) != '\r') {
            lineEnd++;
        }
        int end = Math.max(lineEnd, new Tokens(chars, anchor, unit.end).endOfStatement());
        Node statement = unit.nodeAt(chars.startsWith(";", anchor) ? anchor - 1 : anchor);
        while (statement instanceof Expr) {
            statement = statement.parent();
        }
        boolean simple =
                statement instanceof Stmt.Eval || statement instanceof Stmt.Return || statement instanceof Variable;
        return new Extent(
                simple ? Math.min(lineStart, statement.start) : lineStart, simple ? Math.max(end, statement.end) : end);
    }

    boolean covers(RuleId rule, Node finding) {
        boolean covered = false;
        int start = Violation.extentOf(finding).start();
        for (Claim claim : claims.getOrDefault(finding.unit(), List.of())) {
            if (claim.rule == rule && claim.covered.start() <= start && start < claim.covered.end()) {
                used.add(claim);
                covered = true;
            }
        }
        for (Node node = finding; !covered && !(node instanceof Unit); node = node.parent()) {
            covered = node instanceof Declaration declaration && isAnnotated(declaration, rule);
        }
        return covered;
    }

    private static boolean isAnnotated(Declaration declaration, RuleId rule) {
        return declaration.modifiers().annotations().stream()
                .filter(annotation -> annotation.simpleName().equals("SuppressWarnings"))
                .flatMap(annotation -> annotation.strings().stream())
                .anyMatch(name -> name.equals(rule.id())
                        || ALIASES.getOrDefault(P3C_NAME.matcher(name).replaceFirst("$1$2"), Set.of())
                                .contains(rule));
    }

    /** To be asked once every finding has been checked. A comment for a rule that is off is not known to be unused. */
    List<Fault> faults(RuleLevels levels) {
        List<Fault> faults = new ArrayList<>(invalid);
        claims.values().stream()
                .flatMap(List::stream)
                .filter(claim -> !used.contains(claim) && levels.isOn(claim.rule))
                .forEach(claim -> faults.add(new Fault(
                        RuleId.UNUSED_SUPPRESSION,
                        claim.comment,
                        "there is no " + claim.rule.id() + " finding here to suppress",
                        "remove the comment, or that rule from it",
                        claim.member)));
        return faults;
    }
}
