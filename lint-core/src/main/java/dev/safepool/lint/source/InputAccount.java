package dev.safepool.lint.source;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/**
 * What became of the source files under the paths of a run. Each is counted once, as checked or as left out.
 *
 * @param leftOut the number of files for each reason that has any, in the order of the reasons
 * @param unreadPoolFiles the number of files in another language that name a pool; they are among those left out
 */
public record InputAccount(int checked, Map<Omission, Integer> leftOut, int unreadPoolFiles) {

    public InputAccount {
        Map<Omission, Integer> counts = new EnumMap<>(Omission.class);
        counts.putAll(leftOut);
        counts.values().removeIf(count -> count == 0);
        leftOut = Collections.unmodifiableMap(counts);
    }

    /** Of a run that left nothing out. */
    public static InputAccount complete(int checked) {
        return new InputAccount(checked, Map.of(), 0);
    }

    /**
     * Adds what could not be read.
     *
     * @param files those that were counted as checked
     * @param unlisted the files and folders that were not
     * @param poolFiles those in another language that name a pool
     */
    public InputAccount withUnread(int files, int unlisted, int poolFiles) {
        Map<Omission, Integer> counts = new EnumMap<>(Omission.class);
        counts.putAll(leftOut);
        counts.merge(Omission.UNREADABLE, files + unlisted, Integer::sum);
        return new InputAccount(checked - files, counts, poolFiles);
    }

    /** The number of files that nobody chose to leave out, and that may hold a finding. */
    public int notRead() {
        return leftOut.getOrDefault(Omission.UNREADABLE, 0) + unreadPoolFiles;
    }
}
