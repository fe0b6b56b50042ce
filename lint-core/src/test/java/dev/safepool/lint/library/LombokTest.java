package dev.safepool.lint.library;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Sources;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LombokTest {
    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            true ~ import lombok.Data; @Data
            true ~ import lombok.*; @Data
            true ~ @lombok.Data
            false ~ import lombok.Getter; @Data
            false ~ import lombok.*; import mine.Data; @Data
            false ~ import lombok.*; @mine.Data
            false ~ import lombok.*; @interface Data {} @Data
            """)
    void goesByWhatTheNameMeans(boolean isLomboks, String opening) {
        assertThat(Sources.parse(opening + " class A { int a; }").type("A").methods("getA"))
                .hasSize(isLomboks ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            @NoArgsConstructor(access = AccessLevel./* a. */PRIVATE) ~ private <init>()
            @NoArgsConstructor(access = AccessLevel.NONE) @Data ~ ''
            @RequiredArgsConstructor ~ public <init>(a, c)
            @AllArgsConstructor(access = PROTECTED) ~ protected <init>(a, b, c)
            @RequiredArgsConstructor(staticName = "of") ~ private <init>(a, c); public static of(a, c)
            @Data ~ public <init>(a, c)
            @Data @NoArgsConstructor ~ public <init>()
            @Value(staticConstructor = "of") ~ private <init>(a, b, c); public static of(a, b, c)
            @Value @Builder ~ <init>(a, b, c); public static builder()
            """)
    void makesConstructors(String annotations, String expected) {
        TypeDecl type = type(annotations
                + " class A { final int a; int b; @NonNull String c; final int d = 1; static int e; int $f; }");
        assertThat(generated(type).stream()
                        .filter(method -> !method.matches(".* [gs]et.*"))
                        .collect(joining("; ")))
                .isEqualTo(expected);
    }

    @Test
    void writtenMembersComeFirst() {
        assertThat(generated(type("@Data class A { int a; A(String b) {} int getA() { return 1; } }")))
                .containsExactly("public setA(a)");
    }

    @Test
    void accessorsFollowTheirLevels() {
        assertThat(generated(type("""
                        @Getter @Setter(AccessLevel.PROTECTED) class A {
                            boolean isOn; @Getter(AccessLevel.NONE) int a; final Boolean b; static int c; @Getter static int d;
                        }""")))
                .containsExactly(
                        "public isOn()",
                        "protected setOn(isOn)",
                        "protected setA(a)",
                        "public getB()",
                        "public static getD()");
    }

    @Test
    void accessorsMayBeFluentAndDropPrefixes() {
        TypeDecl type =
                type("@Getter @Setter @Accessors(fluent = true, prefix = \"m\") class A { int mSize; int more; }");
        assertThat(generated(type)).containsExactly("public size()", "public size(mSize)");
        assertThat(type.methods("size").get(1).signature.result().name()).isEqualTo("A");
    }

    @Test
    void fieldsGainModifiers() {
        for (String annotation : List.of("@Value", "@FieldDefaults(level = AccessLevel.PRIVATE, makeFinal = true)")) {
            TypeDecl type = type(annotation
                    + " class A { int a; @NonFinal int b; @PackagePrivate int c; public int d; static int e; }");
            assertThat(type.writtenFields())
                    .extracting(LombokTest::keywords)
                    .containsExactly("final private", "private", "final", "final public", "static");
        }
    }

    @Test
    void utilityClassIsStaticThroughout() {
        TypeDecl type = type("@UtilityClass class A { int a; void m() { int local; } class B { int b; } }");
        assertThat(type.all(Declaration.class))
                .extracting(LombokTest::keywords)
                .containsExactly("final", "static", "static", "", "static", "");
        assertThat(generated(type)).containsExactly("private <init>()");
    }

    @Test
    void builderCollectsTheFields() {
        TypeDecl type = type(
                "@Builder(setterPrefix = \"with\") class A { int a; @Builder.Default final int b = 1; final int c = 2; }");
        assertThat(generated(type.memberType("ABuilder")))
                .containsExactly("public withA(a)", "public withB(b)", "public build()");
        assertThat(type.generatedCreations())
                .singleElement()
                .satisfies(creation -> assertThat(creation.arguments).hasSize(2));
    }

    @Test
    void writtenBuilderClassIsCompleted() {
        TypeDecl type =
                type("class A { @Builder A(int size) {} static class ABuilder { A build() { return null; } } }");
        assertThat(generated(type.memberType("ABuilder"))).containsExactly("public size(size)");
        assertThat(type.generatedCreations()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "slf4j.Slf4j, org.slf4j.Logger",
        "log4j.Log4j2, org.apache.logging.log4j.Logger",
        "java.Log, java.util.logging.Logger",
        "apachecommons.CommonsLog, org.apache.commons.logging.Log"
    })
    void addsTheLogger(String annotation, String logger) {
        TypeDecl type = type("@lombok.extern." + annotation + " class A {}");
        assertThat(type.field("log").type.name()).isEqualTo(logger);
        assertThat(keywords(type.field("log"))).isEqualTo("final private static");
        assertThat(type.field("log")).isSameAs(type.field("log"));
    }

    @Test
    void valIsFinalAndInferred() {
        assertThat(type("class A { void m() { val a = 1; } }").all(Variable.class))
                .singleElement()
                .matches(local -> local.isFinal() && local.isInferred());
        assertThat(Sources.inMethod("val a = null;", Variable.class).get(0).isInferred())
                .isFalse();
    }

    @Test
    void synchronizedMethodsHoldTheirLocks() {
        TypeDecl type = type("""
                class A {
                    @Synchronized void a() { work(); }
                    @Synchronized static void b() {}
                    @Synchronized("own") void c() {}
                }""");
        assertThat(type.all(Stmt.Synchronized.class))
                .extracting(block -> block.lock.name())
                .containsExactly("$lock", "$LOCK", "own");
        assertThat(type.field("$lock").isStatic()).isFalse();
        assertThat(type.field("$LOCK").isStatic()).isTrue();
        assertThat(type.unit().named("work", type).get(0).enclosing(Stmt.Synchronized.class))
                .isNotNull();
    }

    @Test
    void lockedMethodsLockAndUnlock() {
        TypeDecl type = type("class A { @Locked.Read void a() { work(); } }");
        assertThat(type.all(Expr.Call.class))
                .extracting(Node::name)
                .containsExactly("lock", "readLock", "work", "unlock", "readLock");
        assertThat(type.field("$lock").type.simpleName()).isEqualTo("ReentrantReadWriteLock");
        assertThat(type.unit().named("work", type)).hasSize(1);
    }

    private static TypeDecl type(String code) {
        return Sources.parse("import lombok.*; import lombok.experimental.*; " + code)
                .type("A");
    }

    private static List<String> generated(TypeDecl type) {
        return type.generated().stream().map(LombokTest::describe).toList();
    }

    private static String describe(Method method) {
        return (keywords(method) + " " + method.name()).strip()
                + method.parameters.stream().map(Node::name).collect(joining(", ", "(", ")"));
    }

    private static String keywords(Declaration declaration) {
        return declaration.modifiers().keywords().stream().sorted().collect(joining(" "));
    }
}
