package dev.safepool.agent;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Random;

/** This JVM's recording. Each version takes the place of the last in one step, so a reader never finds half of one. */
final class RecordingFile {
    final Path folder;
    private final long startedMillis = System.currentTimeMillis();
    private final String name = "pools-" + startedMillis + "-" + Long.toHexString(new Random().nextLong()) + ".json";

    RecordingFile(Path folder) {
        this.folder = folder;
    }

    synchronized void write(Recorder recorder) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.beginObject()
                    .name("format")
                    .value("threadpool-lint-recording")
                    .name("version")
                    .value(1);
            json.name("java").value(System.getProperty("java.version"));
            json.name("started").value(Instant.ofEpochMilli(startedMillis).toString());
            json.name("written").value(Instant.now().toString());
            json.name("omittedPools").value(recorder.omitted()).name("places").beginArray();
            for (Place place : recorder.places()) {
                place.write(json);
            }
            json.endArray().endObject();
        }
        Path draft = folder.resolve(name + ".tmp");
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        try {
            Files.write(draft, text.toString().getBytes(StandardCharsets.UTF_8));
            Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
