package dev.safepool.lint.finding;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What helps to recognise a finding in another version of Java code, besides its member and its tokens.
 *
 * @param parameters those of the method around it, such as {@code (int, String)}; empty outside a method
 * @param overloads the parameters of each method of that name, its own included
 * @param aroundPool null unless a fix may rewrite a pool in the finding's code and leave the finding
 */
public record BaselineAnchors(
        String parameters, Set<String> overloads, @Nullable AroundPool aroundPool) {
    public static final BaselineAnchors NONE = new BaselineAnchors("", Set.of(), null);

    /** The finding's tokens on either side of the pool's creation. */
    public record AroundPool(String before, String after) {}
}
