package dev.safepool.observed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real server from its released jars, in a network namespace that has only loopback. */
@Tag("rocketmq")
class RocketMqIT {
    @TempDir
    Path folder;

    @Test
    void theSlowConsumersPoolComesFirstAndNoOtherIsConfirmed() throws Exception {
        Programs programs = new Programs(folder);
        programs.compile(Path.of("broker"));
        Programs.Ended run = programs.run(List.of(
                "unshare",
                "-rn",
                "sh",
                "-c",
                "ip link set lo up && exec \"$@\"",
                "sh",
                Programs.JAVA,
                Programs.WITH_AGENT,
                "-Duser.home=" + folder,
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "-cp",
                "classes" + File.pathSeparator + System.getProperty("java.class.path"),
                "SlowConsumer"));
        assertThat(run.exitCode()).as(run.output()).isZero();
        Path sources = Path.of("target/rocketmq-sources");
        try (Stream<Path> files = Files.walk(sources)) {
            for (Path file : files.toList()) {
                Files.copy(
                        file,
                        folder.resolve("src").resolve(sources.relativize(file).toString()));
            }
        }

        List<String> verdicts =
                programs.results("src").stream().map(Programs::verdict).toList();

        System.out.println(programs.lint("check", "src", "--observed", "observed")
                .output()
                .lines()
                .filter(line -> line.contains("confirmed by"))
                .collect(Collectors.joining("\n")));
        assertThat(verdicts.get(0)).matches("ConsumeMessageConcurrentlyService.java:\\d+ confirmed UnboundedQueue");
        assertThat(verdicts.stream().filter(verdict -> verdict.contains(" confirmed ")))
                .allMatch(verdict -> verdict.startsWith(verdicts.get(0).split(" ", -1)[0]));
        assertThat(verdicts).filteredOn(verdict -> verdict.contains(" calm ")).hasSizeGreaterThan(20);
    }
}
