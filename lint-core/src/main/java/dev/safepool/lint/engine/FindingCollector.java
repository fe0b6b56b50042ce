package dev.safepool.lint.engine;

import dev.safepool.lint.config.ConfigFile;
import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.FactoryCall;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.observed.Observations;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.rules.Findings;
import dev.safepool.lint.rules.IncompleteAnalysis;
import dev.safepool.lint.rules.Rule;
import dev.safepool.lint.rules.Violation;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns the rules' violations into findings: one for each rule and place, graded, and suppressed where asked. */
final class FindingCollector {
    private static final Comparator<Finding> BY_PLACE =
            Comparator.comparing(Finding::span).thenComparing(Finding::rule);
    private static final Suggestion CORRECT_THE_FACTORY =
            Suggestion.manual("correct the factory, or get the pool from one without this fault", "");

    private final Project project;
    private final RuleLevels levels;
    private final List<RuleShare> shares;
    private final ConfigFiles configuration;
    private final Suppressions suppressions;
    private final CodeWording wording;
    private final PoolLinks links;
    private final Observations observations;
    private final List<FactoryCall> factoryCalls = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<Finding> suppressed = new ArrayList<>();

    /** The examinations have ended, so any one's model can answer what is left to ask. */
    FindingCollector(Project project, List<RuleShare> shares, ConfigFiles configuration, RuleLevels levels) {
        Model model = shares.get(0).model();
        this.project = project;
        this.levels = levels;
        this.shares = shares;
        this.configuration = configuration;
        this.suppressions = new Suppressions(project, configuration, model.roles());
        this.wording = new CodeWording(model);
        this.links = new PoolLinks(model);
        this.observations = shares.get(0).observations();
    }

    Analysis run(List<Rule> rules) {
        int files = (int) project.files().stream()
                .filter(file -> file.source().reported())
                .count();
        IncompleteAnalysis incomplete = new IncompleteAnalysis();
        Set<RuleId> complete = EnumSet.allOf(RuleId.class);
        complete.removeIf(rule -> !levels.isOn(rule));
        for (Rule rule : rules) {
            Findings found = Findings.merge(
                    shares.stream().map(share -> share.findings(rule.id())).toList());
            collect(rule.id(), found);
            incomplete.add(rule.id(), found);
            if (!found.unjudged().isEmpty()) {
                complete.remove(rule.id());
            }
        }
        if (levels.isOn(RuleId.INCOMPLETE_ANALYSIS)) {
            collect(RuleId.INCOMPLETE_ANALYSIS, incomplete.findings());
        }
        List<PoolSummary> pools = shares.stream()
                .flatMap(share -> share.pools().stream())
                .map(pool -> observations.at(pool.span()).map(pool::with).orElse(pool))
                .sorted(Comparator.comparing(PoolSummary::span))
                .toList();
        OutsideFindings outside = new OutsideFindings(observations.outside(), levels, suppressions);
        findings.addAll(outside.findings);
        suppressed.addAll(outside.suppressed);
        suppressions
                .faults(complete)
                .forEach(fault -> add(fault.rule(), fault.span(), fault.message(), fault.advice(), fault.member()));

        reportUnreadableFiles();
        findings.forEach(finding -> finding.span().source().keep()); // A fix may rewrite the file.
        findings.sort(BY_PLACE);
        suppressed.sort(BY_PLACE);
        factoryCalls.sort(
                Comparator.comparing(FactoryCall::atCall, BY_PLACE).thenComparing(FactoryCall::atFactory, BY_PLACE));
        return new Analysis(
                List.copyOf(findings),
                List.copyOf(suppressed),
                List.copyOf(factoryCalls),
                Stream.concat(links.linked(pools).stream(), outside.rows.stream())
                        .toList(),
                files,
                observations.account());
    }

    private void collect(RuleId rule, Findings found) {
        found.byPlace().forEach(violations -> collect(rule, violations.get(0).node(), violations));
    }

    private void collect(RuleId rule, Node place, List<Violation> violations) {
        BinaryOperator<Violation> worse = Violation.worse(rule);
        Map<Node, Violation> byCaller = new LinkedHashMap<>();
        for (Violation violation : violations) {
            Node caller = violation.caller();
            if (caller != null) {
                byCaller.merge(caller, violation, worse);
            }
        }
        boolean reported = isReported(place);
        if (!reported && byCaller.keySet().stream().noneMatch(FindingCollector::isReported)) {
            return;
        }
        Violation worst = violations.stream().reduce(worse).orElseThrow();
        Suggestion suggestion = reported ? worst.suggestion() : CORRECT_THE_FACTORY;
        Finding stated = finding(rule, worst, place, worst.message(), worst.related(), suggestion);
        Finding finding = observations
                .about(rule, place, violations.stream().map(Violation::subject).toList())
                .map(stated::with)
                .orElse(stated);
        boolean silenced = suppressions.covers(rule, place);
        if (reported) {
            (silenced ? suppressed : findings).add(finding);
            links.add(finding, violations);
        }
        if (!silenced) {
            byCaller.forEach((caller, violation) -> addCall(finding, caller, violation));
        }
    }

    private void addCall(Finding atFactory, Node caller, Violation violation) {
        if (!suppressions.covers(atFactory.rule(), caller)) {
            Finding atCall = finding(
                    atFactory.rule(),
                    violation,
                    caller,
                    "the baseline accepts this factory's fault, but not for this caller: " + violation.message(),
                    List.of(new Related(atFactory.span(), "the factory's fault is here")),
                    CORRECT_THE_FACTORY);
            factoryCalls.add(new FactoryCall(atFactory, atCall));
            links.add(atCall, List.of(violation));
        }
    }

    private Finding finding(
            RuleId rule, Violation graded, Node place, String message, List<Related> related, Suggestion suggestion) {
        return new Finding(
                rule,
                levels.severity(rule, graded.severity(rule)),
                Violation.spanOf(place),
                message,
                graded.failure(),
                related,
                suggestion,
                CodeWording.member(place),
                wording.code(place),
                wording.anchors(rule, place),
                graded.load());
    }

    private static boolean isReported(Node node) {
        return node.unit().source.file().reported();
    }

    /** What was found in a file before its fault came to light can't be trusted, and goes. */
    private void reportUnreadableFiles() {
        Set<SourceFile> unreadable = new HashSet<>();
        project.files().stream().filter(file -> file.problem() != null).forEach(file -> unreadable.add(file.source()));
        Predicate<Finding> untrusted =
                finding -> unreadable.contains(finding.span().source().file());
        findings.removeIf(untrusted);
        suppressed.removeIf(untrusted);
        factoryCalls.removeIf(call -> untrusted.test(call.atFactory()) || untrusted.test(call.atCall()));
        for (ConfigFile file : configuration.parsed()) {
            file.failure()
                    .filter(any -> file.source().file().reported())
                    .ifPresent(failure -> add(
                            RuleId.UNREADABLE_SOURCE,
                            failure.span(),
                            "this file was not checked: " + failure.cause(),
                            "correct the file, or exclude it",
                            ""));
        }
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
