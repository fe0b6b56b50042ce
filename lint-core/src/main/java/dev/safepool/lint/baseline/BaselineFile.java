package dev.safepool.lint.baseline;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.safepool.lint.baseline.Baseline.Entry;
import dev.safepool.lint.finding.Severity;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The stored form of a baseline: JSON with one entry a line and no totals or dates, so that branches merge. */
final class BaselineFile {
    private static final int VERSION = 2;

    private final Path file;

    private BaselineFile(Path file) {
        this.file = file;
    }

    static List<Entry> read(Path file) throws IOException {
        return parse(new BaselineFile(file).text(), file);
    }

    static List<Entry> parse(String text, Path file) throws IOException {
        BaselineFile stored = new BaselineFile(file);
        return stored.entries(stored.parse(text));
    }

    /** For the holder of the {@link WriteLock}, which knows where the file really is. */
    static void write(List<Entry> entries, Path target) throws IOException {
        String lines = entries.stream().map(entry -> "\n    " + line(entry)).collect(Collectors.joining(","));
        String text = "{\n  \"version\": " + VERSION + ",\n  \"findings\": [" + lines + "\n  ]\n}\n";
        replace(target, text);
    }

    static IOException cannotWrite(Path file, IOException failure) {
        return new IOException("cannot write the baseline " + file + ": " + cause(failure), failure);
    }

    private static String line(Entry entry) {
        JsonObject json = new JsonObject();
        json.addProperty("path", entry.identity().path());
        json.addProperty("member", entry.identity().member());
        if (!entry.parameters().isEmpty()) {
            json.addProperty("parameters", entry.parameters());
        }
        json.addProperty("rule", entry.identity().rule());
        json.addProperty("code", entry.identity().code());
        if (entry.isCaller()) {
            json.addProperty("factory", entry.factory());
        }
        if (entry.severity() != null) {
            json.addProperty("severity", entry.severity().label());
        }
        json.addProperty("count", entry.count());
        return json.toString();
    }

    private static void replace(Path target, String text) throws IOException {
        Path draft = target.resolveSibling(
                "." + target.getFileName() + "." + ProcessHandle.current().pid() + ".tmp");
        try {
            if (Files.exists(target)) {
                Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
            }
            Files.writeString(draft, text);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private String text() throws IOException {
        try {
            return Files.readString(file);
        } catch (NoSuchFileException e) {
            throw new IOException("the baseline " + file + " does not exist", e);
        } catch (CharacterCodingException e) {
            throw damaged("it is not UTF-8 text");
        } catch (IOException e) {
            throw new IOException("cannot read the baseline " + file + ": " + cause(e), e);
        }
    }

    private JsonElement parse(String text) throws IOException {
        if (text.contains("\n<<<<<<< ") || text.startsWith("<<<<<<< ")) {
            throw damaged("it holds an unresolved merge conflict");
        }
        JsonReader reader = new JsonReader(new StringReader(text));
        reader.setStrictness(Strictness.STRICT);
        try {
            JsonElement json = JsonParser.parseReader(reader);
            if (reader.peek() != JsonToken.END_DOCUMENT) {
                throw new JsonParseException("text follows the document");
            }
            return json;
        } catch (JsonParseException | IOException e) {
            Matcher place = Pattern.compile(" at line \\d+ column \\d+").matcher(reader.toString());
            throw damaged("it is not valid JSON" + (place.find() ? place.group() : ""));
        }
    }

    private List<Entry> entries(JsonElement json) throws IOException {
        if (!(json instanceof JsonObject document)) {
            throw damaged("it holds no JSON object");
        }
        int version = positive(document, "version", "it");
        if (version > VERSION) {
            throw new IOException("the baseline " + file + " has format version " + version
                    + ", newer than the version " + VERSION + " that this release reads; upgrade threadpool-lint");
        }
        JsonElement findings = document.get("findings");
        if (findings == null || !findings.isJsonArray()) {
            throw damaged("it has no \"findings\" array");
        }
        List<Entry> entries = new ArrayList<>();
        for (JsonElement element : findings.getAsJsonArray()) {
            String where = "entry " + (entries.size() + 1);
            if (!(element instanceof JsonObject entry)) {
                throw damaged(where + " is not an object");
            }
            Identity identity = new Identity(
                    string(entry, "path", where),
                    string(entry, "member", where),
                    string(entry, "rule", where),
                    string(entry, "code", where));
            entries.add(new Entry(
                    identity,
                    entry.has("parameters") ? string(entry, "parameters", where) : "",
                    entry.has("factory") ? string(entry, "factory", where) : "",
                    entry.has("severity") ? severity(entry, where) : null,
                    positive(entry, "count", where)));
        }
        return entries;
    }

    private Severity severity(JsonObject entry, String where) throws IOException {
        String label = string(entry, "severity", where);
        return Arrays.stream(Severity.values())
                .filter(severity -> severity.label().equals(label))
                .findFirst()
                .orElseThrow(() -> damaged(where + " has a \"severity\" other than error, warning or note"));
    }

    private String string(JsonObject json, String name, String where) throws IOException {
        if (json.get(name) instanceof JsonPrimitive value && value.isString()) {
            return value.getAsString();
        }
        throw damaged(where + " has no \"" + name + "\" string");
    }

    private int positive(JsonObject json, String name, String where) throws IOException {
        if (json.get(name) instanceof JsonPrimitive value
                && value.isNumber()
                && value.getAsString().matches("[1-9][0-9]{0,8}")) {
            return value.getAsInt();
        }
        throw damaged(where + " has no \"" + name + "\" that is a positive whole number");
    }

    private IOException damaged(String cause) {
        return new IOException("the baseline " + file + " is damaged: " + cause
                + "; repair it, restore it from version control, or delete it and make a new one");
    }

    /** Some file system exceptions carry the cause only in their type. */
    private static String cause(IOException e) {
        return e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
    }
}
