package dev.safepool.lint.library;

/** A name, in which a star at the start or the end stands for any text. */
record NamePattern(String text) {
    boolean isExact() {
        return !text.startsWith("*") && !text.endsWith("*");
    }

    boolean matches(String name) {
        int from = text.startsWith("*") ? 1 : 0;
        int length = Math.max(0, text.length() - from - (text.endsWith("*") ? 1 : 0));
        if (text.endsWith("*")) {
            return from == 0 ? name.regionMatches(0, text, 0, length) : name.contains(text.substring(1, 1 + length));
        }
        return from == 0 ? name.equals(text) : name.regionMatches(name.length() - length, text, 1, length);
    }
}
