package dev.safepool;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Context survives under the real agents that instrument {@code ThreadPoolExecutor}. */
class AgentIT {
    private static final String[] EXPECTED = {
        "pool [true, true, true, true, true]",
        "decorated [true, true, true, true, true]",
        "scheduler [true, true, true, true, true]",
        "delayed true",
        "removed true, order [1 true, 2 true, 3 true]",
        "seen held failure",
        "dropped future cancelled true"
    };

    @TempDir
    Path scratch;

    @Test
    @Tag("slow") // Under an emulator. Only the Java 8 profile heeds it here.
    void openTelemetry() throws Exception {
        // With exporters and cloud detectors off, the agent opens no connection.
        Path settings = Files.writeString(scratch.resolve("otel.properties"), """
                otel.traces.exporter=none
                otel.metrics.exporter=none
                otel.logs.exporter=none
                otel.resource.providers.aws.enabled=false
                otel.resource.providers.azure.enabled=false
                otel.resource.providers.gcp.enabled=false
                """);
        assertThat(probe("opentelemetry", "-Dotel.javaagent.configuration-file=" + settings, "otel"))
                .contains(EXPECTED);
    }

    @Test
    void transmittableThreadLocal() throws Exception {
        assertThat(probe("transmittable", "-Xshare:off", "ttl")).contains(EXPECTED);
    }

    private String probe(String agentPrefix, String option, String mode) throws Exception {
        try (Stream<Path> agents = Files.list(Path.of("target", "agents"))) {
            Path agent = agents.filter(jar -> jar.getFileName().toString().startsWith(agentPrefix))
                    .findFirst()
                    .orElseThrow();
            String classPath = System.getProperty("java.class.path");
            return Jvm.run(scratch, "-javaagent:" + agent, option, "-cp", classPath, AgentProbe.class.getName(), mode);
        }
    }
}
