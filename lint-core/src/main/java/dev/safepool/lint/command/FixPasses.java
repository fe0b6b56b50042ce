package dev.safepool.lint.command;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.safepool.lint.baseline.Baseline;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.writing.FixPlan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Plans edits and analyses their result, in memory, until nothing is left to apply. So edits that overlap all take
 * effect, and each is judged on the code that it changes.
 */
final class FixPasses {
    /** A finding that is gone. Its offset is in the file's last draft. */
    record Fixed(String file, int offset, RuleId rule, Suggestion suggestion) {}

    /** What stays the same about a finding when the code around it is edited. */
    private record Home(String file, String member, RuleId rule) {
        static Home of(Finding finding) {
            return new Home(finding.span().path(), finding.member(), finding.rule());
        }
    }

    private final FixPlan plan;
    private final Baseline baseline;
    private final Options options;
    private final List<Fixed> fixed = new ArrayList<>();

    /** Each finding is edited once, so that an edit which fails to cure it cannot be repeated for ever. */
    private final Map<Home, Integer> editsLeft = new HashMap<>();

    /** The classes that need the helper which each such file would hold. */
    private final Map<Path, Set<String>> needers = new HashMap<>();

    private AnalysisRun run;

    FixPasses(AnalysisRun first, FixPlan plan, Baseline baseline, Options options) {
        this.run = first;
        this.plan = plan;
        this.baseline = baseline;
        this.options = options;
    }

    void converge() {
        for (List<Finding> next = next(); !next.isEmpty(); next = next()) {
            Map<String, Rewriter.Merged> done = plan.add(next);
            if (done.isEmpty()) {
                return;
            }
            Map<Home, List<Finding>> before = byHome(run.analysis().findings());
            run = run.again(plan.drafts(), options.limits());
            record(next, done, before);
        }
    }

    /** Those in the files that the plan changes, in order. */
    List<Fixed> fixed() {
        return fixed.stream()
                .filter(each -> plan.rewrites().containsKey(each.file()))
                .sorted(Comparator.comparing(Fixed::file).thenComparingInt(Fixed::offset))
                .toList();
    }

    /** What the code holds once the plan is carried out, graded for the command that could fix more of it. */
    FixSelection remainder() {
        FixBounds limits = options.limitsWhenUnsafe();
        boolean regrades =
                !limits.equals(options.limits()) && !run.analysis().findings().isEmpty();
        if (regrades || !run.drafts().equals(plan.drafts())) {
            run = run.again(plan.drafts(), limits);
        }
        return selection();
    }

    private FixSelection selection() {
        return FixSelection.of(
                baseline.match(run.analysis(), run.coverage()), run.analysis().suppressed(), options);
    }

    private List<Finding> next() {
        List<Finding> next = new ArrayList<>();
        Map<Home, List<Finding>> all = byHome(run.analysis().findings());
        byHome(selection().chosen()).forEach((home, findings) -> {
            int left = editsLeft.computeIfAbsent(
                    home, unused -> all.getOrDefault(home, findings).size());
            if (!plan.refusals().containsKey(home.file())) {
                next.addAll(findings.subList(0, Math.min(left, findings.size())));
            }
        });
        next.sort(Comparator.comparing(Finding::span));
        next.forEach(finding -> sharedFile(finding)
                .ifPresent(file -> needers.computeIfAbsent(file, key -> new HashSet<>())
                        .add(finding.member().replaceFirst("#.*", ""))));
        next.replaceAll(finding -> sharedFile(finding)
                        .map(needers::get)
                        .filter(classes -> classes.size() > 1)
                        .isPresent()
                ? finding.with(finding.suggestion().shared())
                : finding);
        return next;
    }

    private static Optional<Path> sharedFile(Finding finding) {
        return Optional.ofNullable(finding.suggestion().sharing()).map(Suggestion.Sharing::file);
    }

    /** An edit may also cure a finding whose own edit had to wait. */
    private void record(List<Finding> tried, Map<String, Rewriter.Merged> done, Map<Home, List<Finding>> before) {
        Map<Home, List<Finding>> after = byHome(run.analysis().findings());
        byHome(tried).forEach((home, findings) -> {
            Rewriter.Merged merged = done.get(home.file());
            if (merged != null) {
                int applied = (int)
                        findings.stream().filter(merged.applied()::contains).count();
                editsLeft.merge(home, -applied, Integer::sum);
                int gone = before.getOrDefault(home, List.of()).size()
                        - after.getOrDefault(home, List.of()).size();
                findings.stream()
                        .sorted(Comparator.comparing(
                                finding -> !merged.applied().contains(finding)))
                        .limit(Math.max(0, gone))
                        .forEach(finding -> fixed.add(
                                new Fixed(home.file(), finding.span().start(), home.rule(), finding.suggestion())));
            }
        });
        fixed.replaceAll(each -> {
            Rewriter.Merged merged = done.get(each.file());
            return merged == null
                    ? each
                    : new Fixed(each.file(), moved(each.offset(), merged.edits()), each.rule(), each.suggestion());
        });
    }

    private static int moved(int offset, List<Edit> edits) {
        int moved = offset;
        for (Edit edit : edits) {
            if (edit.end() <= offset) {
                moved += edit.replacement().length() - (edit.end() - edit.start());
            } else if (edit.start() < offset) {
                moved -= offset - edit.start();
                moved += edit.replacement().length()
                        - edit.replacement().stripLeading().length();
            }
        }
        return moved;
    }

    private static Map<Home, List<Finding>> byHome(List<Finding> findings) {
        return findings.stream().collect(groupingBy(Home::of, LinkedHashMap::new, toList()));
    }
}
