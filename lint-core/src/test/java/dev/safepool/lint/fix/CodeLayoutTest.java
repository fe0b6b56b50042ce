package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Sources;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodeLayoutTest {
    private static final String FINALLY = "} finally {\n\tstop();\n}";

    /** Lines that start with "-" are there only before the edit, and those with "+" only after it. */
    private static void assertEdits(String diff, Function<Unit, Edit> edit) {
        for (String lineEnd : List.of("\n", "\r\n")) {
            String before = diff.replaceAll("(?m)^\\+.*\n|^-", "").replace("\n", lineEnd);
            String after = diff.replaceAll("(?m)^-.*\n|^\\+", "").replace("\n", lineEnd);

            assertThat(Rewriter.apply(before, List.of(edit.apply(Sources.parse(before)))))
                    .isEqualTo(after);
        }
    }

    private static <T extends Node> T first(Unit unit, Class<T> kind) {
        return unit.all(kind).get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"  ", "    ", "\t"})
    void wrapsStatementsAndLeavesTextBlocksAlone(String step) {
        assertEdits(
                """
                class A {
                ~void m() {
                ~~start();
                -~~final int a = 1, b = 2;
                +~~try {
                +~~~final int a = 1, b = 2;

                -~~use('''
                +~~~use('''
                ~~~~text
                ~~~~''',
                -~~    a); // why
                +~~~    a); // why
                +~~} finally {
                +~~~stop();
                +~~}
                ~}
                }
                """.replace("~", step).replace("'", "\""),
                unit -> CodeLayout.wrap(
                        unit.all(Variable.class).get(1),
                        unit.all(Stmt.Eval.class).get(1),
                        "try {",
                        FINALLY));
    }

    @Test
    void followsBracesThatStartALine() {
        assertEdits("""
                class A
                {
                    void m()
                    {
                -        // First.
                -        run();
                +        try
                +        {
                +            // First.
                +            run();
                +        }
                +        finally
                +        {
                +            stop();
                +        }
                    }
                }
                """, unit -> CodeLayout.wrapContent(first(unit, Stmt.Block.class), "try {", FINALLY));
    }

    @Test
    void followsClausesThatStartALineAndOpensAOneLineBlock() {
        assertEdits("""
                class A {
                -  void m() { run(); }
                +  void m() {
                +    try {
                +      run();
                +    }
                +    finally {
                +      stop();
                +    }
                +  }
                  void n() {
                    if (a) {
                    }
                    else {
                    }
                  }
                }
                """, unit -> CodeLayout.wrapContent(first(unit, Stmt.Block.class), "try {", FINALLY));
    }

    @Test
    void makesABlockOfALambdasExpression() {
        assertEdits(
                """
                class A {
                -  Runnable r = () -> run();
                +  Runnable r = () -> {
                +    try {
                +      run();
                +    } finally {
                +      stop();
                +    }
                +  };
                }
                """, unit -> CodeLayout.wrapExpression(first(unit, Expr.Lambda.class).body, false, "try {", FINALLY));
    }

    @Test
    void insertsBesideAStatementWithoutPartingItFromItsComments() {
        String diff = """
                class A {
                  void m() {
                    start(); // at once
                %s    // The count.
                    int count = 1; // for now
                %s  }
                }
                """;
        String added = "+    stop();\n";

        assertEdits(diff.formatted(added, ""), unit -> CodeLayout.insertBefore(first(unit, Variable.class), "stop();"));
        assertEdits(diff.formatted("", added), unit -> CodeLayout.insertAfter(first(unit, Variable.class), "stop();"));
        assertEdits(diff.formatted("", added), unit -> CodeLayout.append(first(unit, Stmt.Block.class), "stop();"));
    }

    @Test
    void givesBracesToABodyThatGainsAStatement() {
        assertEdits("""
                class A {
                  void m() {
                -    if (ready) start();
                +    if (ready) {
                +      start();
                +      stop();
                +    }
                  }
                }
                """, unit -> CodeLayout.insertAfter(first(unit, Stmt.Eval.class), "stop();"));
    }

    @Test
    void addsAMemberAfterABlankLine() {
        assertEdits("""
                class A {
                \tint count;
                +
                +\tvoid close() {
                +\t\tstop();
                +\t}
                }
                """, unit -> CodeLayout.addMember(unit.types.get(0), "void close() {\n\tstop();\n}"));
    }

    @Test
    void startsAChainBesideItsAssignment() {
        assertEdits("""
                class A {
                -  Object made =
                -      make();
                +  Object made = a()
                +      .b();
                }
                """, unit -> CodeLayout.replaceWithChain(first(unit, Expr.Call.class), List.of("a()", ".b()")));
    }

    @Test
    void wrapsAChainAsDeeplyAsTheFileDoes() {
        Unit unit = Sources.parse("""
                class A {
                    Object made = make();
                    Object other = builder()
                        .build();
                }
                """);

        assertThat(CodeLayout.chain(first(unit, Expr.Call.class), List.of("a()", ".b()")))
                .isEqualTo("a()\n        .b()");
    }
}
