package dev.safepool.lint.resolve;

import static dev.safepool.lint.tree.Sources.repeat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolverTest {
    private static final String SCOPE = """
            import java.util.*; import java.util.concurrent.*; import java.util.function.*; import java.util.stream.*;
            interface Visitor<T> { boolean equals(Object other); void visit(int depth, T item); }
            class Box<T> { T value; T get() { return value; } void each(Visitor<? super T> visitor) {}
                static <U> Box<U> of(U value) { return null; } <R> R apply(Function<T, R> f) { return null; } }
            class Timers extends Box<Timer> {}
            @lombok.Builder @lombok.Getter class Config { Timer timer; }
            class A {
                byte b; char c; short s; int i; long l; float f; Integer boxed; boolean z; Unseen unseen;
                ExecutorService pool; List<ExecutorService> pools; Map<String, ExecutorService> byName; Timers timers; Timer[] array;
                static <T> T find(Class<T> type) { return null; }
                static Timer pick(int a) { return null; } static String pick(long a) { return null; }
                void m() { %s; }
            }""";

    @TempDir
    Path folder;

    private Resolver resolver;
    private Unit unit;

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            b + s ~ int
            i * 1L ~ long
            l / f ~ float
            b << l ~ int
            -c ~ int
            c++ ~ char
            boxed + 1.0 ~ double
            1 + "a" ~ String
            z & z ~ boolean
            z ? c : 0 ~ char
            z ? c : i ~ int
            z ? 1 : 2L ~ long
            z ? null : 1 ~ Integer
            z ? b : s ~ short
            i * unseen.size ~ ?
            Math.max(i, l) ~ long
            Math.max(s, b) ~ int
            Math.abs(f) ~ float
            pick(s) ~ Timer
            pick(1L) ~ String
            pools.remove(0) ~ ExecutorService
            pools.remove(pool) ~ boolean
            Thread.ofPlatform().name("a", 0).daemon().factory() ~ ThreadFactory
            Executors.newVirtualThreadPerTaskExecutor() ~ ExecutorService
            Objects.requireNonNull(pool, "a") ~ ExecutorService
            Optional.of(pool).get() ~ ExecutorService
            Arrays.asList(array) ~ List<Timer>
            List.of(new ForkJoinPool(), pool) ~ List<ExecutorService>
            Collections.unmodifiableMap(byName).values() ~ Collection<ExecutorService>
            pools.stream().map(p -> { return p.submit(() -> "a"); }).findAny() ~ Optional<Future<String>>
            Stream.generate(Timer::new) ~ Stream<Timer>
            CompletableFuture.supplyAsync(() -> 1, pool).thenApply(n -> n * 2L).join() ~ Long
            find(Timer.class) ~ Timer
            unseen.getBean("a", Timer.class) ~ Timer
            unseen.getLogger(Timer.class) ~ ?
            Box.of(pool).get() ~ ExecutorService
            timers.value ~ Timer
            timers.apply(t -> t.purge()) ~ Integer
            timers.toString() ~ String
            Config.builder().timer(null).build().getTimer() ~ Timer
            """)
    void typesExpressions(String expression, String expected) throws IOException {
        assertThat(probe(SCOPE.formatted("probe(" + expression + ")"))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            byName.forEach((k, v) -> probe(v)) ~ ExecutorService
            byName.computeIfPresent("a", (k, v) -> probe(k)) ~ String
            pools.stream().filter(p -> z).map(p -> byName).forEach(m -> probe(m)) ~ Map<String,ExecutorService>
            Optional.ofNullable(pool).ifPresent(p -> probe(p)) ~ ExecutorService
            IntStream.range(0, 1).forEach(n -> probe(n)) ~ int
            new ThreadPoolExecutor(1, 1, 1, null, null, (r, e) -> probe(e)) ~ ThreadPoolExecutor
            new ThreadPoolExecutor(1, 1, 1, null, null, r -> probe(r)) ~ Runnable
            timers.each((depth, t) -> probe(t)) ~ Timer
            UnaryOperator<Timer> u = t -> probe(t) ~ Timer
            Supplier<Consumer<Timer>> u = () -> t -> probe(t) ~ Timer
            Object o = (Consumer<Timer>) t -> probe(t) ~ Timer
            for (var entry : byName.entrySet()) probe(entry.getValue()) ~ ExecutorService
            lombok.val p = pool; probe(p) ~ ExecutorService
            """)
    void typesVariablesFromTheirPlace(String statement, String expected) throws IOException {
        assertThat(probe(SCOPE.formatted(statement))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"8, mine.Flow, mine.Builder", "21, java.util.concurrent.Flow, java.lang.Thread.Builder"})
    void laterJdkTypesDoNotHideTheProjectsOwn(int release, String flow, String builder) throws IOException {
        load(
                release,
                "import java.util.concurrent.*; import mine.*; class A extends Thread { Flow a; Builder b; ScopedValue c; }",
                "package mine; public class Flow {}",
                "package mine; public class Builder {}");
        assertThat(unit.type("A").writtenFields())
                .extracting(field -> resolver.typeOf(field).name())
                .containsExactly(flow, builder, "java.lang.ScopedValue");
    }

    @Test
    void laterJdkMethodDoesNotHideAnOuterOne() throws IOException {
        assertThat(
                        probe(
                                "class A { String getFirst() {} class B extends java.util.ArrayList<A> { { probe(getFirst()); } } }"))
                .isEqualTo("String");
    }

    @Test
    void annotationsResolveOutsideTheirClass() throws IOException {
        load(8, "import a.Bean; @Bean @b.Bean @Deprecated class A { @interface Bean {} }");
        TypeDecl type = unit.type("A");
        assertThat(type.modifiers().annotations())
                .extracting(annotation -> resolver.typeOf(annotation, type).name())
                .containsExactly("a.Bean", "b.Bean", "java.lang.Deprecated");
    }

    @Test
    void longChainKeepsAllItsAncestors() throws IOException {
        load(8, repeat(1000, "class C# extends C^ {}") + "class C1000 extends Thread { int root; class Inner {} }");
        assertThat(unit.types).allMatch(type -> resolver.types().isA(Type.of(type), "java.lang.Runnable"));
        Type last = Type.of(unit.type("C0"));
        assertThat(resolver.types().ancestors(last)).hasSize(1004);
        assertThat(resolver.types().libraryBase(last).name()).isEqualTo("java.lang.Thread");
        assertThat(resolver.types().resolve("C0.Inner", unit).name()).isEqualTo("C1000.Inner");
    }

    @Test
    void typeArgumentReachesEveryClassOfAChain() throws IOException {
        load(
                8,
                repeat(300, "class C# extends C^ { { probe(get(0)); } }")
                        + "class C300 extends java.util.ArrayList<Thread> {}");
        assertThat(probes()).hasSize(300).containsOnly("Thread");
    }

    @Test
    void cyclesAndTowersOfDiamondsEnd() throws IOException {
        load(
                8,
                "class A extends B {} class B extends A implements Runnable {} class S extends S {}"
                        + repeat(
                                60,
                                "interface I# extends L#, R# {} interface L# extends I^ {} interface R# extends I^ {}"));
        assertThat(resolver.types().isA(Type.of(unit.type("B")), "java.lang.Runnable"))
                .isTrue();
        assertThat(unit.types).noneMatch(type -> resolver.types().isA(Type.of(type), "java.lang.Thread"));
    }

    @Test
    void supertypeIsKeptWhenItsSubclassIsImported() throws IOException {
        load(8, "package p; import static p.B.*; class A extends Thread {}", "package p; class B extends A {}");
        assertThat(resolver.types().isA(Type.of(unit.type("A")), "java.lang.Runnable"))
                .isTrue();
        assertThat(resolver.types().isA(resolver.types().resolve("B", unit), "java.lang.Runnable"))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"1", "5000"})
    void localsAreSeenOnlyAfterTheirDeclaration(int count) throws IOException {
        load(
                8,
                "class A { int late; void m(Object o) { probe(late);" + repeat(count, "int v# = 0; use(v#);")
                        + "long late; if (!(o instanceof String s)) return; probe(late); probe(s); } }");
        assertThat(probes()).containsExactly("int", "long", "String");
        assertThat(unit.all(Expr.Name.class)).allMatch(name -> resolver.variable(name) != null);
    }

    private String probe(String source) throws IOException {
        load(8, source);
        return probes().get(0);
    }

    /** The types of what the first file passes to {@code probe}. */
    private List<String> probes() {
        List<String> types = new ArrayList<>();
        for (Node call : unit.named("probe", unit)) {
            types.add(describe(resolver.typeOf(((Expr.Call) call).arguments.get(0))));
        }
        return types;
    }

    private static String describe(Type type) {
        return type.simpleName()
                + (type.arguments().isEmpty()
                        ? ""
                        : type.arguments().stream().map(ResolverTest::describe).collect(joining(",", "<", ">")));
    }

    private void load(int release, String... sources) throws IOException {
        BuildModule module =
                new BuildModule("m", folder, folder, List.of(), List.of(), OptionalInt.of(release), List.of());
        List<SourceFile> files = new ArrayList<>();
        for (String source : sources) {
            Path path = Files.writeString(folder.resolve("F" + files.size() + ".java"), source);
            files.add(new SourceFile(path, path.toString(), UTF_8, module, true));
        }
        Project project = new Project(
                files, Long.MAX_VALUE, (count, job) -> IntStream.range(0, count).forEach(job));
        resolver = new Resolver(project, Libraries.standard());
        unit = project.files().get(0).unit();
    }
}
