package dev.safepool.lint.search;

/**
 * Abandons a question that only a complete search could answer. Whoever asked it says so in its place: a rule with an
 * {@code IncompleteAnalysis} warning, and a fix with the grade manual.
 */
public final class SearchCut extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Cut cut;

    SearchCut(Cut cut) {
        super(cut.reason(), null, false, false);
        this.cut = cut;
    }

    public Cut cut() {
        return cut;
    }
}
