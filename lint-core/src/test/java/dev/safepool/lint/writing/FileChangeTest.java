package dev.safepool.lint.writing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.options.CommandFixtures;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FileChangeTest {
    private static final Charset GBK = Charset.forName("GBK");

    @TempDir
    Path folder;

    record Saved(String name, String text, String savedAs, String declared) {
        byte[] bytes(String word) {
            return text.replace("old", word).getBytes(Charset.forName(savedAs));
        }
    }

    static Stream<Saved> savedFiles() {
        return Stream.of(
                new Saved("A.java", "a\nold\nb\n", "UTF-8", "UTF-8"),
                new Saved("A.java", "a\r\nold\r\nb\r\n", "UTF-8", "UTF-8"),
                new Saved("A.java", "a\rold\rb\n\r\n", "UTF-8", "UTF-8"),
                new Saved("A.java", "\uFEFFold 😀 old\n", "UTF-8", "UTF-8"),
                new Saved("A.java", "a\nold", "UTF-8", "UTF-8"),
                new Saved("A.java", "old\nno final newline", "UTF-8", "UTF-8"),
                new Saved("A.java", "old\n" + "-- a/x\n".repeat(20) + "old\n", "UTF-8", "UTF-8"),
                new Saved("订单 服务/A b.java", "// 线程池\r\nold // 订单\r\n", "GBK", "GBK"),
                new Saved("quote\"tab\t/A.java", "old\n", "UTF-8", "UTF-8"),
                new Saved("A.java", "\uFEFF池\nold\nb\n", "UTF-16LE", "UTF-16"),
                new Saved("A.java", "\uFEFF池\nold\nb\n", "UTF-16BE", "UTF-16"));
    }

    private static FileChange replacingOld(Path file, Charset encoding, String replacement) {
        return FileChange.none(file, encoding)
                .then(text -> Pattern.compile("old")
                        .matcher(text)
                        .results()
                        .map(found -> new Edit(found.start(), found.end(), replacement))
                        .toList());
    }

    private Path save(Saved saved) throws IOException {
        return Files.write(CommandFixtures.write(folder, saved.name(), ""), saved.bytes("old"));
    }

    private void gitApply(FileChange change) throws Exception {
        Codebase codebase = Codebase.ofBuild(folder, List.of(), List.of(), List.of(), true);
        Path patch = Files.write(folder.resolve("fix.patch"), Patch.of(change, codebase));
        Process git = new ProcessBuilder("git", "-c", "core.autocrlf=false", "apply", patch.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(git.waitFor(30, TimeUnit.SECONDS)).isTrue();
        assertThat(git.exitValue())
                .as(new String(git.getInputStream().readAllBytes(), UTF_8))
                .isZero();
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void keepsEveryOtherByte(Saved saved) throws IOException {
        Path file = save(saved);

        replacingOld(file, Charset.forName(saved.declared()), "新的").write();

        assertThat(file).hasBinaryContent(saved.bytes("新的"));
        assertThat(file.getParent().toFile().list()).hasSize(1);
    }

    @ParameterizedTest
    @MethodSource("savedFiles")
    void makesAPatchThatGitApplies(Saved saved) throws Exception {
        Path file = save(saved);

        gitApply(replacingOld(file, Charset.forName(saved.declared()), "新的"));

        assertThat(file).hasBinaryContent(saved.bytes("新的"));
    }

    @Test
    void keepsBytesThatWouldNotBeEncodedBack() throws IOException {
        Charset windows = Charset.forName("windows-31j");
        byte[] secondSpelling = HexFormat.of().parseHex("8790");
        assertThat(new String(secondSpelling, windows).getBytes(windows)).isNotEqualTo(secondSpelling);
        Path file = Files.write(folder.resolve("A.java"), HexFormat.of().parseHex("8790" + "6f6c64" + "8790"));

        replacingOld(file, windows, "n").write();

        assertThat(file).hasBinaryContent(HexFormat.of().parseHex("8790" + "6e" + "8790"));
    }

    @Test
    void keepsLinksAndPermissions() throws Exception {
        Path real = CommandFixtures.write(folder, "real/A.java", "old\n");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwxrw-r--"));
        Path link = Files.createSymbolicLink(folder.resolve("A.java"), Path.of("real/A.java"));

        replacingOld(link, UTF_8, "older").write();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rwxrw-r--");
        gitApply(replacingOld(link, UTF_8, "new"));

        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("newer\n");
    }

    @Test
    void refusesAFileInAnotherEncoding() throws IOException {
        Path file = Files.write(folder.resolve("A.java"), "old\r\n// 线程池\r\n".getBytes(GBK));

        assertThatThrownBy(() -> replacingOld(file, UTF_8, "new")).hasMessageStartingWith("line 2 is not valid UTF-8");
    }

    @Test
    void refusesTextThatTheEncodingCannotHold() throws IOException {
        Path file = CommandFixtures.write(folder, "A.java", "old");

        assertThatThrownBy(() -> replacingOld(file, GBK, "😀")).hasMessage("the fix cannot be written in GBK");
    }

    @Test
    void refusesAFileThatChangedMeanwhile() throws IOException {
        Path file = CommandFixtures.write(folder, "A.java", "old");
        FileChange change = replacingOld(file, UTF_8, "new");
        Files.writeString(file, "odd");

        assertThatThrownBy(change::write).hasMessageContaining("changed after it was read");
        assertThat(file).hasContent("odd");
        assertThat(folder.toFile().list()).containsExactly("A.java");
    }
}
