package dev.safepool.lint.maven;

import dev.safepool.lint.launch.Settings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.jspecify.annotations.Nullable;

/** The {@code <configuration>} that holds for one module, with its expressions evaluated as in that module. */
final class ModuleConfiguration {
    private final MavenSession session;
    private final PluginParameterExpressionEvaluator evaluator;
    private final Optional<Plugin> own;
    private final List<Xpp3Dom> parameters;

    /** A module that does not declare the plugin, or inherit it, takes the configuration of {@code lead}. */
    ModuleConfiguration(MavenSession session, MojoExecution execution, MavenProject module, MavenProject lead) {
        this.session = session.clone();
        this.session.setCurrentProject(module);
        this.evaluator = new PluginParameterExpressionEvaluator(this.session, execution);
        this.own = declaration(module, execution);
        this.parameters = (own.isPresent() ? own : declaration(lead, execution))
                .map(plugin -> parametersOf(partInForce(plugin, execution)))
                .orElse(Collections.emptyList());
    }

    /** This plugin in the module's build, or else in its plugin management. */
    static Optional<Plugin> declaration(MavenProject module, MojoExecution execution) {
        String key = execution.getGroupId() + ":" + execution.getArtifactId();
        Plugin plugin = module.getPlugin(key);
        return plugin != null
                ? Optional.of(plugin)
                : Optional.ofNullable(module.getPluginManagement())
                        .map(managed -> managed.getPluginsAsMap().get(key));
    }

    /** For the few settings that the goal needs itself. The command line comes first, and properties last. */
    String value(String key) {
        String property = Settings.PREFIX + key;
        String value = session.getUserProperties().getProperty(property, "").trim();
        for (Xpp3Dom parameter : parameters) {
            if (value.isEmpty() && parameter.getName().equals(key)) {
                value = evaluate(parameter.getValue());
            }
        }
        return value.isEmpty() ? evaluate("${" + property + "}") : value;
    }

    /** The model leaves some expressions, such as those on the session, until a goal runs. An unknown one is empty. */
    String evaluate(@Nullable String text) {
        try {
            return Objects.toString(evaluator.evaluate(text), "").trim();
        } catch (ExpressionEvaluationException invalid) {
            throw new InvalidConfiguration("cannot read " + text + ": " + invalid.getMessage());
        }
    }

    /** Also names those of its other executions, so that a misspelt one is refused whichever goal runs. */
    Map<String, List<String>> parameters() {
        Map<String, List<String>> all = new LinkedHashMap<>();
        own.ifPresent(plugin -> Stream.concat(Stream.of(plugin), plugin.getExecutions().stream())
                .flatMap(configured -> parametersOf(configured).stream())
                .forEach(parameter -> all.put(parameter.getName(), new ArrayList<>())));
        parameters.forEach(parameter -> all.computeIfAbsent(parameter.getName(), name -> new ArrayList<>())
                .addAll(valuesOf(parameter)));
        return all;
    }

    Map<String, List<String>> properties() {
        Map<String, List<String>> all = new TreeMap<>();
        for (Properties source :
                Arrays.asList(session.getCurrentProject().getProperties(), session.getSystemProperties())) {
            Settings.among(source)
                    .forEach((key, value) -> all.computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(value));
        }
        return all;
    }

    private List<String> valuesOf(Xpp3Dom parameter) {
        List<String> values = new ArrayList<>();
        values.add(evaluate(parameter.getValue()));
        for (Xpp3Dom item : parameter.getChildren()) {
            if (item.getChildCount() > 0) {
                throw new InvalidConfiguration("an entry of <" + parameter.getName() + "> is text, not elements");
            }
            String text = evaluate(item.getValue());
            boolean namesRule = parameter.getName().matches("rules?")
                    && Character.isUpperCase(item.getName().charAt(0));
            values.add(namesRule && !text.isEmpty() ? item.getName() + "=" + text : text);
        }
        values.removeIf(String::isEmpty);
        return values;
    }

    /** An execution's configuration already holds the plugin's. The other goals follow the check's. */
    private static ConfigurationContainer partInForce(Plugin plugin, MojoExecution running) {
        PluginExecution same = plugin.getExecutionsAsMap().get(running.getExecutionId());
        if (same != null) {
            return same;
        }
        for (PluginExecution other : plugin.getExecutions()) {
            if (!running.getGoal().equals("check") && other.getGoals().contains("check")) {
                return other;
            }
        }
        return plugin;
    }

    static List<Xpp3Dom> parametersOf(ConfigurationContainer configured) {
        Object configuration = configured.getConfiguration();
        return configuration instanceof Xpp3Dom
                ? Arrays.asList(((Xpp3Dom) configuration).getChildren())
                : Collections.emptyList();
    }
}
