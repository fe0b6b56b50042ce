package dev.safepool.lint.observed;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.MalformedJsonException;
import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.observed.RecordedPlace.Origin;
import dev.safepool.lint.observed.RecordedPlace.RecordedCall;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads recordings of format version 1. What a fleet's files have in common is kept once. */
final class RecordingReader {
    private static final int VERSION = 1;
    private static final long MAX_BYTES = 64L << 20;

    final List<RecordedPlace> places = new ArrayList<>();
    int recordings;
    long omittedPools;

    private final Map<String, StackFrame> frames = new HashMap<>();
    private final Map<Origin, Origin> origins = new HashMap<>();

    /** @throws IOException with the cause, in words for the user */
    void read(Path file) throws IOException {
        if (Files.size(file) > MAX_BYTES) {
            throw new IOException("it is larger than 64 MB");
        }
        try (JsonReader json = new JsonReader(Files.newBufferedReader(file))) {
            json.setStrictness(Strictness.STRICT);
            JsonElement top = JsonParser.parseReader(json);
            if (json.peek() != JsonToken.END_DOCUMENT
                    || !(top instanceof JsonObject recording)
                    || !recording.has("format")
                    || !text(recording, "format").equals("threadpool-lint-recording")) {
                throw new IOException("it is not a recording of the agent's");
            }
            long version = number(recording, "version");
            if (version != VERSION) {
                throw new IOException(
                        "it has format version " + version + ", and this release reads version " + VERSION);
            }
            omittedPools += number(recording, "omittedPools");
            add(list(recording, "places", JsonElement::getAsJsonObject));
            recordings++;
        } catch (JsonParseException
                | IllegalStateException
                | UnsupportedOperationException
                | NumberFormatException
                | MalformedJsonException damage) {
            Throwable cause = Objects.requireNonNullElse(damage.getCause(), damage);
            throw new IOException(
                    (cause instanceof EOFException ? "it is cut off: " : "it is damaged: ")
                            + String.valueOf(cause.getMessage())
                                    .replaceFirst("(?s)Use JsonReader.* to accept |\n.*", "")
                                    .lines()
                                    .findFirst()
                                    .orElse(""),
                    damage);
        }
    }

    private void add(List<JsonObject> written) {
        List<List<StackFrame>> stacks =
                written.stream().map(place -> stack(member(place, "frames"))).toList();
        Map<List<String>, SortedSet<Integer>> lines = new HashMap<>();
        for (List<StackFrame> stack : stacks) {
            for (int i = 1; i < stack.size(); i++) {
                lines.computeIfAbsent(key(stack, i), key -> new TreeSet<>())
                        .add(stack.get(i).line());
            }
        }
        for (int index = 0; index < written.size(); index++) {
            JsonObject place = written.get(index);
            List<StackFrame> stack = stacks.get(index);
            Origin origin = new Origin(
                    IntStream.range(1, stack.size())
                            .mapToObj(i -> new RecordedCall(
                                    stack.get(i),
                                    stack.get(i - 1),
                                    List.copyOf(Objects.requireNonNull(lines.get(key(stack, i))))))
                            .toList(),
                    text(place, "main"),
                    text(place, "bean"));
            places.add(new RecordedPlace(
                    recordings,
                    origins.computeIfAbsent(origin, Function.identity()),
                    text(place, "kind").equals("scheduler"),
                    text(place, "type"),
                    text(place, "threadName"),
                    text(place, "policy"),
                    number(place, "core"),
                    number(place, "max"),
                    member(place, "capacity").getAsLong(),
                    measurement(place),
                    list(place, "stallStacks", this::stack),
                    list(place, "failureStacks", this::stack),
                    list(place, "deathStacks", this::stack)));
        }
    }

    private static List<String> key(List<StackFrame> stack, int caller) {
        StackFrame callee = stack.get(caller - 1);
        return List.of(stack.get(caller).type(), stack.get(caller).member(), callee.binaryType(), callee.method());
    }

    private static Measurement measurement(JsonObject place) {
        JsonObject backlog = member(place, "backlog").getAsJsonObject();
        JsonObject growth = place.has("growth") ? member(place, "growth").getAsJsonObject() : null;
        return new Measurement(
                number(place, "pools"),
                number(place, "leftRunning"),
                number(place, "peakQueue"),
                number(place, "peakTimers"),
                number(place, "peakThreads"),
                number(place, "completed"),
                number(place, "unfinished"),
                number(place, "refused"),
                number(place, "failed"),
                number(place, "periodicDeaths"),
                number(place, "stalls"),
                number(place, "longestWaitMillis"),
                number(place, "waitMillis"),
                number(place, "runMillis"),
                growth == null
                        ? null
                        : new Measurement.Growth(
                                member(growth, "arriving").getAsDouble(),
                                member(growth, "completing").getAsDouble(),
                                number(growth, "threads")),
                new Measurement.Timeline(number(backlog, "stepMillis"), list(backlog, "peaks", JsonElement::getAsInt)));
    }

    private List<StackFrame> stack(JsonElement texts) {
        return texts.getAsJsonArray().asList().stream()
                .map(frame -> frames.computeIfAbsent(
                        frame.getAsString(),
                        text -> StackFrame.parse(text)
                                .orElseThrow(() -> new JsonParseException("a frame has no class, method and line"))))
                .filter(frame -> !frame.onlyRelays())
                .toList();
    }

    private static <T> List<T> list(JsonObject owner, String name, Function<JsonElement, T> item) {
        return member(owner, name).getAsJsonArray().asList().stream().map(item).toList();
    }

    private static String text(JsonObject owner, String name) {
        return member(owner, name).getAsString();
    }

    private static long number(JsonObject owner, String name) {
        long number = member(owner, name).getAsLong();
        if (number < 0) {
            throw new JsonParseException("\"" + name + "\" is negative");
        }
        return number;
    }

    private static JsonElement member(JsonObject owner, String name) {
        if (!owner.has(name)) {
            throw new JsonParseException("\"" + name + "\" is missing");
        }
        return owner.get(name);
    }
}
