package dev.safepool.lint.config;

import dev.safepool.lint.tree.Extent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Flattens YAML documents into keys and values. */
final class YamlReader {
    /** Aliases can make a short file stand for any number of keys. */
    private static final int MAX_KEYS = 200_000;

    private static final int MAX_DEPTH = 100;
    private static final String MERGE = "<<";

    /** Maven fills these in before YAML, where no value may start so, is parsed. */
    private static final Pattern BUILD_PLACEHOLDER = Pattern.compile("@([\\w.-]++)@");

    private final ConfigFile file;
    private int keys;

    private YamlReader(ConfigFile file) {
        this.file = file;
    }

    static List<List<ConfigEntry>> read(ConfigFile file) throws MalformedConfig {
        LoadSettings settings = LoadSettings.builder()
                .setMaxAliasesForCollections(MAX_KEYS)
                .setAllowNonScalarKeys(true)
                .build();
        YamlReader reader = new YamlReader(file);
        List<List<ConfigEntry>> documents = new ArrayList<>();
        try {
            String text = masked(file.text());
            requireShallow(new Parse(settings).parseString(text));
            for (Node document : new Compose(settings).composeAllFromString(text)) {
                List<ConfigEntry> entries = new ArrayList<>();
                reader.addKeys(document, "", 0, entries);
                documents.add(entries);
            }
        } catch (MarkedYamlEngineException e) {
            // What follows these words is taken from the file.
            String problem = e.getProblem().replaceFirst("(?s)(,? but found| character| alias| handle).*", "$1");
            throw new MalformedConfig(
                    "invalid YAML: " + problem.replaceFirst(",? but found$", ""), offset(e.getProblemMark()));

        } catch (YamlEngineException e) {
            throw new MalformedConfig("invalid YAML: " + e.getMessage(), 0);
        }
        return documents;
    }

    /** Building the tree takes a frame of the stack for each level. */
    private static void requireShallow(Iterable<Event> events) throws MalformedConfig {
        int depth = 0;
        for (Event event : events) {
            depth += event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
            if (depth > MAX_DEPTH) {
                throw new MalformedConfig(
                        "it has more than " + MAX_DEPTH + " levels of keys", offset(event.getStartMark()));
            }
        }
    }

    /** Keeps every offset. The parser counts code points, and refuses the controls that a wrong encoding yields. */
    private static String masked(String text) {
        char[] chars = BUILD_PLACEHOLDER.matcher(text).replaceAll("\\$$1\\$").toCharArray();
        for (int i = 0; i < chars.length; i++) {
            if (Character.isSurrogate(chars[i]) || (chars[i] > '~' && Character.isISOControl(chars[i]))) {
                chars[i] = '_';
            }
        }
        return new String(chars);
    }

    /** Later entries win, so what is merged in comes first. */
    private void addKeys(Node node, String prefix, int depth, List<ConfigEntry> entries) throws MalformedConfig {
        if (++keys > MAX_KEYS || depth > MAX_DEPTH) {
            throw new MalformedConfig(
                    "it has more than " + MAX_KEYS + " keys, or more than " + MAX_DEPTH + " levels of them",
                    offset(node.getStartMark()));
        } else if (node instanceof SequenceNode list) {
            for (int i = list.getValue().size() - 1; i >= 0; i--) {
                addKeys(list.getValue().get(i), prefix, depth + 1, entries);
            }
        }
        List<NodeTuple> pairs = new ArrayList<>(node instanceof MappingNode map ? map.getValue() : List.of());
        pairs.sort(Comparator.comparing(pair -> !text(pair.getKeyNode()).equals(MERGE)));
        for (NodeTuple pair : pairs) {
            String name = text(pair.getKeyNode());
            String key = prefix + name;
            Node value = pair.getValueNode();
            if (name.equals(MERGE)) {
                addKeys(value, prefix, depth + 1, entries);
            } else if (value instanceof MappingNode) {
                addKeys(value, key + ".", depth + 1, entries);
            } else {
                keys++;
                entries.add(entry(key, pair.getKeyNode(), value));
            }
        }
    }

    private ConfigEntry entry(String key, Node name, Node value) {
        Extent written = new Extent(offset(name.getStartMark()), offset(name.getEndMark()));
        int start = offset(value.getStartMark());
        boolean follows = value instanceof ScalarNode
                && start >= written.end()
                && file.text().substring(written.end(), start).strip().equals(":");
        return new ConfigEntry(
                file,
                key,
                ConfigEntry.relaxed(key),
                text(value),
                written,
                follows ? offset(value.getEndMark()) : written.end());
    }

    private static String text(Node node) {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .filter(ScalarNode.class::isInstance)
                    .map(YamlReader::text)
                    .collect(Collectors.joining(","));
        }
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    private static int offset(Optional<Mark> mark) {
        return mark.map(Mark::getIndex).orElse(0);
    }
}
