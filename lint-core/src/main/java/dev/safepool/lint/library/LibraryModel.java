package dev.safepool.lint.library;

/** What one library offers and does. */
public interface LibraryModel {
    void describe(Facts facts);
}
