package dev.safepool.lint.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.launch.CompiledSources;
import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Reply;
import dev.safepool.lint.launch.Request;
import dev.safepool.lint.launch.Requirement;
import dev.safepool.lint.launch.Requirement.Use;
import dev.safepool.lint.options.CommandFixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A build that no file on disk describes, as any tool might send it. */
class PluginMainTest {
    private static final String APP = """
            import java.util.concurrent.*;
            public class App {
                public static final ExecutorService POOL = new ThreadPoolExecutor(
                        1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(common.Sizes.QUEUE), Thread::new);
            }
            """;

    @TempDir
    Path folder;

    private final Request request = new Request();
    private final Map<Reply, String> replies = new EnumMap<>(Reply.class);
    private ModuleDescription app;
    private ModuleDescription middle;

    @BeforeEach
    void describe() throws IOException {
        request.command = "check";
        request.build.root = folder.toString();
        request.build.top = folder.toString();
        request.build.reportFolder = folder.resolve("reports").toString();
        Stream.of("check", "fix", "baseline")
                .forEach(name -> request.spelling.commands.put(name, List.of("tool", name)));
        request.spelling.property = "-P";
        app = module("app", "App.java", APP);
        middle = module("middle", "Middle.java", "class Middle {}");
        module(
                "open",
                "common/Sizes.java",
                "package common; public class Sizes { public static final int QUEUE = Integer.MAX_VALUE; }");
        module(
                "tight",
                "common/Sizes.java",
                "package common; public class Sizes { public static final int QUEUE = 9; }");
        app.requirements.add(Requirement.of("", "middle", "", Set.of(Use.COMPILE)));
        middle.requirements.add(Requirement.of("", "open", "", Set.of(Use.COMPILE, Use.USERS_COMPILE)));
    }

    private ModuleDescription module(String name, String file, String code) throws IOException {
        CommandFixtures.write(folder, name + "/code/" + file, code);
        ModuleDescription module = new ModuleDescription();
        module.name = name;
        module.artifact = name;
        module.folder = folder.resolve(name).toString();
        module.buildFile = folder.resolve(name + "/" + name + ".gradle").toString();
        module.outputFolder = folder.resolve(name + "/out").toString();
        CompiledSources sources = new CompiledSources();
        sources.configuration = "serverImplementation";
        sources.roots.add(folder.resolve(name + "/code").toString());
        module.sources.add(sources);
        request.build.modules.add(module);
        return module;
    }

    private void run() {
        replies.clear();
        new PluginMain(
                        Request.fromJson(request.toJson()),
                        (kind, content) ->
                                replies.merge(kind, new String(content, UTF_8), (one, next) -> one + "\n" + next))
                .run();
        assertThat(replies).containsKey(Reply.DONE);
    }

    @Test
    void aModuleSeesWhatItsRequirementsHandOn() {
        run();
        assertThat(replies.get(Reply.OUTPUT)).contains("app/code/App.java:3", "tool fix -Pthreadpool-lint.unsafe");
        assertThat(replies.get(Reply.FAILURE)).startsWith("Failed: 1 error");
        assertThat(folder.resolve("reports").toFile().list()).containsOnly("report.sarif", "report.html", "report.md");

        middle.requirements.get(0).uses.remove(Use.USERS_COMPILE);
        run();
        assertThat(replies).doesNotContainKey(Reply.FAILURE);
    }

    @Test
    void aFixNamesTheScriptAndItsLineUnlessTheBuildHasIt() {
        request.command = "fix";
        request.typed.putAll(Map.of("unsafe", "true", "diff", "true"));
        run();
        assertThat(replies.get(Reply.INFO)).contains("app/app.gradle: serverImplementation(\"dev.safepool:safe-pool:");

        app.requirements.add(Requirement.of("dev.safepool", "safe-pool", "", Set.of(Use.COMPILE)));
        run();
        assertThat(replies.get(Reply.INFO)).contains("Would fix").doesNotContain("app.gradle");
    }

    @Test
    void namesTheFilesThatOnlyItsConfigurationKnows() throws IOException {
        CommandFixtures.write(folder, "threadpool-lint.yml", "baseline: quality/accepted.json");
        run();

        assertThat(replies.get(Reply.ALSO_READ).lines().map(Path::of))
                .contains(folder.resolve("threadpool-lint.yml"), folder.resolve("quality/accepted.json"));
    }

    @Test
    void theCommandLineOverrulesParametersAndTheyOverruleProperties() {
        app.properties.put("failOn", List.of("error"));
        app.parameters.put("failOn", List.of("never"));
        run();
        assertThat(replies).doesNotContainKey(Reply.FAILURE);

        request.typed.put("failOn", "warning");
        run();
        assertThat(replies.get(Reply.FAILURE)).startsWith("Failed");
    }

    @Test
    void anInternalErrorKeepsItsStack() {
        request.build.lead = 9;
        run();

        assertThat(replies.get(Reply.FAILURE))
                .startsWith("internal error, please report it: java.lang.IndexOutOfBoundsException")
                .contains(
                        "at dev.safepool.lint.plugin.DescribedBuild.<init>",
                        "at dev.safepool.lint.plugin.PluginMain.run");
    }
}
