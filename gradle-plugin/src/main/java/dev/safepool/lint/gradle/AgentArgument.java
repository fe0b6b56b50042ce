package dev.safepool.lint.gradle;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import org.gradle.api.file.Directory;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.testing.Test;
import org.gradle.process.CommandLineArgumentProvider;

/** Has a test task's JVMs run under the agent, if the build asks for that. */
final class AgentArgument implements CommandLineArgumentProvider {
    private final Provider<Boolean> attached;
    private final File cache;
    private final Provider<Directory> recordings;

    AgentArgument(Provider<Boolean> attached, File cache, Provider<Directory> recordings) {
        this.attached = attached;
        this.cache = cache;
        this.recordings = recordings;
    }

    /** A test that Gradle skipped, or took from its cache, would leave no recording. */
    void addTo(Test test) {
        Provider<Boolean> recorded = attached;
        test.getJvmArgumentProviders().add(this);
        test.getOutputs().upToDateWhen(task -> !recorded.get());
    }

    @Override
    public Iterable<String> asArguments() {
        if (!attached.get()) {
            return Collections.emptyList();
        }
        try {
            Path agent = PackedJar.AGENT.unpackInto(cache.toPath());
            return Collections.singletonList(
                    "-javaagent:" + agent + "=output=" + recordings.get().getAsFile());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
