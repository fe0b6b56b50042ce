package dev.safepool.lint.resolve;

import java.util.Arrays;
import java.util.List;

/** For each key, the numbers of the files that have it. A look-up costs the size of its answer, not of the project. */
final class Postings {
    /** It is odd, so no two keys have the same product with it. */
    private static final int MIXER = 0x9E3779B9;

    private final int shift;

    /** Where each bucket starts in the {@link #entries}. */
    private final int[] starts;

    /** The bits of a key that its bucket does not tell, below a file's number. There are no fewer buckets than files. */
    private final int[] entries;

    Postings(List<int[]> keysByFile) {
        int total = 0;
        for (int[] ofFile : keysByFile) {
            total += ofFile.length;
        }
        shift = Integer.numberOfLeadingZeros(Math.max(total / 32, keysByFile.size()) + 1);
        starts = new int[(1 << (Integer.SIZE - shift)) + 1];
        entries = new int[total];
        keysByFile.forEach(this::count);
        for (int bucket = 1; bucket < starts.length; bucket++) {
            starts[bucket] += starts[bucket - 1];
        }
        for (int file = keysByFile.size() - 1; file >= 0; file--) {
            place(keysByFile.get(file), file);
        }
    }

    private void count(int[] ofFile) {
        for (int key : ofFile) {
            starts[bucket(key)]++;
        }
    }

    /** Fills each bucket from its end, which leaves {@link #starts} at its start. */
    private void place(int[] ofFile, int file) {
        for (int key : ofFile) {
            entries[--starts[bucket(key)]] = file << shift | rest(key);
        }
    }

    private int bucket(int key) {
        return (key * MIXER) >>> shift;
    }

    private int rest(int key) {
        return (key * MIXER) & ((1 << shift) - 1);
    }

    /** In ascending order. */
    int[] filesWith(int key) {
        int from = starts[bucket(key)];
        int to = starts[bucket(key) + 1];
        int[] found = new int[to - from];
        int count = 0;
        int rest = rest(key);
        for (int at = from; at < to; at++) {
            if ((entries[at] & ((1 << shift) - 1)) == rest) {
                found[count++] = entries[at] >>> shift;
            }
        }
        return Arrays.copyOf(found, count);
    }
}
