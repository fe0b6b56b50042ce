package dev.safepool.lint.discovery;

import dev.safepool.lint.source.Coordinates;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** What the accessors of a Gradle build's catalog {@code libs} stand for. */
final class VersionCatalog {
    private static final Pattern ACCESSOR = Pattern.compile("(?<![\\w.\"])libs\\.((?:\\w++\\.?+)++)");

    private final Map<String, List<Coordinates>> byAccessor = new HashMap<>();
    private final TomlTable catalog;

    VersionCatalog(String text) {
        catalog = Toml.parse(text);
        entries("libraries").forEach((alias, entry) -> byAccessor.put(accessor(alias), library(entry, "module")));
        entries("plugins")
                .forEach((alias, entry) -> byAccessor.put("plugins." + accessor(alias), library(entry, "id")));
        entries("bundles")
                .forEach((alias, entry) -> byAccessor.put(
                        "bundles." + accessor(alias),
                        (entry instanceof TomlArray members ? members.toList() : List.of())
                                .stream()
                                        .flatMap(member ->
                                                byAccessor
                                                        .getOrDefault(accessor(member.toString()), List.of())
                                                        .stream())
                                        .toList()));
    }

    /** The libraries and plugins that a statement names through it. */
    Stream<Coordinates> namedIn(String statement) {
        return ACCESSOR.matcher(statement)
                .results()
                .flatMap(found ->
                        byAccessor
                                .getOrDefault(found.group(1).replaceFirst("\\.(get|asProvider)$", ""), List.of())
                                .stream());
    }

    private Map<String, Object> entries(String section) {
        Map<String, Object> entries = new HashMap<>();
        if (catalog.get(section) instanceof TomlTable table) {
            table.entrySet().forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
        }
        return entries;
    }

    private static String accessor(String alias) {
        return alias.replaceAll("[-_]", ".");
    }

    /** @param key {@code module} for a library, and {@code id} for a plugin */
    private List<Coordinates> library(Object entry, String key) {
        String notation = !(entry instanceof TomlTable table)
                ? entry.toString()
                : (table.get(key) != null ? table.get(key) : table.get("group") + ":" + table.get("name")) + ":"
                        + version(table.get("version"));
        String[] parts = (notation + "::").split(":", -1);
        return List.of(
                key.equals("id")
                        ? new Coordinates(parts[0], parts[0] + ".gradle.plugin", parts[1])
                        : new Coordinates(parts[0], parts[1], parts[2]));
    }

    private String version(@Nullable Object version) {
        Object stated = version instanceof TomlTable table && table.get("ref") instanceof String name
                ? entries("versions").get(name)
                : version;
        return stated instanceof TomlTable rich
                ? Stream.of("strictly", "require", "prefer")
                        .map(rich::get)
                        .filter(Objects::nonNull)
                        .map(Object::toString)
                        .findFirst()
                        .orElse("")
                : Objects.toString(stated, "");
    }
}
