package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Written edits that have no grade yet.
 *
 * @param shown the code for a report: an expression for the finding's place, or statements to add
 * @param types what spelled the code
 */
record Change(String shown, List<Edit> edits, TypeSpeller types) {
    /** A longer piece would mostly repeat the user's code, which {@code fix --diff} shows better. */
    private static final int MOST_LINES_SHOWN = 24;

    /** Shows the code as the edits within it leave it. */
    static Change within(Node code, List<Edit> edits, TypeSpeller types) {
        Span span = code.span();
        List<Edit> inside = edits.stream()
                .filter(edit -> span.start() <= edit.start() && edit.end() <= span.end())
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .map(edit -> new Edit(edit.start() - span.start(), edit.end() - span.start(), edit.replacement()))
                .toList();
        String shown = inside.isEmpty() ? "" : CodeLayout.unindented(span, Rewriter.apply(span.text(), inside));
        return new Change(shown.lines().count() > MOST_LINES_SHOWN ? "" : shown, edits, types);
    }

    static Edit replace(Node node, String text) {
        return new Edit(node.span().start(), node.span().end(), text);
    }

    static Edit insert(Unit unit, int offset, String text) {
        int at = unit.code.writtenOffset(offset);
        return new Edit(at, at, text);
    }

    /** With edits that the report need not show. */
    Change and(List<Edit> more) {
        return new Change(shown, Stream.concat(more.stream(), edits.stream()).toList(), types);
    }

    Change calling(HelperMethod helper) {
        return new Change(shown.isEmpty() ? "" : shown + helper.shown(), edits, types).and(helper.edits());
    }

    /** Leaves it above the statement around the place. */
    Change withComment(Node place, String comment) {
        Node statement = Statements.around(place);
        return statement == null ? this : and(List.of(CodeLayout.insertBefore(statement, "// " + comment)));
    }

    Suggestion safe(String advice, String proof) {
        return graded(advice, Grade.SAFE, proof);
    }

    Suggestion unsafe(String advice, String check) {
        return graded(advice, Grade.UNSAFE, check);
    }

    /** For code that compiles, but that only a person should apply. */
    Suggestion despite(Hazard hazard) {
        return types.obstacle().isPresent() ? hazard.forbid() : hazard.forbid(shown, types.imports());
    }

    /** For code that shows the way, and is no mechanical edit. */
    Suggestion example(String advice) {
        Suggestion plain = Suggestion.manual(advice, "");
        return types.obstacle().isPresent()
                ? plain
                : new Suggestion(advice, shown, Grade.MANUAL, plain.reason(), null, List.of(), types.imports());
    }

    private Suggestion graded(String advice, Grade grade, String reason) {
        return types.obstacle()
                .map(obstacle ->
                        new Hazard(obstacle.reason(), obstacle.place(), advice + "; " + obstacle.remedy()).forbid())
                .orElseGet(() -> new Suggestion(advice, shown, grade, reason, null, edits, types.imports()));
    }
}
