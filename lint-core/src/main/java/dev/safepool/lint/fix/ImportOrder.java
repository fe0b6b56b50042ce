package dev.safepool.lint.fix;

/** Where an import belongs. Names are those of {@link ImportList.Entry}. */
interface ImportOrder {
    boolean precedes(String name, String other);

    /** Whether a blank line stands between the two, where they are neighbours. */
    boolean separates(String upper, String lower);
}
