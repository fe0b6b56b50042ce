package dev.safepool.lint.rules;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.LoadLevel;
import dev.safepool.lint.finding.Related;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.search.Cut;
import dev.safepool.lint.search.SearchCut;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A finding as its rule states it, before presets and suppressions have their say. */
public final class Violation {
    private Node node;
    private String message;
    private LoadLevel load = LoadLevel.UNKNOWN;
    private final List<Related> related = new ArrayList<>();
    private String failure = "";
    private @Nullable Severity severity;
    private @Nullable Object cause;
    private @Nullable Node caller;
    private @Nullable Node subject;
    private Supplier<Suggestion> suggestion = () -> Suggestion.manual("", "");

    private @Nullable Suggestion suggested;

    private Violation(Node node, String message) {
        this.node = node;
        this.message = message;
    }

    static Violation at(Node node, String message) {
        return new Violation(node, message);
    }

    /** Departs from the rule's usual severity. */
    @CanIgnoreReturnValue
    Violation graded(Severity graded) {
        severity = graded;
        return this;
    }

    /** Says how this variant fails at run time, in a sentence or two. Reports otherwise quote the rule's page. */
    @CanIgnoreReturnValue
    Violation failsBy(String sentences) {
        failure = sentences;
        return this;
    }

    /** Ranks it by its pool's load, and ends its message with the evidence for that. */
    @CanIgnoreReturnValue
    Violation under(LoadLevel level, String evidence) {
        load = level;
        message += evidence;
        return this;
    }

    /** Has it stand at its cause, and ends its message with a remark. */
    @CanIgnoreReturnValue
    Violation movedTo(Node cause, String remark) {
        node = cause;
        message += remark;
        related.removeIf(other -> other.span().equals(spanOf(cause))
                || other.span().start() == other.span().end());
        return this;
    }

    public LoadLevel load() {
        return load;
    }

    /** Adds a place, unless it is the violation's own or is listed already. */
    @CanIgnoreReturnValue
    Violation related(@Nullable Node place, String label) {
        if (place != null
                && !spanOf(place).equals(spanOf(node))
                && related.stream().noneMatch(other -> other.span().equals(spanOf(place)))) {
            related.add(new Related(spanOf(place), label));
        }
        return this;
    }

    /** Tells this fault from another of the same rule, as a factory's default does from its caller's argument. */
    @CanIgnoreReturnValue
    Violation causedBy(Object what) {
        cause = what;
        return this;
    }

    /**
     * Names the call that gets this faulty pool from a project's factory. A rule states one violation for each such
     * call, graded for that call, so that a baseline can tell a new caller from those that it accepted.
     */
    @CanIgnoreReturnValue
    Violation madeFor(Node call) {
        caller = call;
        return this;
    }

    void foundIn(Node judged) {
        subject = judged;
    }

    /** The pool's holder or the call that was being judged, which need not be where the violation stands. */
    public Node subject() {
        return subject == null ? node : subject;
    }

    boolean hasSameCause(Violation other) {
        return Objects.equals(cause, other.cause);
    }

    /** The suggestion is worked out only if the violation is reported. */
    @CanIgnoreReturnValue
    Violation suggest(Supplier<Suggestion> lazily) {
        suggestion = lazily;
        return this;
    }

    @CanIgnoreReturnValue
    Violation advise(String advice, String code) {
        return suggest(() -> Suggestion.manual(advice, code));
    }

    public Node node() {
        return node;
    }

    public @Nullable Node caller() {
        return caller;
    }

    public String message() {
        return message;
    }

    public String failure() {
        return failure;
    }

    public List<Related> related() {
        return List.copyOf(related);
    }

    public Severity severity(RuleId rule) {
        return severity != null ? severity : rule.recommended().orElse(Severity.WARNING);
    }

    /** The most severe under the heaviest load, and of equals the first. */
    public static BinaryOperator<Violation> worse(RuleId rule) {
        return BinaryOperator.maxBy(Comparator.comparing((Violation each) -> each.severity(rule))
                .thenComparing(Violation::load, Comparator.reverseOrder()));
    }

    /** The first call consults the model that the violation came from, and belongs on that model's thread. */
    public Suggestion suggestion() {
        if (suggested == null) {
            suggested = suggestUnlessCut();
        }
        return suggested;
    }

    /** No edit rests on a search that was cut. */
    private Suggestion suggestUnlessCut() {
        try {
            return suggestion.get();
        } catch (SearchCut stopped) {
            Cut cut = stopped.cut();
            return new Suggestion(
                    "correct it by hand, as the rule's page shows",
                    "",
                    Grade.MANUAL,
                    "the search for hazards was cut, since " + cut.reason(),
                    spanOf(cut.place()),
                    List.of(),
                    List.of());
        }
    }

    /** The part of a node that is worth marking: no body of a class, loop or handler, and of a chain of calls only the last. */
    public static Extent extentOf(Node node) {
        if (node instanceof Expr.New creation && creation.body != null) {
            String head = node.unit().code.chars().substring(node.start, creation.body.start);
            return new Extent(node.start, node.start + head.stripTrailing().length());
        } else if (node instanceof Stmt.Loop || node instanceof Stmt.Catch) {
            Node body = node instanceof Stmt.Loop loop ? loop.body : ((Stmt.Catch) node).body;
            String head = node.unit().code.chars().substring(node.start, body.start);
            return new Extent(node.start, node.start + head.stripTrailing().length());
        } else if (node instanceof Expr.Call call && call.target() instanceof Expr.Invocation) {
            return new Extent(call.nameStart, call.end);
        }
        if (node instanceof Method method && !method.isConstructorOrInitializer()) {
            return new Extent(
                    method.nameStart(), method.nameStart() + method.name().length());
        }
        return new Extent(
                node.start, node instanceof Variable ? node.start + node.name().length() : node.end);
    }

    public static Span spanOf(Node node) {
        Extent extent = extentOf(node);
        return node.unit().span(extent.start(), extent.end());
    }
}
