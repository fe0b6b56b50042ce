package dev.safepool.lint.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.model.Program;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.TypeDecl;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallGraphTest {
    @TempDir
    Path folder;

    @Test
    void callersAreFoundInFilesThatNeverNameTheClassHoweverCommonTheName() throws IOException {
        List<String> sources = new ArrayList<>(List.of(
                "class Store implements Service { public void start() {} }",
                "interface Service { void start(); }",
                "class Broker { Store store() { return null; } Map<String, Store> spares; void each(java.util.function.Consumer<Store> c) {} }",
                "class A { void viaGetter(Broker b) { b.store().start(); } }",
                "class B { void viaMap(Broker b) { b.spares.get(\"\").start(); } }",
                "class C { void viaLambda(Broker b) { b.each(s -> s.start()); } }",
                "class D { void viaInterface(List<Service> all) { all.forEach(Service::start); } }"));
        for (int i = 0; i < 20; i++) {
            sources.add("class Other" + i + " { void unrelated(Thread t) { t.start(); } }");
        }
        Program program = new Program(folder, sources.toArray(String[]::new));
        Method start = program.find(Method.class, "start");

        assertThat(program.model.calls().callers(start))
                .extracting(call -> call.enclosing(Method.class).name())
                .containsExactly("viaGetter", "viaMap", "viaLambda", "viaInterface");
        assertThat(program.model.calls().mayHaveUnseenCallers(start)).isFalse();
    }

    @Test
    void anInheritedMethodImplementsTheInterfaceThatOnlyASubclassAdds() throws IOException {
        Program program = new Program(
                folder,
                "class Base { public void send(int a) {} }",
                "interface Sender { void send(int a); }",
                "interface QuickSender extends Sender {}",
                "class Heir extends Base implements QuickSender {}",
                "interface Other { void send(int a); }",
                "class Overrider extends Base implements Other { public void send(int a) {} }",
                "class A { void viaInterface(Sender s) { s.send(1); } void viaOther(Other o) { o.send(2); } }",
                "class B { void viaItsHeir(QuickSender s) { s.send(3); } }");
        Method send = program.find(TypeDecl.class, "Base").methods("send").get(0);

        assertThat(program.model.calls().callers(send))
                .extracting(call -> call.enclosing(Method.class).name())
                .containsExactly("viaInterface", "viaItsHeir");
        assertThat(program.model
                        .calls()
                        .overrides(program.find(TypeDecl.class, "Sender")
                                .methods("send")
                                .get(0)))
                .containsExactly(send);
    }

    @Test
    void anOverloadIsNoOverride() throws IOException {
        Program program = new Program(folder, """
                interface Sink<T> { void put(T item); void put(int a, String b); }
                class Text implements Sink<String> { public void put(String item) {} public void put(String a, int b) {} }
                """);

        assertThat(program.find(TypeDecl.class, "Sink").methods("put"))
                .extracting(method -> program.model.calls().overrides(method).size())
                .containsExactly(1, 0);
    }

    @Test
    void aFunctionLeadsBackOnlyToItsOwnCallerAndOnlyOnItsThread() throws IOException {
        Program program = new Program(folder, """
                class A {
                    void locked(Runnable body) { body.run(); }
                    void mine() { locked(() -> probe(1)); }
                    void other() { locked(() -> {}); }
                    void top(Executor pool) { mine(); pool.execute(() -> mine()); }
                    void never(Executor pool) { other(); }
                }
                """);
        List<String> leading = new ArrayList<>();
        Optional<Value> none = program.model
                .calls()
                .to(List.of(new Value(program.call("probe"), Frame.NONE)))
                .nearest(call -> !leading.add(Program.text(call.node())));

        assertThat(none).isEmpty();
        assertThat(leading).containsExactly("probe(1)", "body.run()", "locked(() -> probe(1))", "mine()", "mine()");
    }

    @Test
    void theNearestStepIsFoundThroughRecursion() throws IOException {
        Program program = new Program(folder, """
                class A {
                    void task() { deep(); shallow(); }
                    void deep() { task(); deeper(); }
                    void deeper() { probe(2); }
                    void shallow() { probe(1); }
                }
                """);
        CallTree tree = program.model.calls().from(List.of(Frame.of(program.find(Method.class, "task"))));

        assertThat(tree.nearest(step -> step.node().name().equals("probe")).map(step -> Program.text(step.node())))
                .contains("probe(1)");
        assertThat(tree.nearest(step -> false)).isEmpty();
    }
}
