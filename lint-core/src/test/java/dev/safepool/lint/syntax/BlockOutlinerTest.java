package dev.safepool.lint.syntax;

import static dev.safepool.lint.tree.Sources.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlockOutlinerTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a(); | b();",
                "if (a) b(); else if (c) { d(); } else e(); | f();",
                "if (a) { b(); } | while (c) { d(); } | e();",
                "do { a(); } while (b); | c();",
                "do a(); while (b); | c();",
                "try (A a = b(); A c = d()) { e(); } catch (E x) { f(); } finally { g(); } | h();",
                "for (int i = 0; i < n; i++) a(); | b();",
                "int[] a = {1, 2}, b = {}; | c();",
                "boolean a = new A() {} instanceof B; | c();",
                "int a = switch (b) { default -> 1; } + 2; | c();",
                "a(() -> { b(); }); /* ; } */ | c(\";\", '}');",
                "outer: { a(); } | class L { } | enum E { } | record R(int a) { } | b();"
            })
    void cutsBetweenStatementsAndNeverWithinOne(String marked) {
        String block = "{" + marked.replace("|", "") + "}";

        assertThat(BlockOutliner.outline(block, new Extent(0, block.length()))).hasSize(marked.split("\\|", -1).length);
        assertThat(body(marked.replace("|", "")).children()).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int v;",
                "final Map<A, List<B>> v = f();",
                "int a = f(1, 2), v, b;",
                "int v[] = {1};",
                "int v @Small [];",
                "if (!(a instanceof A v)) return;",
                "if (!(a instanceof R(int b, S(var v)))) { return; }",
                "final class v {}",
                "record v(int a) {}",
                "enum v { A }"
            })
    void aLookUpParsesTheStatementThatDeclaresTheNameAndNoOther(String declaration) {
        List<Node> found =
                body("broken( , ); " + declaration + " broken( , v);").childrenThatMayDeclare("v");

        assertThat(found.stream().flatMap(node -> node.all(Declaration.class).stream()))
                .extracting(Node::name)
                .contains("v");
    }

    @Test
    void aStatementIsTheSameNodeWhetherItWasParsedAloneOrWithTheRest() {
        Stmt.Block body = body("a(); int b, c; d();");
        Node alone = body.unit().named("d", body).get(0).parent();

        assertThat(body.children()).hasSize(4).last().isSameAs(alone);
    }

    @Test
    void linesOfOneShapeKeepTheirOwnNamesAndValues() {
        assertThat(body("a.b(\"c\", 'd'); e.f(\"g\", 'h'); i.j(\"k\", 'l');").all(Expr.class))
                .extracting(node -> node instanceof Expr.Literal literal ? "" + literal.value : node.name())
                .containsExactly("b", "a", "c", "d", "f", "e", "g", "h", "j", "i", "k", "l");
    }

    @ParameterizedTest
    @ValueSource(strings = {"T", "T extends List<int[]>", "@Size(1) T"})
    void aLocalRecordKeepsItsMembers(String typeParameter) {
        assertThat(body("record R<" + typeParameter + ">(T t) { void g() { h(); } }")
                        .all(Expr.Call.class))
                .extracting(Node::name)
                .containsExactly("h");
    }

    @Test
    void aStatementThatRunsIntoTheEndOfItsBlockIsBlamedOnTheBrace() {
        assertThatThrownBy(() -> body("a(); b() /* no end */").children()).hasMessage("syntax error: unexpected '}'");
    }

    private static Stmt.Block body(String statements) {
        return parse("class A { void m() { " + statements + " } }")
                .type("A")
                .methods("m")
                .get(0)
                .body;
    }
}
