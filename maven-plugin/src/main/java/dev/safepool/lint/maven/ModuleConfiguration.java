package dev.safepool.lint.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.ConfigurationContainer;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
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
    String value(String key) throws MojoFailureException {
        String property = BuildDescription.PREFIX + key;
        String value = session.getUserProperties().getProperty(property, "").trim();
        for (Xpp3Dom parameter : parameters) {
            if (value.isEmpty() && parameter.getName().equals(key)) {
                value = evaluate(parameter.getValue());
            }
        }
        return value.isEmpty() ? evaluate("${" + property + "}") : value;
    }

    /** The model leaves some expressions, such as those on the session, until a goal runs. An unknown one is empty. */
    String evaluate(@Nullable String text) throws MojoFailureException {
        try {
            return Objects.toString(evaluator.evaluate(text), "").trim();
        } catch (ExpressionEvaluationException invalid) {
            throw new MojoFailureException("cannot read " + text + ": " + invalid.getMessage(), invalid);
        }
    }

    JsonArray parameters() throws MojoFailureException {
        return toJson(parameters);
    }

    /** Those in all of the module's own executions, so that a misspelt one is refused whichever goal runs. */
    JsonArray parameterNames() {
        JsonArray names = new JsonArray();
        own.ifPresent(plugin -> Stream.concat(Stream.of(plugin), plugin.getExecutions().stream())
                .flatMap(configured -> parametersOf(configured).stream())
                .forEach(parameter -> names.add(parameter.getName())));
        return names;
    }

    private JsonArray toJson(List<Xpp3Dom> elements) throws MojoFailureException {
        JsonArray array = new JsonArray();
        for (Xpp3Dom element : elements) {
            JsonObject json = new JsonObject();
            json.addProperty("name", element.getName());
            json.addProperty("text", evaluate(element.getValue()));
            json.add("children", toJson(Arrays.asList(element.getChildren())));
            array.add(json);
        }
        return array;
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

    private static List<Xpp3Dom> parametersOf(ConfigurationContainer configured) {
        Object configuration = configured.getConfiguration();
        return configuration instanceof Xpp3Dom
                ? Arrays.asList(((Xpp3Dom) configuration).getChildren())
                : Collections.emptyList();
    }
}
