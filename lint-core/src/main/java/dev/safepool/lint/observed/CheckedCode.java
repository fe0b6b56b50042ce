package dev.safepool.lint.observed;

import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds recorded frames among the files of the project. */
final class CheckedCode {
    private final Project project;
    private final Map<String, Optional<TypeDecl>> types = new HashMap<>();

    /** By how much each recorded line of a class has moved, where a matched call shows that. */
    private final Map<String, TreeMap<Integer, Integer>> moves = new HashMap<>();

    CheckedCode(Project project) {
        this.project = project;
    }

    /** The top-level class that has the one of this binary name in it. */
    Optional<TypeDecl> declaring(String binaryName) {
        return types.computeIfAbsent(binaryName.replaceFirst("(?s)\\$.*", ""), name -> {
            String simple = name.substring(name.lastIndexOf('.') + 1);
            return simple.isEmpty()
                    ? Optional.empty()
                    : project.filesWith(Mention.ANY, simple).stream()
                            .flatMap(file -> Stream.ofNullable(file.unit()))
                            .flatMap(unit -> unit.types.stream())
                            .filter(type -> type.qualifiedName().equals(name))
                            .findFirst();
        });
    }

    /** The call that was recorded, or the nearest one in its method. */
    Optional<Node> at(RecordedPlace.RecordedCall call) {
        return declaring(call.caller().binaryType())
                .flatMap(type -> type.all(Expr.Invocation.class).stream()
                        .filter(call.caller()::isIn)
                        .min(Comparator.comparing(
                                        (Expr.Invocation each) -> !call.callee().isEnteredBy(each))
                                .thenComparingInt(each -> distance(call.caller(), each))));
    }

    /** Whether the stack passes through the routine, and not through another lambda or overload of its method. */
    boolean runs(List<StackFrame> stack, Node routine) {
        return stack.stream()
                .filter(frame ->
                        frame.isIn(routine) && frame.method().startsWith("lambda$") == routine instanceof Expr.Lambda)
                .anyMatch(frame -> routine.enclosingType().outermost().all(routine.getClass()).stream()
                        .filter(frame::isIn)
                        .noneMatch(rival -> distance(frame, rival) < distance(frame, routine)));
    }

    /** A call over several lines shows no move, as any of them may be the recorded one. */
    void noteMatch(StackFrame frame, Expr.Invocation call) {
        Span code = (call.parent() instanceof Expr.Call ? call.parent() : call).span();
        boolean hasStayed = code.line() <= frame.line() && frame.line() <= code.endLine();
        if (hasStayed || code.line() == code.endLine()) {
            moves.computeIfAbsent(frame.type(), type -> new TreeMap<>())
                    .put(frame.line(), hasStayed ? 0 : code.line() - frame.line());
        }
    }

    /** In lines, if the frame has moved as the nearest matched call above it has. */
    private int distance(StackFrame frame, Node code) {
        TreeMap<Integer, Integer> known = moves.get(frame.type());
        int line = frame.line()
                + (known == null
                        ? 0
                        : Objects.requireNonNullElse(known.floorEntry(frame.line()), known.firstEntry())
                                .getValue());
        return Math.max(
                0, Math.max(code.span().line() - line, line - code.span().endLine()));
    }
}
