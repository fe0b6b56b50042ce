package dev.safepool.lint.engine;

import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.fix.Replacements;
import dev.safepool.lint.model.Inventory;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.rules.Rule;
import dev.safepool.lint.rules.Violation;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns the rules' violations into findings: one for each rule and place, graded, and suppressed where asked. */
final class FindingCollector {
    private static final Comparator<Finding> BY_PLACE =
            Comparator.comparing(Finding::span).thenComparing(Finding::rule);

    private final Project project;
    private final RuleLevels levels;
    private final Model model;
    private final Rule.Context context;
    private final Suppressions suppressions;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Finding> suppressed = new ArrayList<>();

    FindingCollector(Project project, RuleLevels levels, FixBounds limits) {
        this.project = project;
        this.levels = levels;
        this.model = new Model(project);
        this.context = new Rule.Context(model, new Replacements(model, limits));
        this.suppressions = new Suppressions(project);
    }

    Analysis run(List<Rule> rules, Progress progress) {
        int files = (int) project.files().stream()
                .filter(file -> file.source().reported())
                .count();
        for (int done = 0; done < rules.size(); done++) {
            progress.advanced("checking", files * done / rules.size(), files);
            apply(rules.get(done));
        }
        suppressions
                .faults(levels)
                .forEach(fault -> add(fault.rule(), fault.span(), fault.message(), fault.advice(), fault.member()));
        List<PoolSummary> pools = Inventory.of(model);
        reportUnreadableFiles();
        findings.sort(BY_PLACE);
        suppressed.sort(BY_PLACE);
        return new Analysis(List.copyOf(findings), List.copyOf(suppressed), pools, files);
    }

    private void apply(Rule rule) {
        RuleId id = rule.id();
        Map<Node, Violation> byPlace = new LinkedHashMap<>();
        rule.check(
                context,
                violation -> byPlace.merge(
                        violation.node(),
                        violation,
                        (first, next) -> next.severity(id).compareTo(first.severity(id)) > 0 ? next : first));
        byPlace.forEach((node, violation) -> {
            if (node.unit().source.file().reported()) {

                Finding finding = new Finding(
                        id,
                        levels.severity(id, violation.severity(id)),
                        Violation.spanOf(node),
                        violation.message(),
                        violation.related(),
                        violation.suggestion(),
                        memberAround(node),
                        codeOf(node));
                (suppressions.covers(id, node) ? suppressed : findings).add(finding);
            }
        });
    }

    /** A pool's thread factory is left out, so that naming its threads keeps its other findings in the baseline. */
    private String codeOf(Node node) {
        Extent extent = Violation.extentOf(node);
        String chars = node.unit().code.chars();
        Node factory = model.factoryArgument(node);
        if (factory == null) {
            return new Tokens(chars, extent.start(), extent.end()).canonical();
        }
        String before = new Tokens(chars, extent.start(), factory.start).canonical();
        return (before.endsWith(",") ? before.substring(0, before.length() - 1) : before)
                + new Tokens(chars, factory.end, extent.end()).canonical();
    }

    /** A member of an anonymous class has no stable name, so the one around that class stands for it. */
    static String memberAround(Node code) {
        for (Node node = code; !(node instanceof Unit); node = node.parent()) {
            if (node instanceof TypeDecl type && isNamedMember(type)) {
                return type.qualifiedName();
            } else if (node instanceof Declaration && node.parent() instanceof TypeDecl type && isNamedMember(type)) {
                return type.qualifiedName() + "#" + node.name();
            }
        }
        return "";
    }

    private static boolean isNamedMember(TypeDecl type) {
        return !type.isAnonymous() && (type.parent() instanceof Unit || isNamedMember(type.enclosingType()));
    }

    /** What was found in a file before its fault came to light can't be trusted, and goes. */
    private void reportUnreadableFiles() {
        Set<SourceFile> unreadable = new HashSet<>();
        project.files().stream().filter(file -> file.problem() != null).forEach(file -> unreadable.add(file.source()));
        findings.removeIf(finding -> unreadable.contains(finding.span().source().file()));
        suppressed.removeIf(
                finding -> unreadable.contains(finding.span().source().file()));
        for (ProjectFile file : project.files()) {
            ProjectFile.Problem problem = file.problem();
            if (problem != null && file.source().reported()) {
                String advice = "correct the file, give its encoding (it was read as "
                        + file.source().encoding() + "), or exclude it";
                add(
                        RuleId.UNREADABLE_SOURCE,
                        problem.span(),
                        "this file was not checked: " + problem.cause(),
                        advice,
                        "");
            }
        }
    }

    private void add(RuleId rule, Span span, String message, String advice, String member) {
        if (levels.isOn(rule)) {
            Severity severity = levels.severity(rule, rule.recommended().orElseThrow());
            String code = rule == RuleId.UNREADABLE_SOURCE ? "" : span.text().replaceAll("\\s+", " ");
            findings.add(
                    new Finding(rule, severity, span, message, List.of(), Suggestion.manual(advice, ""), member, code));
        }
    }
}
