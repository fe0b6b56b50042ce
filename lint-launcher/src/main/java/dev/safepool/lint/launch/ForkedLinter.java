package dev.safepool.lint.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Base64;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;

/** Has the linter carry out a plugin's request. The request is its input, and each reply is a line of its output. */
public final class ForkedLinter {
    private static final String ENTRY_POINT = "dev.safepool.lint.plugin.PluginMain";
    private static final long LEAST_HEAP_MB = 512;

    /** Above this, pointers are not compressed, and the JDK's archive of classes no longer fits. */
    private static final long MOST_HEAP_MB = 30 << 10;

    private final AnalysisJvm jvm;

    public ForkedLinter(AnalysisJvm jvm) {
        this.jvm = jvm;
    }

    /**
     * Returns why the build must fail, if it must. The other replies are passed on as they come.
     *
     * @throws IOException if the linter did not start, or did not come to an end
     */
    public Optional<String> send(Request request, BiConsumer<Reply, byte[]> replies) throws IOException {
        // The tool's own heap, so that one setting governs both.
        long heap = Math.min(Math.max(Runtime.getRuntime().maxMemory() >> 20, LEAST_HEAP_MB), MOST_HEAP_MB);
        ProcessBuilder child = new ProcessBuilder(
                        "-Xmx" + heap + "m", "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"), ENTRY_POINT)
                .redirectErrorStream(true);
        try (AnalysisJvm.Run run = jvm.start(child, request.command.equals("check"))) {
            try (OutputStream input = run.process().getOutputStream()) {
                input.write(request.toJson().getBytes(UTF_8));
            } catch (IOException ended) {
                // Its output says why.
            }
            Map<Reply, byte[]> last = relay(run.process(), replies);
            int code = run.await();
            if (!last.containsKey(Reply.DONE)) {
                throw new IOException("its JVM ended with code " + code);
            } else if (code == 0 && last.containsKey(Reply.OUTPUT)) {
                run.keepArchive();
            }
            return Optional.ofNullable(last.get(Reply.FAILURE)).map(cause -> new String(cause, UTF_8));
        }
    }

    /** Returns the last reply of each kind. What the JVM itself says becomes a warning. */
    private static Map<Reply, byte[]> relay(Process process, BiConsumer<Reply, byte[]> replies) throws IOException {
        Map<Reply, byte[]> last = new EnumMap<>(Reply.class);
        try (BufferedReader lines =
                new BufferedReader(new InputStreamReader(process.getInputStream(), Charset.defaultCharset()))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Matcher reply = Reply.LINE.matcher(line);
                Reply kind = reply.matches() ? Reply.valueOf(reply.group(1)) : Reply.WARNING;
                byte[] content = reply.matches() ? Base64.getDecoder().decode(reply.group(2)) : line.getBytes(UTF_8);
                last.put(kind, content);
                if (kind != Reply.DONE && kind != Reply.FAILURE) {
                    replies.accept(kind, content);
                }
            }
        }
        return last;
    }
}
