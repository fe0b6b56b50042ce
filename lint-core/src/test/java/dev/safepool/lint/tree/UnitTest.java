package dev.safepool.lint.tree;

import static dev.safepool.lint.tree.Sources.parse;
import static dev.safepool.lint.tree.Sources.repeat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class UnitTest {
    @Test
    void findsSubtypesByTheirHeaders() {
        Unit unit = parse("""
                class A extends Task {}
                class B extends A implements Other, Task<String> { Task field; List<? extends Task> list; }
                interface C extends Other, p.Task {}
                enum D implements /* a; b */ Task { ONE }
                record E(Task task) implements Other {}
                class F<T extends Task> { void m() { class G implements Task {} } }
                sealed interface H extends Task permits A {}
                """);
        assertThat(unit.typesImplementing("Task")).extracting(Node::name).containsExactly("A", "B", "C", "D", "G", "H");
        assertThat(unit.typesExtending("Task"))
                .extracting(Node::name)
                .contains("A")
                .doesNotContain("B", "E", "F");
    }

    @Test
    void searchParsesOnlyTheMembersThatHoldTheWord() {
        Unit unit = parse("class A { void good() { pool.stop(); } void bad() { int = ; } }");
        assertThat(unit.named("pool", unit)).singleElement().isInstanceOf(Expr.Name.class);
    }

    @Test
    void searchGivesTheSameBeforeAndAfterItBuildsItsIndex() {
        Unit unit = parse("class A { int 池𝒳; void m() { Aa(); BB(); AaAa(); 池𝒳++; } void n() { Aa(); } }");
        Node scope = unit.type("A").methods("m").get(0);
        for (int i = 0; i < 200; i++) { // "Aa" and "BB" have one hash.
            assertThat(unit.named("Aa", unit)).hasSize(2);
            assertThat(unit.named("Aa", scope)).hasSize(1);
            assertThat(unit.named("池𝒳", unit)).hasSize(2);
        }
    }

    @Test
    void findsEachOfThousandsOfClasses() {
        Unit unit = parse(repeat(2000, "class C# extends C^ {}"));
        for (int i = 0; i < 2000; i++) {
            assertThat(unit.typesExtending("C" + (i + 1))).containsExactly(unit.type("C" + i));
        }
    }

    @Test
    void everyLeafIsFoundAtItsOffset() {
        Unit unit = parse("""
                enum A { X(a) { int f = b; }, Y;
                    int g = c, h[] = {d};
                    void m() {
                        do { e(f, g); } while (h);
                        for (int i = j; k; l++) m[n] = o ? p : (Q) q;
                        try (var r = s) { t.new U(u) { int v = w; }; } catch (E x) { assert y : z; } finally { f(() -> a); }
                        switch (b) { case R(int c) when d -> e.f(); default -> throw g; }
                    }
                }""");
        List<Expr.Name> names = unit.all(Expr.Name.class);
        assertThat(names).hasSizeGreaterThan(25).allMatch(name -> unit.nodeAt(name.start) == name);
    }

    @Test
    void recordGainsWhatItDoesNotSpellOut() {
        TypeDecl record = parse(
                        "record R(int a, int b) { R(String x, String y) { this(1, 2); } public int a() { return 1; } }")
                .type("R");
        assertThat(record.generated()).extracting(Node::name).containsExactly("b", Method.CONSTRUCTOR);
        assertThat(record.methods(Method.CONSTRUCTOR)).hasSize(2);
    }
}
