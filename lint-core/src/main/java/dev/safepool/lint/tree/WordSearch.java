package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Finds where a word stands in a file's text. It scans, until the scans have cost about as much as an index. */
final class WordSearch {
    private static final int SKIP_TABLE = 128;
    private static final int SCANS_PER_INDEX = 100;

    private final Code code;
    private final Map<String, List<Integer>> inWholeFile = new HashMap<>();
    private long scanned;

    /** Sorted. Each entry has a word's hash in its upper half, and its offset in the lower. */
    private long[] index = {};

    WordSearch(Code code) {
        this.code = code;
    }

    /** The offsets of the word within the range, in order, comments and strings included. */
    synchronized List<Integer> places(String word, int from, int to) {
        String chars = code.chars();
        return to - from == chars.length()
                ? inWholeFile.computeIfAbsent(word, key -> search(chars, word, from, to))
                : search(chars, word, from, to);
    }

    private List<Integer> search(String chars, String word, int from, int to) {
        scanned += to - from;
        if (scanned <= (long) SCANS_PER_INDEX * chars.length()) {
            return scan(chars, word, from, to);
        } else if (index.length == 0) {
            index = index(chars);
        }
        List<Integer> places = new ArrayList<>();
        int found = Arrays.binarySearch(index, entry(word.hashCode(), from));
        long last = entry(word.hashCode(), to) - word.length();
        for (int i = found < 0 ? -found - 1 : found; i < index.length && index[i] <= last; i++) {
            if (standsAt(chars, word, (int) index[i])) {
                places.add((int) index[i]);
            }
        }
        return places;
    }

    /** Horspool's search, which skips most characters. {@code indexOf} reads them all. */
    private static List<Integer> scan(String chars, String word, int from, int to) {
        int last = word.length() - 1;
        int[] skips = new int[SKIP_TABLE];
        Arrays.fill(skips, word.length());
        for (int i = 0; i < last; i++) {
            skips[word.charAt(i) % SKIP_TABLE] = last - i;
        }
        List<Integer> places = new ArrayList<>();
        char ending = word.charAt(last);
        for (int at = from + last; at < to; ) {
            char c = chars.charAt(at);
            if (c == ending && standsAt(chars, word, at - last)) {
                places.add(at - last);
            }
            at += skips[c % SKIP_TABLE];
        }
        return places;
    }

    private static long[] index(String chars) {
        LongStream.Builder entries = LongStream.builder();
        for (int at = 0; at < chars.length(); at++) {
            int start = at;
            int hash = 0;
            for (; isWordPart(chars, at); at++) {
                hash = 31 * hash + chars.charAt(at);
            }
            if (at > start) {
                entries.add(entry(hash, start));
            }
        }
        return entries.build().sorted().toArray();
    }

    private static long entry(int hash, int offset) {
        return (long) hash << Integer.SIZE | offset;
    }

    private static boolean standsAt(String chars, String word, int offset) {
        return chars.startsWith(word, offset)
                && !isWordPart(chars, offset - 1)
                && !isWordPart(chars, offset + word.length());
    }

    static boolean isWordPart(String chars, int offset) {
        return offset >= 0
                && offset < chars.length()
                && (Character.isJavaIdentifierPart(chars.charAt(offset))
                        || Character.isSurrogate(chars.charAt(offset)));
    }
}
