package dev.safepool.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PrepareAgentIT {
    static final String BACKLOG_TEST = """
            import java.util.concurrent.*;
            class OrdersTest {
                @org.junit.jupiter.api.Test
                void backsUp() {
                    Orders orders = new Orders(Thread::new);
                    CompletableFuture<Void> gate = new CompletableFuture<>();
                    for (int i = 0; i < Integer.getInteger("tasks"); i++) {
                        orders.start(gate::join);
                    }
                    gate.complete(null);
                    orders.stop();
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theTestsRecordTheirPoolsAndKeepTheirArgLine() throws Exception {
        Workspace build = new Workspace(folder.resolve("a shop"));
        String plugins = Workspace.lint(
                        "<executions><execution><goals><goal>prepare-agent</goal><goal>check</goal></goals></execution></executions>"
                                + "<configuration><observed>target/threadpool-lint/observed</observed><failOn>observed</failOn></configuration>")
                .replace(
                        "<plugins>",
                        "<plugins>" + plugin("compiler", "3.16.0") + plugin("surefire", "3.6.1")
                                + plugin("resources", "3.5.0"));
        build.write("pom.xml", Workspace.pom("shop", """
                <properties>
                  <argLine>-Dtasks=1200</argLine>
                  <maven.compiler.source>8</maven.compiler.source>
                  <maven.compiler.target>8</maven.compiler.target>
                </properties>
                <dependencies><dependency>
                  <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.14.1</version><scope>test</scope>
                </dependency></dependencies>
                """ + plugins));
        build.write("src/main/java/Orders.java", "import java.util.concurrent.*;\n" + Workspace.unbounded("Orders"));
        build.write("src/test/java/OrdersTest.java", BACKLOG_TEST);

        Outcome outcome = build.mvn("test", "threadpool-lint:check").assertFailed();

        assertThat(outcome.output())
                .contains(
                        "Tests run: 1, Failures: 0, Errors: 0", "confirmed by a recording: up to 1,196 tasks waiting");
    }

    private static String plugin(String name, String version) {
        return "<plugin><artifactId>maven-" + name + "-plugin</artifactId><version>" + version + "</version></plugin>";
    }
}
