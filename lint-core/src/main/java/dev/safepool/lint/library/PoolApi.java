package dev.safepool.lint.library;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to make a pool.
 *
 * @param method the static method, or {@link MethodPattern#CONSTRUCTOR}
 * @param parameters what the arguments mean; shorter overloads leave out the last ones, but a library's pool lists each
 * @param declared what a user says of it, where the linter does not know it by itself
 * @param library how it is set up, where its kind does not say
 */
public record PoolApi(
        String owner,
        String method,
        PoolKind kind,
        List<Setting> parameters,
        @Nullable DeclaredFactory declared,
        @Nullable LibraryPool library) {
    public PoolApi(String owner, String method, PoolKind kind, List<Setting> parameters) {
        this(owner, method, kind, parameters, null, null);
    }

    /** Whether this describes the overload with so many arguments. */
    public boolean accepts(int argumentCount) {
        return library != null
                ? argumentCount == parameters.size()
                : declared == null || declared.accepts(argumentCount);
    }

    public boolean isConstructor() {
        return method.equals(MethodPattern.CONSTRUCTOR);
    }

    /** As a reader would write it: {@code Executors.newFixedThreadPool} or {@code ThreadPoolExecutor}. */
    public String label() {
        return Types.simpleName(owner) + (isConstructor() ? "" : "." + method);
    }
}
