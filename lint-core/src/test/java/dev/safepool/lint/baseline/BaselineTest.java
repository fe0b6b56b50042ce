package dev.safepool.lint.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.safepool.lint.engine.Preset;
import dev.safepool.lint.engine.RuleLevels;
import dev.safepool.lint.finding.Analysis;
import dev.safepool.lint.finding.FactoryCall;
import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineTest {
    private static final RuleLevels RULES = RuleLevels.of(Preset.RECOMMENDED);
    private static final String A = "a/A.java";
    private static final String B = "b/B.java";

    @TempDir
    Path root;

    @Test
    void anEntrySurvivesAMoveButHidesNoSecondCall() {
        Baseline baseline = accepting(pool(A, 0));
        Finding moved = pool(A, 5);
        Finding twin = pool(A, 9);

        assertThat(baseline.match(found(moved, twin), whole(A)))
                .isEqualTo(new Baseline.Outcome(List.of(twin), List.of(moved), List.of()));
    }

    @Test
    void anotherRuleFileMemberOrCallIsNew() {
        String tall = "x".repeat(500);
        Baseline baseline = accepting(finding(RuleId.UNBOUNDED_QUEUE, A, "A#m", tall));
        Analysis others = found(
                finding(RuleId.UNNAMED_THREADS, A, "A#m", tall),
                finding(RuleId.UNBOUNDED_QUEUE, B, "A#m", tall),
                finding(RuleId.UNBOUNDED_QUEUE, A, "A#n", tall),
                finding(RuleId.UNBOUNDED_QUEUE, A, "A#m", tall + "y"));

        assertThat(baseline.match(others, whole(A, B)).fresh()).isEqualTo(others.findings());
    }

    @Test
    void pruningDropsWhatWasFixedAndAcceptsNothing() {
        Baseline baseline = accepting(pool(A, 0), pool(A, 1), pool(A, 2));
        Analysis later = found(pool(A, 0), pool(B, 0));

        assertThat(baseline.match(later, whole(A, B)).stale())
                .containsExactly(new Baseline.Entry(Identity.of(pool(A, 0)), "", "", Severity.ERROR, 2));
        Baseline.Outcome pruned = baseline.pruned(later, whole(A, B)).match(later, whole(A, B));
        assertThat(pruned.stale()).isEmpty();
        assertThat(pruned.fresh()).containsExactly(later.findings().get(1));
    }

    @Test
    void aDeletedFileIsStaleOnlyForARunThatSearchedItsFolder() {
        Baseline baseline = accepting(pool(B, 0));

        assertThat(baseline.match(found(), whole(A)).stale()).hasSize(1);
        assertThat(baseline.updated(found(), whole(A)).size()).isZero();
        assertKept(baseline, found(), new Coverage(root, List.of(root.resolve("a")), List.of(file(A, true)), RULES));
    }

    @Test
    void anotherModulesOrAnExcludedFilesEntriesAreKept() throws IOException {
        Files.createFile(Files.createDirectory(root.resolve("b")).resolve("B.java"));
        Baseline baseline = accepting(pool(B, 0));

        assertKept(baseline, found(), whole(A));
        assertKept(baseline, found(), new Coverage(root, List.of(root), List.of(file(B, false)), RULES));
    }

    @Test
    void theEntriesOfARuleThatIsOffAreKept() {
        Coverage coverage =
                new Coverage(root, List.of(root), List.of(file(A, true)), RULES.without(RuleId.UNBOUNDED_QUEUE));

        assertKept(accepting(pool(A, 0)), found(), coverage);
    }

    @Test
    void anUnreadableFileKeepsItsEntriesAndIsNeverAccepted() throws IOException {
        Files.createFile(Files.createDirectory(root.resolve("a")).resolve("A.java"));
        Analysis broken = found(finding(RuleId.UNREADABLE_SOURCE, A, "", ""));
        Baseline edited = stored("""
                {"version": 1, "findings": [
                  {"path": "a/A.java", "member": "", "rule": "UnreadableSource", "code": "", "count": 1}]}
                """);

        assertKept(accepting(pool(A, 0)), broken, whole(A));
        assertThat(accepting(broken.findings().get(0)).size()).isZero();
        assertThat(edited.match(broken, whole(A)).fresh()).hasSize(1);
    }

    @Test
    void anEntryThatAMergeRepeatedCountsOnceAndAnUnknownRuleIsKept() throws IOException {
        String entry =
                "{\"path\": \"a/A.java\", \"member\": \"A\", \"rule\": \"NextYear\", \"code\": \"x\", \"count\": 1}";

        assertKept(stored("{\"version\": 1, \"findings\": [" + entry + "," + entry + "]}"), found(), whole(A));
    }

    /** Users have files like this one in their repositories. Never regenerate it. */
    @Test
    void versionOneStillMatches() throws IOException {
        String versionOne;
        try (InputStream in = getClass().getResourceAsStream("version-1.json")) {
            versionOne = new String(in.readAllBytes(), UTF_8);
        }
        Analysis analysis = found(
                finding(RuleId.LEGACY_TIMER, B, "shop.订单#start", "new Timer(\"<a>\\n\")"),
                finding(RuleId.IGNORED_FUTURE, B, "shop.B#run", "pool.submit(" + "x".repeat(200) + ")"),
                pool(A, 0),
                pool(A, 1));

        for (String saved : List.of(versionOne, "\uFEFF" + versionOne.replace("\n", "\r\n"))) {
            assertThat(stored(saved).match(analysis, whole(A, B)))
                    .isEqualTo(new Baseline.Outcome(List.of(), analysis.findings(), List.of()));
        }
    }

    @ParameterizedTest
    @CsvSource({"baseline.json, a/A.java", "config/lint/baseline.json, ../../a/A.java", "a/baseline.json, A.java"})
    void aProjectInASubfolderKeepsItsBaselineWithoutTheRepository(String name, String storedPath) throws IOException {
        Path project = root.resolve("backend");
        Path file = project.resolve(name);

        write(accepting(pool("backend/" + A, 0)), file, root);

        assertThat(Files.readString(file)).contains("\"path\":\"" + storedPath + "\"");
        assertThat(Baseline.read(file, project)
                        .match(found(pool(A, 0)), whole(A))
                        .baselined())
                .hasSize(1);
        assertThat(Baseline.read(file, root)
                        .match(found(pool("backend/" + A, 0)), whole())
                        .baselined())
                .hasSize(1);
    }

    @Test
    void aBaselineOutsideTheProjectServesAnyCheckout() throws IOException {
        write(accepting(pool(A, 0)), file(), root.resolve("main"));

        assertThat(Baseline.read(file(), root.resolve("branch"))
                        .match(found(pool(A, 0)), whole(A))
                        .baselined())
                .hasSize(1);
    }

    @Test
    void anEmptyBaselineCanBeReadBack() throws IOException {
        write(Baseline.EMPTY, file(), root);

        assertThat(Baseline.read(file(), root).size()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                        | holds no JSON object
            []                                        | holds no JSON object
            {"version": 1, "findings": [              | not valid JSON at line 1 column 29
            {"version": 1, "findings": []} {}         | not valid JSON
            '{\n<<<<<<< HEAD\n'                       | unresolved merge conflict
            {"findings": []}                          | no "version"
            {"version": 1.5, "findings": []}          | no "version"
            {"version": 3, "entries": {}}             | format version 3, newer
            {"version": 1}                            | no "findings"
            {"version": 1, "findings": [null]}        | entry 1 is not an object
            {"version": 1, "findings": [{"path": 3}]} | entry 1 has no "path"
            {"version": 1, "findings": [{"path": "", "member": "", "rule": "", "code": "", "count": -1}]} | no "count"
            {"version": 2, "findings": [{"path": "", "member": "", "rule": "", "code": "", "severity": "high"}]} | "severity" other
            """)
    void aDamagedOrNewerFileIsRefusedAndLeftAlone(String text, String cause) throws IOException {
        Files.writeString(file(), text);

        assertThatIOException()
                .isThrownBy(() -> Baseline.read(file(), root))
                .withMessageContainingAll(file().toString(), cause);
        assertThatIOException()
                .isThrownBy(() -> write(Baseline.EMPTY, file(), root))
                .withMessageContaining(cause);
        assertThat(Files.readString(file())).isEqualTo(text);
    }

    @Test
    void junkAndMissingFilesAreRefused() throws IOException {
        assertThatIOException().isThrownBy(() -> Baseline.read(file(), root)).withMessageEndingWith("does not exist");
        assertThatIOException().isThrownBy(() -> Baseline.read(root, root)).withMessageStartingWith("cannot read");
        assertThatIOException().isThrownBy(() -> stored("[".repeat(100_000))).withMessageContaining("not valid JSON");
        Files.write(file(), new byte[] {(byte) 0xFF, (byte) 0xFE, 0});
        assertThatIOException().isThrownBy(() -> Baseline.read(file(), root)).withMessageContaining("not UTF-8");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void writingKeepsLinksAndPermissionsAndLeavesNoDraft() throws IOException {
        write(Baseline.EMPTY, file(), root);
        Files.setPosixFilePermissions(file(), PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(root.resolve("link.json"), file());

        write(accepting(pool(A, 0)), link, root);

        assertThat(link).isSymbolicLink();
        assertThat(Baseline.read(file(), root).size()).isOne();
        assertThat(Files.getPosixFilePermissions(file())).isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
        assertThat(root.toFile().list()).hasSize(2);
    }

    @Test
    void aFindingIsNewOnlyWhenItsSeverityHasRisen() {
        Baseline baseline = accepting(graded(Severity.WARNING));
        Analysis risen = found(graded(Severity.ERROR));

        assertThat(baseline.match(found(graded(Severity.NOTE)), whole(A)).fresh())
                .isEmpty();
        assertThat(baseline.match(risen, whole(A)))
                .isEqualTo(new Baseline.Outcome(risen.findings(), List.of(), List.of()));
        assertThat(baseline.pruned(risen, whole(A)).match(risen, whole(A)).fresh())
                .hasSize(1);
        assertThat(baseline.updated(risen, whole(A)).match(risen, whole(A)).fresh())
                .isEmpty();
    }

    @Test
    void aMilderTwinDoesNotTakeTheEntryOfAnError() {
        Finding note = graded(Severity.NOTE);

        assertThat(accepting(graded(Severity.ERROR))
                        .match(found(note, graded(Severity.ERROR)), whole(A))
                        .fresh())
                .containsExactly(note);
    }

    @Test
    void aNewCallerThatMakesItsFactoryWorseIsReportedAlone() {
        Baseline baseline = Baseline.EMPTY.updated(factoryCalledAt(Severity.WARNING), whole(A, B));
        Analysis later = factoryCalledAt(Severity.WARNING, Severity.ERROR);

        assertThat(baseline.match(later, whole(A, B)))
                .isEqualTo(new Baseline.Outcome(
                        List.of(later.factoryCalls().get(1).atCall()), later.findings(), List.of()));
    }

    @Test
    void aKnownCallerThatGetsWorseIsNew() {
        Analysis later = factoryCalledAt(Severity.ERROR, Severity.ERROR);
        Baseline mild = Baseline.EMPTY.updated(factoryCalledAt(Severity.WARNING, Severity.WARNING), whole(A, B));
        Baseline mixed = Baseline.EMPTY.updated(factoryCalledAt(Severity.WARNING, Severity.ERROR), whole(A, B));

        assertThat(mild.match(later, whole(A, B)).fresh()).isEqualTo(later.findings());
        assertThat(mixed.match(later, whole(A, B)).fresh())
                .containsExactly(later.factoryCalls().get(0).atCall());
    }

    /** A factory in one file, and a caller of each severity in another. The worst comes last. */
    private Analysis factoryCalledAt(Severity... severities) {
        Finding factory = graded(severities[severities.length - 1]);
        List<FactoryCall> calls = IntStream.range(0, severities.length)
                .mapToObj(i -> new FactoryCall(
                        factory,
                        new Finding(
                                factory.rule(),
                                severities[i],
                                pool(B, i).span(),
                                "",
                                List.of(),
                                factory.suggestion(),
                                "B#m" + i,
                                "A.start()")))
                .toList();
        return new Analysis(List.of(factory), List.of(), calls, List.of(), 2);
    }

    @Test
    void aFindingOutsideJavaMatchesByItsKeyAndExactValue() {
        String yaml = "application.yml";
        Baseline baseline = accepting(finding(RuleId.UNBOUNDED_QUEUE, yaml, "pool.queue", "${orders.size}"));
        Finding other = finding(RuleId.UNBOUNDED_QUEUE, yaml, "pool.queue", "${size}");
        Finding same = finding(RuleId.UNBOUNDED_QUEUE, yaml, "pool.queue", "${orders.size}");

        assertThat(baseline.match(found(other), whole(yaml)).fresh()).containsExactly(other);
        assertThat(baseline.match(found(same), whole(yaml)).baselined()).containsExactly(same);
    }

    private Finding graded(Severity severity) {
        Finding pool = pool(A, 0);
        return new Finding(
                pool.rule(), severity, pool.span(), "", List.of(), pool.suggestion(), pool.member(), pool.code());
    }

    private static void write(Baseline baseline, Path file, Path root) throws IOException {
        Baseline.rewrite(file, root, old -> baseline);
    }

    private static void assertKept(Baseline ofOneFinding, Analysis analysis, Coverage coverage) {
        assertThat(ofOneFinding.match(analysis, coverage).stale()).isEmpty();
        assertThat(ofOneFinding.updated(analysis, coverage).size()).isOne();
        assertThat(ofOneFinding.pruned(analysis, coverage).size()).isOne();
    }

    private Baseline stored(String text) throws IOException {
        return Baseline.read(Files.writeString(file(), text), root);
    }

    private Baseline accepting(Finding... findings) {
        return Baseline.EMPTY.updated(found(findings), whole(A, B));
    }

    private Coverage whole(String... names) {
        return new Coverage(
                root,
                List.of(root),
                Arrays.stream(names).map(name -> file(name, true)).toList(),
                RULES);
    }

    private static Analysis found(Finding... findings) {
        return new Analysis(List.of(findings), List.of(), List.of(), List.of(), 2);
    }

    private Finding pool(String name, int line) {
        Span span = new Span(new SourceText(file(name, true), "\n".repeat(10)), line, line);
        return finding(RuleId.UNBOUNDED_QUEUE, span, "shop.A#start", "Executors.newFixedThreadPool(4)");
    }

    private Finding finding(RuleId rule, String name, String member, String code) {
        return finding(rule, new Span(new SourceText(file(name, true), ""), 0, 0), member, code);
    }

    private static Finding finding(RuleId rule, Span span, String member, String code) {
        return new Finding(rule, Severity.ERROR, span, "message", List.of(), Suggestion.manual("", ""), member, code);
    }

    private Path file() {
        return root.resolve(Baseline.FILE_NAME);
    }

    private SourceFile file(String name, boolean reported) {
        return new SourceFile(root.resolve(name), name, UTF_8, BuildModule.NONE, reported);
    }
}
