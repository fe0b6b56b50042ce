package dev.safepool.lint.config;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Extent;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives {@link Properties} one entry at a time, since it does not say where an entry stands. */
final class PropertiesReader {
    private static final Pattern KEY = Pattern.compile("(?:[^\\s=:\\\\]++|\\\\\\R\\h*+|\\\\.)*+", Pattern.DOTALL);
    private static final Pattern NEXT_DOCUMENT = Pattern.compile("[#!]---\\s*");
    private static final Pattern LIST_INDEX = Pattern.compile("\\[\\d+]$");

    private PropertiesReader() {}

    static List<List<ConfigEntry>> read(ConfigFile file) throws MalformedConfig {
        SourceText source = file.source();
        List<Map<String, ConfigEntry>> documents = new ArrayList<>(List.of(new LinkedHashMap<>()));
        char lastComment = 0;
        int line = 1;
        while (line <= source.lineCount()) {
            String text = source.line(line);
            String content = text.stripLeading();
            if (NEXT_DOCUMENT.matcher(text).matches() && text.charAt(0) != lastComment) {
                documents.add(new LinkedHashMap<>());
            } else if (content.startsWith("#") || content.startsWith("!")) {
                // To Boot, a separator beside a comment is a part of that comment.
                lastComment = content.charAt(0);
                if (documents.size() > 1 && documents.get(documents.size() - 1).isEmpty()) {
                    documents.remove(documents.size() - 1);
                }
            } else if (!content.isEmpty()) {
                lastComment = 0;
                int start = source.startOfLine(line) + text.length() - content.length();
                while (line < source.lineCount() && continues(source.line(line))) {
                    line++;
                }
                int end = source.startOfLine(line)
                        + source.line(line).stripTrailing().length();
                add(file, new Extent(start, end), documents.get(documents.size() - 1));
            }
            line++;
        }
        return documents.stream().map(each -> List.copyOf(each.values())).toList();
    }

    private static boolean continues(String line) {
        int slashes = 0;
        while (line.startsWith("\\", line.length() - 1 - slashes)) {
            slashes++;
        }
        return slashes % 2 == 1;
    }

    private static void add(ConfigFile file, Extent extent, Map<String, ConfigEntry> document) throws MalformedConfig {
        String text = file.text().substring(extent.start(), extent.end());
        Properties one = new Properties();
        try {
            one.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            throw new MalformedConfig("invalid properties: " + e.getMessage(), extent.start());
        }
        Matcher key = KEY.matcher(text);
        Extent written = new Extent(extent.start(), extent.start() + (key.lookingAt() ? key.end() : 0));
        for (String name : one.stringPropertyNames()) {
            String whole = LIST_INDEX.matcher(name).replaceFirst("");
            String relaxed = ConfigEntry.relaxed(whole);
            ConfigEntry earlier = whole.equals(name) ? null : document.get(relaxed);
            String value = (earlier == null ? "" : earlier.value() + ",") + one.getProperty(name, "");
            document.put(relaxed, new ConfigEntry(file, whole, relaxed, value, written, extent.end()));
        }
    }
}
