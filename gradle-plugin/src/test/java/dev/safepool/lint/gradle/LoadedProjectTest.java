package dev.safepool.lint.gradle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.safepool.lint.launch.ModuleDescription;
import dev.safepool.lint.launch.Requirement.Use;
import java.io.File;
import java.util.Set;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.testfixtures.ProjectBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tasks themselves run in test-projects/builds, under the profile {@code gradle}. */
class LoadedProjectTest {
    @Test
    void describesEachProjectAndHasItsCheckRunTheTask(@TempDir File folder) {
        Project root = ProjectBuilder.builder()
                .withProjectDir(folder)
                .withGradleUserHomeDir(new File(folder, "home"))
                .build();
        Project lib = ProjectBuilder.builder().withParent(root).withName("lib").build();
        Project app = ProjectBuilder.builder().withParent(root).withName("app").build();
        lib.getPluginManager().apply("java-library");
        app.getPluginManager().apply("java-library");
        app.getPluginManager().apply("dev.safepool.threadpool-lint");
        app.getDependencies().add("api", lib);
        app.getDependencies().add("runtimeOnly", "shop:driver:2");
        app.getDependencies().add("compileOnly", app.getDependencies().platform("shop:bom:3"));
        app.getExtensions().getByType(SourceSetContainer.class).create("integrationTest");
        ThreadpoolLintExtension.of(root).getExcludes().add("old/**");
        ThreadpoolLintExtension.of(app).getExcludes().add("*Stub.java");

        ModuleDescription described = new LoadedProject(app).describe();

        assertThat(described.name).isEqualTo("app");
        assertThat(described.requirements)
                .extracting(each -> each.artifact, each -> each.uses)
                .containsExactlyInAnyOrder(
                        tuple(":lib", Set.of(Use.COMPILE, Use.RUN, Use.TEST, Use.USERS_COMPILE, Use.USERS_RUN)),
                        tuple("driver", Set.of(Use.RUN, Use.USERS_RUN)),
                        tuple("bom", Set.of(Use.VERSIONS)));
        assertThat(described.sources)
                .extracting(each -> each.configuration, each -> each.test)
                .containsExactlyInAnyOrder(
                        tuple("implementation", false),
                        tuple("testImplementation", true),
                        tuple("integrationTestImplementation", true));
        assertThat(described.parameters.get("exclude")).containsExactly("old/**", "*Stub.java");
        Task check = lib.getTasks().getByName("check");
        assertThat(check.getTaskDependencies().getDependencies(check))
                .map(Task::getPath)
                .contains(":threadpoolLint");
    }
}
