package dev.safepool.lint.config;

import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.SizeLimits;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A YAML, properties or XML file. It has a {@link Unit} like a Java file's, so that a value can come from it and a
 * finding can stand in it.
 */
public final class ConfigFile {
    /** Why the file says nothing. The span covers no text, since the text at fault may be a secret. */
    public record Failure(Span span, String cause) {}

    private record Place(Extent extent, String member, Object what) {}

    private static final int MAX_MEGABYTES = 3;

    private final SourceText source;
    private final Unit unit;
    private final Map<Place, Expr> nodes = new ConcurrentHashMap<>();
    private final Map<Node, ConfigEntry> entries = new ConcurrentHashMap<>();
    private List<List<ConfigEntry>> documents = List.of();
    private List<List<ConfigEntry>> written = List.of();
    private @Nullable XmlElement root;
    private @Nullable Failure failure;

    private ConfigFile(SourceText source) {
        this.source = source;
        this.unit = Synthesizer.unitWithoutCode(source);
    }

    /** Reads the file, and does not parse it yet. */
    static ConfigFile read(SourceFile file) {
        String cause = "the file is larger than the limit of " + MAX_MEGABYTES + " MB";
        try {
            if (file.draft() != null || Files.size(file.path()) <= (long) MAX_MEGABYTES * SizeLimits.MEGABYTE) {
                return new ConfigFile(SourceText.read(file));
            }
        } catch (IOException e) {
            cause = "the file can't be read: " + e.getMessage();
        }
        ConfigFile unread = new ConfigFile(new SourceText(file, ""));
        unread.fail(cause, 0);
        return unread;
    }

    public static ConfigFile parse(SourceText source) {
        ConfigFile file = new ConfigFile(source);
        file.parse();
        return file;
    }

    void parse() {
        try {
            if (isXml()) {
                root = XmlReader.read(this);
            } else {
                written = isProperties() ? PropertiesReader.read(this) : YamlReader.read(this);
                documents = written.stream()
                        .map(keys -> keys.stream()
                                .filter(key -> !key.value().isEmpty())
                                .toList())
                        .toList();
            }
        } catch (MalformedConfig malformed) {
            fail(malformed.reason, Math.min(malformed.offset, text().length()));
        }
    }

    private void fail(String cause, int offset) {
        failure = failure != null ? failure : new Failure(new Span(source, offset, offset), cause);
    }

    public boolean isXml() {
        return source.file().name().endsWith(".xml");
    }

    public boolean isProperties() {
        return source.file().name().endsWith(".properties");
    }

    public Unit unit() {
        return unit;
    }

    public SourceText source() {
        return source;
    }

    public String text() {
        return source.text();
    }

    public List<List<ConfigEntry>> documents() {
        return documents;
    }

    /** The keys in the entry's document that are written without a value, and so set nothing. */
    public List<ConfigEntry> blanksBeside(ConfigEntry entry) {
        return written.stream()
                .filter(document -> document.contains(entry))
                .flatMap(List::stream)
                .filter(key -> key.value().isEmpty())
                .toList();
    }

    public Optional<XmlElement> root() {
        return Optional.ofNullable(root);
    }

    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    /** The entry as a value, which is what its text comes to once placeholders are filled in. */
    public Expr literal(ConfigEntry entry, Object value) {
        Expr literal = literal(entry.extent(), entry.key(), value);
        entries.put(literal, entry);
        return literal;
    }

    /** A value at a place that a baseline knows by the name of the member. */
    public Expr literal(Extent extent, String member, Object value) {
        return node(extent, member, value, make -> make.literal(value));
    }

    /** Stands for an object of the class, which the text describes. */
    public Expr.Invocation creation(Extent extent, String member, String type) {
        TypeRef made = TypeRef.named(type);
        return (Expr.Invocation) node(extent, member, made, make -> make.creation(made, List.of()));
    }

    private Expr node(Extent extent, String member, Object what, Function<Synthesizer, Expr> maker) {
        return nodes.computeIfAbsent(new Place(extent, member, what), place -> {
            Synthesizer make = new Synthesizer(extent);
            return make.standingIn(unit.types.get(0), member, maker.apply(make));
        });
    }

    public Optional<ConfigEntry> entryAt(Node literal) {
        return Optional.ofNullable(entries.get(literal));
    }
}
