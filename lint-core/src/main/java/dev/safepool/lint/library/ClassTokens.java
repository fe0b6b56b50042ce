package dev.safepool.lint.library;

import java.util.Set;

/** Methods of libraries that return an instance of the class that they are handed. */
public final class ClassTokens {
    /** Spring's, which helpers such as Hutool's {@code SpringUtil} repeat. */
    private static final Set<String> LOOKUPS = Set.of("getBean", "createBean");

    private ClassTokens() {}

    public static boolean returnsInstance(String method) {
        return LOOKUPS.contains(method);
    }
}
