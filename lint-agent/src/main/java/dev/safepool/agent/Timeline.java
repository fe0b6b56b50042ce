package dev.safepool.agent;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;

/** The highest backlog in each stretch of a run. When the stretches run out, each becomes twice as long. */
final class Timeline {
    private final int[] peaks = new int[60];
    private long stepMillis = 250;
    private int used;

    void note(long millis, int backlog) {
        while (millis / stepMillis >= peaks.length) {
            for (int i = 0; i < peaks.length; i++) {
                peaks[i] = 2 * i < peaks.length ? Math.max(peaks[2 * i], peaks[2 * i + 1]) : 0;
            }
            stepMillis *= 2;
        }
        int step = (int) (millis / stepMillis);
        peaks[step] = Math.max(peaks[step], backlog);
        used = step + 1;
    }

    void write(JsonWriter json) throws IOException {
        json.beginObject().name("stepMillis").value(stepMillis).name("peaks").beginArray();
        for (int i = 0; i < used; i++) {
            json.value(peaks[i]);
        }
        json.endArray().endObject();
    }
}
