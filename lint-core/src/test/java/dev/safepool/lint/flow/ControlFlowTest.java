package dev.safepool.lint.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.model.Program;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlFlowTest {
    @TempDir
    Path folder;

    private Program program;

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            a(); b();                                                  @ true  @ true
            b(); a();                                                  @ false @ false
            if (x) a(); b();                                           @ false @ true
            if (x) a(); else b();                                      @ false @ false
            if (x) { a(); return; } b();                               @ false @ false
            while (x) { b(); a(); }                                    @ false @ true
            do { a(); } while (x); b();                                @ true  @ true
            while (true) { if (x) { a(); break; } } b();               @ true  @ true
            out: for (;;) { for (;;) { a(); continue out; } } b();     @ true  @ false
            if (x && a()) {} b();                                      @ false @ true
            switch (n) { case 1: a(); case 2: b(); }                   @ false @ true
            switch (n) { case 1 -> a(); default -> b(); }              @ false @ false
            try { a(); return; } finally { b(); }                      @ false @ true
            try { c(); return; } catch (Exception e) { a(); } b();     @ true  @ true
            l: try { if (x) break l; return; } finally { a(); } b();   @ true  @ true
            """)
    void beforeOnEveryPathAndOnSome(String body, boolean always, boolean sometimes) throws IOException {
        ControlFlow flow = flowOf(body);

        assertThat(flow.alwaysPrecedes(program.call("a"), program.call("b")))
                .as("always")
                .isEqualTo(always);
        assertThat(flow.mayFollow(program.call("a"), program.call("b")))
                .as("sometimes")
                .isEqualTo(sometimes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            a();                                @ false
            for (a(); x; ) {}                   @ false
            for (int i : all) { a(); }          @ true
            while (x) { a(); break; }           @ false
            while (a()) {}                      @ true
            """)
    void codeRepeatsOnlyIfAPathComesBackToIt(String body, boolean repeats) throws IOException {
        assertThat(flowOf(body).mayFollow(program.call("a"), program.call("a"))).isEqualTo(repeats);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            a(); b();                                                 @ none
            a(); risky(); b();                                        @ risky()
            a(); if (x) return; b();                                  @ return;
            a(); if (x) b();                                          @ m
            a(); try { risky(); } finally { b(); }                    @ none
            a(); try { risky(); } catch (Exception e) {} b();         @ none
            a(); try { risky(); } catch (IOError e) {} b();           @ risky()
            a(); try { risky(); b(); } catch (Exception e) {}         @ risky()
            a(); try { c(); } finally { c(); } b();                   @ none
            """)
    void aWayOutNamesWhatSkipsTheRequiredStep(String body, String cause) throws IOException {
        Optional<Node> way = flowOf(body)
                .wayOut(
                        program.call("a"),
                        step -> step.name().equals("b"),
                        step -> step.name().equals("risky"));

        assertThat(way.map(Program::text).orElse("none")).isEqualTo(cause);
    }

    @Test
    void guardsAreTheTestsThatEveryPathHasPassed() throws IOException {
        ControlFlow flow = flowOf("if (!x || y) { throw e; } if (z) { c(); } if (n > 1) { a(); }");

        assertThat(flow.guards(program.call("a")).stream().flatMap(guard -> guard.parts().stream()))
                .extracting(guard -> Program.text(guard.test()) + " " + guard.outcome())
                .containsExactly("n > 1 true", "x true", "y false");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            int v = 1; v = 2; probe(v);                                             @ 2
            int v = 1; if (x) v = 2; probe(v);                                      @ 1 2
            int v = 1; if (x) { v = 2; return; } probe(v);                          @ 1
            int v = 1; while (x) { probe(v); v = 2; }                               @ 1 2
            int v = 1; try { c(); v = 2; c(); v = 3; } catch (Error e) { probe(v); } @ 1 2
            int v; switch (n) { case 1: v = 1; break; default: v = 2; } probe(v);   @ 1 2
            """)
    void aReadSeesTheWritesThatReachIt(String body, String values) throws IOException {
        flowOf(body);

        assertThat(program.model.values().origins(program.probe()))
                .extracting(origin -> Program.text(origin.node()))
                .containsExactlyInAnyOrder(values.split(" ", -1));
    }

    private ControlFlow flowOf(String body) throws IOException {
        program = new Program(folder, "class A { void m(boolean x, int n) { " + body + " } }");
        return program.model.values().flowOf(program.find(Method.class, "m"));
    }
}
