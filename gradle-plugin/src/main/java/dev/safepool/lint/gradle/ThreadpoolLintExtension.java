package dev.safepool.lint.gradle;

import dev.safepool.lint.launch.Settings;
import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.gradle.api.Project;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;

/**
 * The block {@code threadpoolLint}. Each project has one, and a subproject's starts from the root's. Every other option
 * is a key in {@code threadpool-lint.yml}, or a property such as {@code -Pthreadpool-lint.since}.
 */
public abstract class ThreadpoolLintExtension {
    static final String NAME = "threadpoolLint";

    /** Leaves this project out. Its code still helps to resolve values in the others. */
    public abstract Property<Boolean> getSkip();

    /** Globs for this project's files and folders to leave out. */
    public abstract ListProperty<String> getExcludes();

    /** Also reads this project's test sources. */
    public abstract Property<Boolean> getIncludeTests();

    /** Runs this project's tests under the agent, which records into the root's build/threadpool-lint/observed. */
    public abstract Property<Boolean> getAttachAgent();

    /** Which rules run: recommended, alibaba or all. This and the rest count only in the root project. */
    public abstract Property<String> getPreset();

    /** The level of each rule that is named: error, warning, note or off. */
    public abstract MapProperty<String, String> getRules();

    /** What fails the build: error, warning, observed or never. */
    public abstract Property<String> getFailOn();

    /** The file of accepted findings. Except for the fix, it is threadpool-lint-baseline.json by default. */
    public abstract RegularFileProperty getBaseline();

    /** The agent's recordings, as files or folders. They confirm findings, and size fixes. */
    public abstract ConfigurableFileCollection getObserved();

    /** A JDK from 17 on to run the analysis. By default Gradle's own, or if that is older, a toolchain for 17. */
    public abstract DirectoryProperty getJavaHome();

    static ThreadpoolLintExtension addTo(Project project) {
        return project.getExtensions().create(NAME, ThreadpoolLintExtension.class);
    }

    static ThreadpoolLintExtension of(Project project) {
        return project.getExtensions().getByType(ThreadpoolLintExtension.class);
    }

    void follow(ThreadpoolLintExtension root) {
        getSkip().convention(root.getSkip());
        getExcludes().addAll(root.getExcludes());
        getIncludeTests().convention(root.getIncludeTests());
        getAttachAgent().convention(root.getAttachAgent());
    }

    /** What is set, by the keys of the linter's options. */
    Map<String, List<String>> toParameters() {
        Map<String, List<String>> parameters = new LinkedHashMap<>();
        parameters.put(Settings.SKIP, textOf(getSkip()));
        parameters.put("exclude", new ArrayList<>(getExcludes().get()));
        parameters.put("includeTests", textOf(getIncludeTests()));
        parameters.put("preset", textOf(getPreset()));
        parameters.put("rule", textsOf(getRules().get().entrySet(), rule -> rule.getKey() + "=" + rule.getValue()));
        parameters.put("failOn", textOf(getFailOn()));
        parameters.put("baseline", textOf(getBaseline().getAsFile()));
        parameters.put("observed", textsOf(getObserved().getFiles(), File::getPath));
        return parameters;
    }

    private static List<String> textOf(Provider<?> setting) {
        return setting.isPresent() ? Collections.singletonList(setting.get().toString()) : Collections.emptyList();
    }

    private static <T> List<String> textsOf(Collection<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.toList());
    }
}
