package dev.safepool.lint.syntax;

import org.jspecify.annotations.Nullable;

/** Lets most equal names share one string, at a fraction of the cost of {@code intern}. It never grows. */
final class RecentNames {
    private static final int BITS = 15;
    /** Threads may overwrite each other's entries freely. */
    private static final @Nullable String[] NAMES = new String[1 << BITS];

    private RecentNames() {}

    /** The hash is the {@link String#hashCode} of the name between these offsets. */
    static String of(String chars, int start, int end, int hash) {
        int slot = (hash * 0x9E3779B9) >>> (Integer.SIZE - BITS);
        String name = NAMES[slot];
        if (name == null || name.length() != end - start || !chars.startsWith(name, start)) {
            name = chars.substring(start, end);
            NAMES[slot] = name;
        }
        return name;
    }

    static String of(String name) {
        return of(name, 0, name.length(), name.hashCode());
    }
}
