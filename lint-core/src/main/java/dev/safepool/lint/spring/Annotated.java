package dev.safepool.lint.spring;

import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Modifiers;
import java.util.Arrays;

/** One of Spring's annotations, with the declaration that carries it. */
record Annotated(Declaration declaration, Modifiers.Annotation annotation) {
    /** Whether an attribute's text, as it is written, holds the word. */
    boolean mentions(String word, String... attributes) {
        return Arrays.stream(attributes)
                .flatMap(attribute -> annotation.values(attribute).stream())
                .anyMatch(text -> text.contains(word));
    }
}
