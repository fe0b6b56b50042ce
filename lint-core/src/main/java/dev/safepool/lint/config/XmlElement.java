package dev.safepool.lint.config;

import dev.safepool.lint.tree.Extent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An element of an XML file. */
public final class XmlElement {
    private static final String VALUE = "\\s*=\\s*(?:\"[^\"]*\"|'[^']*')";

    public final ConfigFile file;
    public final String namespace;
    public final String name;

    /** Its start tag. */
    public final Extent tag;

    private final Map<String, String> attributes;
    final List<XmlElement> children = new ArrayList<>();
    final StringBuilder text = new StringBuilder();

    XmlElement(ConfigFile file, String namespace, String name, Extent tag, Map<String, String> attributes) {
        this.file = file;
        this.namespace = namespace;
        this.name = name;
        this.tag = tag;
        this.attributes = attributes;
    }

    /** By their names as written, with any prefix. */
    public Map<String, String> attributes() {
        return Collections.unmodifiableMap(attributes);
    }

    /** The empty string if it is absent. */
    public String attribute(String attribute) {
        return attributes.getOrDefault(attribute, "");
    }

    /** Where the attribute stands, from its name to its closing quote. */
    public Optional<Extent> extentOf(String attribute) {
        Matcher found = Pattern.compile("(?<=\\s)" + Pattern.quote(attribute) + VALUE)
                .matcher(file.text())
                .region(tag.start(), tag.end());
        return found.find() ? Optional.of(new Extent(found.start(), found.end())) : Optional.empty();
    }

    public List<XmlElement> children() {
        return Collections.unmodifiableList(children);
    }

    public List<XmlElement> children(String childName) {
        return children.stream().filter(child -> child.name.equals(childName)).toList();
    }

    public String text() {
        return text.toString().strip();
    }
}
