package dev.safepool.springruns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The service in a JVM of its own, on loopback and with a 64 MB heap. */
final class RunningService implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+)");
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process process;
    private final Path log;
    private String address = "";

    RunningService(String classPath, Path log, List<String> jvmOptions) throws IOException {
        this.log = log;
        ProcessBuilder service = new ProcessBuilder(
                        Sample.JAVA,
                        "-Xmx64m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.rmi.server.hostname=127.0.0.1",
                        "-cp",
                        classPath,
                        "com.example.receipts.ReceiptService",
                        "--server.port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        service.command().addAll(1, jvmOptions);
        process = service.start();
    }

    String log() throws IOException {
        return Files.readString(log, StandardCharsets.ISO_8859_1);
    }

    void awaitStart() throws IOException {
        await().atMost(PATIENCE).until(() -> log().contains("Started ReceiptService") || !process.isAlive());
        assertThat(log()).containsPattern(PORT);
        address = "http://127.0.0.1:"
                + PORT.matcher(log()).results().findFirst().orElseThrow().group(1);
    }

    /** Sends receipts of 256 KB, unless the service dies first. Returns the numbers of those that it accepted. */
    List<Integer> load(int receipts) throws InterruptedException {
        return load(receipts, new byte[256 * 1024]);
    }

    List<Integer> load(int receipts, byte[] document) throws InterruptedException {
        List<Integer> accepted = new ArrayList<>();
        for (int id = 0; id < receipts; id++) {
            HttpRequest request = request("/receipts/" + id)
                    .header("Content-Type", "application/octet-stream")
                    .PUT(HttpRequest.BodyPublishers.ofByteArray(document))
                    .build();
            try {
                if (http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 202) {
                    accepted.add(id);
                }
            } catch (IOException died) {
                break;
            }
        }
        return accepted;
    }

    String get(String path) throws IOException, InterruptedException {
        return http.send(request(path).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    String post(String path, String json) throws IOException, InterruptedException {
        HttpRequest request = request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(json))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(address + path)).timeout(PATIENCE);
    }

    @SuppressWarnings("BanJNDI") // The address is that of the JVM that this test has started.
    Object poolAttribute(String pool, String attribute) throws Exception {
        VirtualMachine machine = VirtualMachine.attach(Long.toString(process.pid()));
        try (JMXConnector jmx = JMXConnectorFactory.connect(new JMXServiceURL(machine.startLocalManagementAgent()))) {
            return jmx.getMBeanServerConnection()
                    .getAttribute(new ObjectName("dev.safepool:type=Pool,name=" + pool), attribute);
        } finally {
            machine.detach();
        }
    }

    void sendSigterm() {
        process.destroy();
    }

    int exitCodeWithin(Duration time) throws InterruptedException {
        assertThat(process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS))
                .as("has exited")
                .isTrue();
        return process.exitValue();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
