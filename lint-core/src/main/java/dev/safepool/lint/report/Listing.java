package dev.safepool.lint.report;

import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Draws code as a compiler does: numbered lines behind a gutter, with the first line of the span underlined. */
record Listing(int numberWidth, UnaryOperator<String> paintGutter) {

    /** Wide enough for the line numbers of all these spans. */
    static Listing fitting(List<Span> spans, UnaryOperator<String> paintGutter) {
        int last = spans.stream().mapToInt(Span::endLine).max().orElse(1);
        return new Listing(Integer.toString(last).length(), paintGutter);
    }

    List<String> draw(Span span, String stroke, UnaryOperator<String> paintUnderline) {
        List<String> drawn = new ArrayList<>();
        for (Excerpt.SourceLine line : Excerpt.of(span, 0)) {
            if (line.afterGap()) {
                drawn.add(gutter("", ":"));
            }
            drawn.add((gutter(Integer.toString(line.number()), "|") + " " + line.text()).stripTrailing());
            int width = span.start() == span.end() ? 1 : Terminal.width(line.marked());
            if (width > 0 && line.number() == span.line()) {
                drawn.add(gutter("", "|")
                        + " ".repeat(1 + Terminal.width(line.before()))
                        + paintUnderline.apply(stroke.repeat(width)));
            }
        }
        return drawn;
    }

    String gutter(String number, String bar) {
        return paintGutter.apply(" ".repeat(1 + numberWidth - number.length()) + number + " " + bar);
    }
}
