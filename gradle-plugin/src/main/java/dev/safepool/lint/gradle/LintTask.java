package dev.safepool.lint.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.launch.AnalysisJvm;
import dev.safepool.lint.launch.ForkedLinter;
import dev.safepool.lint.launch.Jdk17;
import dev.safepool.lint.launch.Reply;
import dev.safepool.lint.launch.Request;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Optional;
import java.util.function.BiConsumer;
import javax.inject.Inject;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.SetProperty;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.VerificationException;
import org.gradle.jvm.toolchain.JavaLanguageVersion;
import org.gradle.jvm.toolchain.JavaToolchainService;
import org.gradle.language.base.plugins.LifecycleBasePlugin;
import org.gradle.work.DisableCachingByDefault;
import org.jspecify.annotations.Nullable;

/** What all tasks share: having the linter carry out a request. */
@DisableCachingByDefault(because = "Reports name the commit and the checkout")
public abstract class LintTask extends DefaultTask {
    /** In JSON, which is the same whenever the build is. */
    @Input
    protected abstract Property<String> getRequest();

    /** The options that were switched on after the task's name. */
    @Input
    protected abstract SetProperty<String> getSwitches();

    @Internal
    protected abstract Property<Boolean> getSkip();

    /** Absent where Gradle's own JDK will do. */
    @Internal
    protected abstract DirectoryProperty getJavaHome();

    @Internal
    protected abstract DirectoryProperty getCache();

    @Inject
    @SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
    protected abstract JavaToolchainService getToolchains();

    final void serve(String command, LoadedBuild build) {
        Project project = getProject();
        setGroup(LifecycleBasePlugin.VERIFICATION_GROUP);
        dependsOn(project.provider(() -> {
            build.configureAllProjects();
            return Collections.emptyList();
        }));
        getRequest().set(project.provider(() -> build.request(command).toJson()));
        getRequest().finalizeValueOnRead();
        getSkip().set(project.provider(build::isSkipped));
        getJavaHome()
                .fileProvider(project.provider(
                        () -> build.isSkipped() ? null : build.javaHome().orElseGet(this::toolchainIfNeeded)));
        getCache().set(build.cache());
        onlyIf(
                "not every project skips it",
                task -> !((LintTask) task).getSkip().get());
    }

    private @Nullable File toolchainIfNeeded() {
        return Jdk17.running().isPresent()
                ? null
                : getToolchains()
                        .launcherFor(spec -> spec.getLanguageVersion().set(JavaLanguageVersion.of(Jdk17.RELEASE)))
                        .get()
                        .getMetadata()
                        .getInstallationPath()
                        .getAsFile();
    }

    final void setSwitch(String key, boolean on) {
        if (on) {
            getSwitches().add(key);
        }
    }

    final Request request() {
        Request request = Request.fromJson(getRequest().get());
        getSwitches().get().forEach(key -> request.typed.put(key, "true"));
        return request;
    }

    /** Logs the linter's words, hands on its other replies, and fails the task if it says so. */
    final void send(Request request, BiConsumer<Reply, String> others) {
        Optional<String> failure;
        try {
            failure = new ForkedLinter(jvm())
                    .send(request, (kind, content) -> log(kind, new String(content, UTF_8), others));
        } catch (IOException broken) {
            throw new GradleException("The analysis could not run: " + broken.getMessage());
        }
        if (failure.isPresent()) {
            throw new VerificationException(failure.get());
        }
    }

    private AnalysisJvm jvm() throws IOException {
        Path cache = getCache().get().getAsFile().toPath();
        Jdk17 jdk = getJavaHome().isPresent()
                ? Jdk17.at(getJavaHome().get().getAsFile().toPath())
                : Jdk17.running().orElseThrow(() -> new IOException("it needs a JDK from 17 on"));
        return new AnalysisJvm(jdk, Collections.singletonList(PackedJar.LINTER.unpackInto(cache)), cache);
    }

    private void log(Reply kind, String text, BiConsumer<Reply, String> others) {
        if (kind == Reply.OUTPUT) {
            getLogger().quiet("{}", text.replaceFirst("\n\\z", ""));
        } else if (kind == Reply.INFO) {
            getLogger().lifecycle("{}", text);
        } else if (kind == Reply.WARNING) {
            getLogger().warn("{}", text);
        } else {
            others.accept(kind, text);
        }
    }
}
