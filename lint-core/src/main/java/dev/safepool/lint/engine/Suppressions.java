package dev.safepool.lint.engine;

import dev.safepool.lint.config.ConfigComment;
import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.rules.Violation;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.FileIndex;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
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
    private record Claim(RuleId rule, Span comment, IntPredicate scope, String member) {}

    private final Map<Unit, List<Claim>> claims = new LinkedHashMap<>();
    private final Roles roles;
    private final ConfigFiles configuration;
    private final Set<Claim> used = new HashSet<>();
    private final List<Fault> invalid = new ArrayList<>();

    Suppressions(Project project, ConfigFiles configuration, Roles roles) {
        this.configuration = configuration;
        this.roles = roles;
        for (ProjectFile file : project.filesWith(Mention.ANY, FileIndex.DIRECTIVE)) {
            Unit unit = file.source().reported() ? file.unit() : null;
            if (unit != null) {
                claims.put(unit, claimsIn(unit));
            }
        }
    }

    private List<Claim> claimsIn(Unit unit) {
        List<Claim> found = new ArrayList<>();
        if (!unit.source.file().isJava()) {
            configuration.holding(unit).stream()
                    .flatMap(file -> ConfigComment.in(file).stream())
                    .forEach(comment -> read(unit, comment, found));
        } else if (unit.code.chars().contains(FileIndex.DIRECTIVE)) {
            new Tokens(unit.code.chars(), 0, unit.end).comments().forEach(comment -> read(unit, comment, found));
        }
        return found;
    }

    private void read(Unit unit, ConfigComment comment, List<Claim> found) {
        Matcher parts = COMMENT.matcher("//" + withPlainSpaces(comment.text()));
        Extent scope = comment.scope();
        if (parts.matches()) {
            read(
                    parts,
                    unit.span(comment.extent().start(), comment.extent().end()),
                    "",
                    offset -> scope.start() <= offset && offset < scope.end(),
                    found);
        }
    }

    private void read(Unit unit, Tokens.Comment comment, List<Claim> found) {
        Matcher parts = COMMENT.matcher(withPlainSpaces(comment.text()).replaceFirst("\\*/$", ""));
        if (parts.matches()) {
            read(
                    parts,
                    unit.span(comment.extent().start(), comment.extent().end()),
                    CodeWording.member(unit.nodeAt(comment.extent().start())),
                    new CommentScope(unit, comment)::covers,
                    found);
        }
    }

    private void read(Matcher parts, Span span, String member, IntPredicate scope, List<Claim> found) {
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
                    span.source().file().isJava() ? USAGE : USAGE.replace("// ", ""),
                    member));
            return;
        }

        names.forEach(name -> found.add(new Claim(RuleId.of(name).orElseThrow(), span, scope, member)));
    }

    private static String withPlainSpaces(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        text.chars().forEach(c -> plain.append(FileIndex.isSpace(c) ? ' ' : (char) c));
        return plain.toString();
    }

    /** Also answers for a file that is not reported, whose factory a reported file may call. */
    boolean covers(RuleId rule, Node finding) {
        boolean covered = false;
        int start = Violation.extentOf(finding).start();
        for (Claim claim : claims.computeIfAbsent(finding.unit(), this::claimsIn)) {
            if (claim.rule == rule && claim.scope.test(start)) {
                used.add(claim);
                covered = true;
            }
        }
        for (Node node = finding; !covered && !(node instanceof Unit); node = node.parent()) {
            covered = node instanceof Declaration declaration && isAnnotated(declaration, rule);
        }
        return covered;
    }

    private boolean isAnnotated(Declaration declaration, RuleId rule) {
        return roles.annotations(declaration, AnnotationRole.SUPPRESSES_WARNINGS).stream()
                .flatMap(annotation -> annotation.strings().stream())
                .anyMatch(name -> name.equals(rule.id())
                        || ALIASES.getOrDefault(P3C_NAME.matcher(name).replaceFirst("$1$2"), Set.of())
                                .contains(rule));
    }

    /** To be asked once every finding has been checked. Only a rule that has seen all can show a comment to be unused. */
    List<Fault> faults(Set<RuleId> complete) {
        configuration.parsed().forEach(file -> claims.computeIfAbsent(file.unit(), this::claimsIn));
        List<Fault> faults = new ArrayList<>(invalid);
        claims.values().stream()
                .flatMap(List::stream)
                .filter(claim -> !used.contains(claim) && complete.contains(claim.rule))
                .forEach(claim -> faults.add(new Fault(
                        RuleId.UNUSED_SUPPRESSION,
                        claim.comment,
                        "there is no " + claim.rule.id() + " finding here to suppress",
                        "remove the comment, or that rule from it",
                        claim.member)));
        faults.removeIf(fault -> !fault.span().source().file().reported());
        return faults;
    }
}
