package dev.safepool.lint.syntax;

import static dev.safepool.lint.tree.Sources.inMethod;
import static dev.safepool.lint.tree.Sources.parse;
import static dev.safepool.lint.tree.Sources.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Unit;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoweringTest {
    @Test
    void literalsHaveJavasTypes() {
        String call =
                "f(0xFFFFFFFF, 0xFFFFFFFFL, 017, 0b11, 1_000, 2147483648, 1.5f, 1e-3, 0x1p3, 2d, 'a', '\\n', '\\'', true, null);";
        assertThat(inMethod(call, Expr.Literal.class))
                .extracting(literal -> literal.value)
                .containsExactly(
                        -1,
                        0xFFFFFFFFL,
                        15,
                        3,
                        1000,
                        Integer.MIN_VALUE,
                        1.5f,
                        1e-3,
                        8.0,
                        2.0,
                        'a',
                        '\n',
                        '\'',
                        true,
                        null);
    }

    @Test
    void textBlockLosesItsQuotesAndIndentation() {
        assertThat(inMethod("f(\"\"\"\r\n    a\r\n     b\"\"\");", Expr.Literal.class)
                        .get(0)
                        .value)
                .isEqualTo("a\n b");
    }

    @Test
    void malformedEscapeIsASyntaxError() {
        assertThatThrownBy(() -> inMethod("f('\\q');", Expr.Literal.class)).isInstanceOf(SyntaxError.class);
    }

    @Test
    void jumpsFindTheirTargets() {
        List<Stmt.Jump> jumps = inMethod("""
                outer: again: for (;;) {
                    do { switch (a) { case 1: break; case 2: continue; case 3: break outer; default: continue again; } } while (b);
                    block: { break block; }
                    choice: switch (a) { default: while (c) break choice; }
                    Runnable invalid = () -> { break; };
                }""", Stmt.Jump.class);
        assertThat(jumps)
                .extracting(jump ->
                        jump.target() == null ? "none" : text(jump.target()).substring(0, 2))
                .containsExactly("sw", "do", "fo", "fo", "{ ", "sw", "none");
        assertThat(jumps).extracting(jump -> jump.isBreak).containsExactly(true, false, true, false, true, true, true);
        assertThat(jumps.get(5).target()).isInstanceOf(Expr.Switch.class);
    }

    @Test
    void onlyADoLoopTestsLast() {
        assertThat(inMethod("do a(); while (b); while (b) a(); for (;;) a();", Stmt.Loop.class))
                .extracting(loop -> loop.testsFirst)
                .containsExactly(false, true, true);
    }

    @Test
    void casesKeepTheirGuardsAndDefaults() {
        List<Stmt.Case> cases =
                inMethod("switch (a) { case String s when ok -> f(); case null, default -> f(); }", Stmt.Case.class);
        assertThat(cases).extracting(arm -> arm.isDefault).containsExactly(false, true);
        assertThat(cases.get(0).guard.all(Expr.Name.class))
                .extracting(Expr.Name::name)
                .containsExactly("ok");
        assertThat(cases.get(1).guard).isNull();
    }

    @Test
    void methodKnowsItsNameAndWhatItThrows() {
        String code = "class A { @B <T> void run() throws java.io.IOException, X {} }";
        Method method = parse(code).type("A").methods("run").get(0);
        assertThat(method.nameStart()).isEqualTo(code.indexOf("run"));
        assertThat(method.signature.thrown()).extracting(TypeRef::name).containsExactly("java.io.IOException", "X");
    }

    @Test
    void annotationKeepsItsAttributes() {
        List<Modifiers.Annotation> annotations = parse(
                        "@a.b.Bean(name = {\"x\" + (\"y\"), N + \"z\"}, on = true) @C(\"v\") class A {}")
                .type("A")
                .modifiers()
                .annotations();
        Modifiers.Annotation bean = annotations.get(0);
        assertThat(bean.name()).isEqualTo("a.b.Bean");
        assertThat(bean.simpleName()).isEqualTo("Bean");
        assertThat(bean.values("name")).containsExactly("xy", "N + \"z\"");
        assertThat(bean.values("on")).containsExactly("true");
        assertThat(bean.values("value")).isEmpty();
        assertThat(annotations.get(1).values("value")).containsExactly("v");
    }

    @Test
    void typeAnnotationsHideNothing() {
        Unit unit = parse("""
                class A<T extends @N({1, 2}) Object> extends @N(";") Base implements p.@N(a = {}) Task {
                    int sizes @N(1) [] = new int @N(2) [] {1};
                    java.util.@N(3) List<@N(B.class) String> names = new @N(4) Pool(1) {
                        @Override void run() { first(1, 2, 3, 4); second(1, 2, 3, 4); third(1, 2, 3, 4); }
                    }, more = new p.@N(5) Pool<@N(6) T>();
                    <U> @N(7) U make(@N(8) A<T> this, String @N(9) ... rest) throws @N({1}) Failure {
                        return (@N(10) U) (Supplier<Pool>) @N(11) Pool::new;
                    }
                }""");
        assertThat(List.of("sizes", "names", "more"))
                .allMatch(name -> unit.type("A").field(name) != null);
        assertThat(unit.type("A").methods("make")).hasSize(1);
        assertThat(unit.named("Pool", unit))
                .extracting(node -> node.getClass().getSimpleName())
                .contains("New", "Name");
        assertThat(unit.all(Expr.New.class)).extracting(Expr.New::name).containsExactly("Pool", "Pool");
        assertThat(unit.named("third", unit)).hasSize(1);
        assertThat(unit.typesExtending("Base")).containsExactly(unit.type("A"));
        assertThat(unit.typesImplementing("Task")).containsExactly(unit.type("A"));
    }
}
