package dev.safepool.lint.report;

import dev.safepool.lint.finding.Measurement;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A pool's backlog over time, for the HTML report.
 *
 * @param points the outline, in a box of 100 by 100
 */
record BacklogPlot(String points, String caption) {
    /** Null where no task has waited. */
    static @Nullable BacklogPlot of(Measurement measured) {
        List<Integer> peaks = measured.backlog().peaks();
        int highest = peaks.stream().max(Comparator.naturalOrder()).orElse(0);
        if (highest <= 0) {
            return null;
        }
        StringBuilder points = new StringBuilder("0,100");
        for (int i = 0; i < peaks.size(); i++) {
            double top = 100 - 100.0 * peaks.get(i) / highest;
            points.append(String.format(
                    Locale.ROOT,
                    " %.1f,%.1f %.1f,%2$.1f",
                    100.0 * i / peaks.size(),
                    top,
                    100.0 * (i + 1) / peaks.size()));
        }
        return new BacklogPlot(
                points + " 100,100",
                "Backlog over " + Measurement.time((double) measured.backlog().stepMillis() * peaks.size()) + ", up to "
                        + Measurement.count(highest, "task"));
    }
}
