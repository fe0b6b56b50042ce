package dev.safepool.lint.maven;

import dev.safepool.lint.options.Choices;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginParameterExpressionEvaluator;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.component.configurator.expression.ExpressionEvaluationException;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * What one module says to this plugin. The command line comes first, then the module's configuration, then its
 * properties. Maven would let the configuration win, and so turn a fix of one rule into a fix of all.
 */
final class ModuleSettings {
    static final String PREFIX = "threadpool-lint.";
    private static final String SKIP = "skip";
    private static final Map<String, String> PLURALS = Map.of("rules", "rule", "excludes", "exclude");
    private static final List<String> KEYS = Stream.concat(
                    Arrays.stream(Option.values()).map(Option::key), Stream.of(SKIP))
            .toList();

    private final MavenSession session;
    private final MavenProject module;
    private final Command command;
    private final PluginParameterExpressionEvaluator evaluator;
    private final List<Xpp3Dom> parameters;

    /** A module that does not declare the plugin, or inherit it, takes the configuration of {@code lead}. */
    ModuleSettings(
            MavenSession session, MojoExecution execution, Command command, MavenProject module, MavenProject lead) {
        this.session = session.clone();
        this.session.setCurrentProject(module);
        this.module = module;
        this.command = command;
        this.evaluator = new PluginParameterExpressionEvaluator(this.session, execution);

        String place = "in module " + module.getArtifactId();
        Optional<Plugin> own = declaration(module, execution);
        refuseUnknown(module.getProperties(), place);
        own.ifPresent(plugin -> refuseUnknown(plugin, place));
        this.parameters = own.or(() -> declaration(lead, execution))
                .map(plugin -> parameters(plugin, execution, command))
                .orElse(List.of());
    }

    /** This plugin in the module's build, or else in its plugin management. */
    static Optional<Plugin> declaration(MavenProject module, MojoExecution execution) {
        return Plugins.find(module, execution.getGroupId() + ":" + execution.getArtifactId());
    }

    static void refuseUnknown(Properties properties, String place) {
        for (String name : new TreeSet<>(properties.stringPropertyNames())) {
            // Poms commonly keep a plugin's version in a property named after it.
            boolean ours = name.startsWith(PREFIX) && !name.endsWith(".version");
            if (ours && !KEYS.contains(name.substring(PREFIX.length()))) {
                List<String> known = KEYS.stream().map(key -> PREFIX + key).toList();
                throw new CommandException(
                        place + ": " + Choices.unknown("property", name, known).getMessage());
            }
        }
    }

    /** Splits at commas and line breaks, but not inside the braces of a glob. */
    static List<String> split(String list) {
        return Arrays.stream(list.split("[,\\r\\n](?![^{]*})"))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    boolean skip() {
        List<String> values = values(SKIP, false);
        return !values.isEmpty() && Options.isTrue(SKIP, values.get(values.size() - 1));
    }

    /** The user's words for each option of the goal. */
    Map<Option, List<String>> given() {
        Map<Option, List<String>> given = new EnumMap<>(Option.class);
        for (Option option : command.options()) {
            List<String> values = values(option);
            if (!values.isEmpty()) {
                given.put(option, values);
            }
        }
        Plugins.sourceEncoding(module).ifPresent(name -> given.putIfAbsent(Option.ENCODING, List.of(name)));
        return given;
    }

    private List<String> values(Option option) {
        List<String> typed = property(session.getUserProperties(), option.key());
        // In a pom, output is where check writes its report.
        boolean onlyTyped =
                (option == Option.OUTPUT && command == Command.FIX) || (option == Option.PATHS && !typed.isEmpty());
        List<String> values = onlyTyped ? typed : values(option.key(), option.isList());
        return option.isList()
                ? values.stream().flatMap(list -> split(list).stream()).toList()
                : values;
    }

    /** From the weakest source to the strongest. */
    private List<String> values(String key, boolean isList) {
        List<String> values = configured(key, isList);
        if (values.isEmpty()) {
            values.addAll(property(module.getProperties(), key));
            values.addAll(property(session.getSystemProperties(), key));
        }
        List<String> typed = property(session.getUserProperties(), key);
        values.removeAll(typed);
        values.addAll(typed);
        return values;
    }

    private List<String> configured(String key, boolean isList) {
        List<String> values = new ArrayList<>();
        for (Xpp3Dom parameter : parameters) {
            if (keyOf(parameter).equals(key)) {
                if (parameter.getChildCount() > 0 && !isList) {
                    throw new CommandException("<" + key + "> takes one value, not a list");
                }
                evaluate(parameter).ifPresent(values::add);
                for (Xpp3Dom item : parameter.getChildren()) {
                    boolean namesRule = key.equals(Option.RULE.key())
                            && Character.isUpperCase(item.getName().charAt(0));
                    if (item.getChildCount() > 0) {
                        throw new CommandException("an entry of <" + parameter.getName() + "> is text, not elements");
                    }
                    evaluate(item).ifPresent(text -> values.add(namesRule ? item.getName() + "=" + text : text));
                }
            }
        }
        return values;
    }

    /** The model leaves some expressions, such as those on the session, until a goal runs. */
    private Optional<String> evaluate(Xpp3Dom element) {
        try {
            return Optional.ofNullable(evaluator.evaluate(element.getValue()))
                    .map(value -> value.toString().strip())
                    .filter(text -> !text.isEmpty());
        } catch (ExpressionEvaluationException invalid) {
            throw new CommandException("cannot read <" + element.getName() + ">: " + invalid.getMessage());
        }
    }

    private static List<String> property(Properties properties, String key) {
        String value = properties.getProperty(PREFIX + key, "").strip();
        return value.isEmpty() ? List.of() : List.of(value);
    }

    /** An execution's configuration already holds the plugin's. {@code fix} and {@code baseline} follow the check's. */
    private static List<Xpp3Dom> parameters(Plugin plugin, MojoExecution running, Command command) {
        Optional<PluginExecution> execution = Optional.ofNullable(
                        plugin.getExecutionsAsMap().get(running.getExecutionId()))
                .or(() -> plugin.getExecutions().stream()
                        .filter(each ->
                                command != Command.CHECK && each.getGoals().contains(Command.CHECK.label()))
                        .findFirst());
        return Plugins.parameters(execution.isPresent() ? execution.get() : plugin);
    }

    private static void refuseUnknown(Plugin plugin, String place) {
        Stream.concat(Stream.of(plugin), plugin.getExecutions().stream())
                .flatMap(configured -> Plugins.parameters(configured).stream())
                .filter(parameter -> !KEYS.contains(keyOf(parameter)))
                .findFirst()
                .ifPresent(parameter -> {
                    throw new CommandException(place + ": "
                            + Choices.unknown("parameter", parameter.getName(), KEYS)
                                    .getMessage());
                });
    }

    private static String keyOf(Xpp3Dom parameter) {
        return PLURALS.getOrDefault(parameter.getName(), parameter.getName());
    }
}
