package dev.safepool.lint.options;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A value in a YAML file, which refuses what it is not with its line.
 *
 * @param key the one that it stands under
 */
record YamlValue(Path file, String key, Node node) {
    /** Empty if the file holds only comments. */
    static Optional<YamlValue> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new Compose(LoadSettings.builder().build())
                    .composeInputStream(in)
                    .map(node -> new YamlValue(file, "the file", node));
        } catch (IOException failure) {
            throw new CommandException("cannot read " + file, failure);
        } catch (MarkedYamlEngineException invalid) {
            // An unquoted glob is the usual cause, and the parser's words would not say so.
            boolean star = String.valueOf(invalid.getContext()).contains("alias")
                    || invalid.getProblem().contains("alias");
            throw new CommandException(star ? "a value that starts with * needs quotes" : invalid.getProblem())
                    .at(place(file, invalid.getProblemMark()));
        } catch (YamlEngineException invalid) {
            boolean undecodable = invalid.getCause() instanceof CharacterCodingException;
            throw new CommandException(
                    "cannot read " + file + ": " + (undecodable ? "it is not UTF-8" : invalid.getMessage()));
        } catch (StackOverflowError deep) {
            throw new CommandException("cannot read " + file + ": it is nested too deeply");
        }
    }

    /** As is a key whose entries are all commented out. */
    boolean isEmpty() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw refusal(key + " takes one value here");
    }

    /** A single value counts as a list of one. */
    List<YamlValue> items() {
        List<Node> nodes = node instanceof SequenceNode list ? list.getValue() : List.of(node);
        return nodes.stream().map(item -> new YamlValue(file, key, item)).toList();
    }

    /**
     * The entries that have a value.
     *
     * @param what what a key is called in a refusal
     */
    Map<String, YamlValue> entries(String what, Collection<String> known) {
        if (!(node instanceof MappingNode mapping)) {
            throw refusal(key + " must hold entries of the form '" + what + ": value'");
        }
        Map<String, YamlValue> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            YamlValue written = new YamlValue(file, "a key", entry.getKeyNode());
            String name = written.text();
            if (!known.contains(Option.singular(name))) {
                throw written.refusal(Choices.unknown(what, name, known).getMessage());
            } else if (entries.put(Option.singular(name), new YamlValue(file, name, entry.getValueNode())) != null) {
                throw written.refusal(name + " is given twice");
            }
        }
        entries.values().removeIf(YamlValue::isEmpty);
        return entries;
    }

    /** Gives this value's line to whatever the reading refuses. */
    <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (CommandException refused) {
            throw refusal(refused.getMessage());
        }
    }

    CommandException refusal(String problem) {
        return new CommandException(problem).at(place(file, node.getStartMark()));
    }

    private static String place(Path file, Optional<Mark> mark) {
        return file + mark.map(found -> ":" + (found.getLine() + 1)).orElse("");
    }
}
