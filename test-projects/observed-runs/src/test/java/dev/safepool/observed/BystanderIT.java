package dev.safepool.observed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The application cannot tell. */
class BystanderIT {
    @TempDir
    Path folder;

    private Programs programs;

    @BeforeEach
    void compile() throws IOException {
        programs = new Programs(folder);
        programs.compile(Path.of("bystander"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hostile", "collected", "undeployed"})
    void underAnyNameItSaysNothingAndKeepsNothing(String job) throws Exception {
        Path renamed = Files.copy(Programs.AGENT, folder.resolve("some agent-1.2.jar"));

        assertThat(agentLines(programs.java("-javaagent:" + renamed, "Bystander", job)))
                .isEmpty();
        assertThat(programs.places())
                .hasSizeGreaterThan(1)
                .anyMatch(place -> place.get("completed").getAsInt() == 1);
    }

    @ParameterizedTest
    @CsvSource({"every=soon,'soon'", "outptu=x,'outptu=x'", "output=classes/Bystander.class/x,cannot write"})
    void aBadOptionOrFolderCostsOneLine(String option, String cause) throws Exception {
        assertThat(agentLines(programs.java(Programs.WITH_AGENT + "=" + option, "Bystander", "idle")))
                .singleElement()
                .asString()
                .contains(cause);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFullDiskCostsOneLineAndLeavesNoFile() throws Exception {
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 0; exec \"$@\"", "sh"));
        command.addAll(programs.java("-XX:-UsePerfData", Programs.WITH_AGENT, "Bystander", "idle"));

        assertThat(agentLines(command)).singleElement().asString().contains("cannot write");
        assertThat(folder.resolve("observed")).isEmptyDirectory();
    }

    @Test
    void aFullHeapCostsAtMostOneLine() throws Exception {
        assertThat(agentLines(programs.java(
                        "-Xmx16m", "-XX:+UseSerialGC", Programs.WITH_AGENT + "=every=300ms", "Bystander", "fullHeap")))
                .hasSizeLessThanOrEqualTo(1);
    }

    @Test
    void afterAKillTheLastRecordingIsWhole() throws Exception {
        Process process = programs.start(programs.java(Programs.WITH_AGENT + "=every=1ms", "Bystander", "forever"));
        try {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> !programs.recordings().isEmpty()
                            && programs.places().toString().contains("Bystander.churn"));
        } finally {
            process.destroyForcibly().waitFor();
        }

        assertThat(programs.places())
                .anyMatch(place -> place.get("frames").toString().contains("Bystander.churn"));
    }

    @Test
    void itSeesForkJoinPools() throws Exception {
        assertThat(agentLines(programs.java(Programs.WITH_AGENT, "Bystander", "forkJoin")))
                .isEmpty();
        assertThat(programs.places())
                .extracting(place -> place.get("kind").getAsString() + " " + place.get("peakQueue"))
                .contains("fork-join 77");
    }

    @Test
    @Tag("slow")
    void aMillionPoolsFitASmallHeap() throws Exception {
        assertThat(agentLines(programs.java("-Xmx32m", Programs.WITH_AGENT, "Bystander", "million")))
                .isEmpty();
        assertThat(programs.places())
                .extracting(place -> place.get("pools").getAsInt())
                .contains(1_000_000)
                .hasSizeLessThan(4);
    }

    @ParameterizedTest
    @Tag("slow")
    @CsvSource({
        "opentelemetry,true",
        "opentelemetry,false",
        "transmittable,true",
        "transmittable,false",
        "org.jacoco,true",
        "org.jacoco,false"
    })
    void itWorksBesideAnotherAgent(String name, boolean oursIsFirst) throws Exception {
        String other;
        try (Stream<Path> jars = Files.list(Path.of("target/agents").toAbsolutePath())) {
            other = "-javaagent:"
                    + jars.filter(jar -> jar.getFileName().toString().startsWith(name))
                            .findFirst()
                            .orElseThrow();
        }
        boolean transmits = name.equals("transmittable");

        // With exporters and cloud detectors off, OpenTelemetry's agent opens no connection.
        Programs.Ended run = programs.run(programs.java(
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-Dotel.resource.providers.aws.enabled=false",
                "-Dotel.resource.providers.azure.enabled=false",
                "-Dotel.resource.providers.gcp.enabled=false",
                oursIsFirst ? Programs.WITH_AGENT : other,
                oursIsFirst ? other : Programs.WITH_AGENT,
                "Bystander",
                transmits ? "transmitted" : "idle"));

        assertThat(run.output())
                .contains(transmits ? "carried" : "", "answer 42")
                .doesNotContain("threadpool-lint-agent is off", "Exception");
        assertThat(programs.places())
                .anyMatch(place -> place.get("frames").toString().contains("Bystander.main")
                        && place.get("completed").getAsInt() == 1);
    }

    /** All that was printed beside the program's own line, and a warning that Java 8 gives under an emulator. */
    private List<String> agentLines(List<String> command) throws Exception {
        Programs.Ended run = programs.run(command);
        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(run.output().lines()).contains("answer 42");
        return run.output()
                .lines()
                .filter(line -> !line.equals("answer 42") && !line.contains("primordial thread stack"))
                .toList();
    }
}
