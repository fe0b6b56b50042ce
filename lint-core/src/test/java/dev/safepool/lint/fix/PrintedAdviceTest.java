package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.engine.Javac;
import dev.safepool.lint.engine.Lint;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.rules.Violation;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Sources;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code that a report prints compiles where it stands, whatever its grade. */
class PrintedAdviceTest {
    private static final Pattern NEW_MEMBER = Pattern.compile("\n\n// New in \\w+:\n");

    @TempDir
    Path folder;

    @Test
    void everySuggestionForTheRuleFixturesCompilesWhenPastedIn() throws IOException {
        Set<String> seen = new HashSet<>();
        for (Path fixture : Lint.list(Lint.RESOURCES.resolve("rules"))) {
            String text = Files.readString(fixture);
            for (Finding finding : text.contains("org.springframework") ? List.<Finding>of() : withCode(fixture)) {
                String pasted = pasted(text, finding);
                if (seen.add(pasted)) {
                    String name = finding.rule().id() + "Line" + finding.span().line() + "No" + seen.size();
                    String imports = finding.suggestion().imports().stream()
                            .map(type -> " import " + type + ";")
                            .collect(Collectors.joining());
                    Files.writeString(
                            Files.createDirectory(folder.resolve(name))
                                    .resolve(fixture.getFileName().toString()),
                            "package " + name + ";" + imports + pasted.replaceFirst("(?m)^package .*;", ""));
                }
            }
        }

        assertThat(seen).hasSizeGreaterThan(300);
        Javac.assertCompiles(Lint.list(folder), 17, Files.createDirectory(folder.resolve("classes")));
    }

    private static List<Finding> withCode(Path fixture) {
        return Stream.of(Target.values())
                .flatMap(target -> Lint.analyse(fixture, FixBounds.DEFAULT.with(target)).findings().stream())
                .filter(finding -> !finding.suggestion().code().isEmpty())
                .toList();
    }

    /** As a reader would: an expression in place of the marked code, statements beside it, and a method in its class. */
    private static String pasted(String text, Finding finding) {

        Span span = finding.span();
        Suggestion suggestion = finding.suggestion();
        // Its first line asks for changes elsewhere, which are those of its edits.
        if (suggestion.code().startsWith("// Declare")) {
            return Rewriter.apply(
                    text,
                    suggestion.edits().stream()
                            .sorted(Comparator.comparingInt(Edit::start))
                            .toList());
        }
        String[] parts = NEW_MEMBER.split(suggestion.code(), -1);
        Node marked = markedBy(span, Sources.parse(text));
        List<Edit> edits = new ArrayList<>();
        if (parts[0].endsWith(";") || parts[0].matches("(?s)(if|try) .*")) {
            Node statement = Statements.around(marked);
            edits.add(
                    statement.parent() instanceof TypeDecl || parts[0].contains(" = ")
                            ? asBlock(statement, parts[0])
                            : Statements.mayBeFollowed(statement)
                                    ? CodeLayout.insertAfter(statement, parts[0])
                                    : CodeLayout.insertBefore(statement, parts[0]));
        } else {
            edits.add(new Edit(marked.start, marked.end, parts[0]));
        }
        if (parts.length > 1) {
            int end = HelperMethod.staticHost(marked).end - 1;
            edits.add(new Edit(end, end, parts[1]));
        }
        return Rewriter.apply(text, edits);
    }

    private static Edit asBlock(Node statement, String code) {
        boolean isStatic = statement instanceof Variable field && field.isStatic();
        String block = (isStatic ? "static {\n" : "{\n") + code + "\n}";
        return statement instanceof Stmt
                ? CodeLayout.insertBefore(statement, block)
                : CodeLayout.insertAfter(statement, block);
    }

    /** A report marks only the last call of a chain, and no class body. */
    private static Node markedBy(Span span, Unit unit) {
        return unit.all(Expr.class).stream()
                .filter(code -> Violation.extentOf(code).equals(new Extent(span.start(), span.end())))
                .findFirst()
                .orElseThrow();
    }
}
