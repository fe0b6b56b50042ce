package dev.safepool.lint.library;

import java.util.List;

/**
 * One way to make a pool.
 *
 * @param method the static method, or {@link MethodPattern#CONSTRUCTOR}
 * @param parameters what the arguments mean; shorter overloads leave out the last ones
 */
public record PoolApi(String owner, String method, PoolKind kind, List<Setting> parameters) {
    public boolean isConstructor() {
        return method.equals(MethodPattern.CONSTRUCTOR);
    }

    /** As a reader would write it: {@code Executors.newFixedThreadPool} or {@code ThreadPoolExecutor}. */
    public String label() {
        return Types.simpleName(owner) + (isConstructor() ? "" : "." + method);
    }
}
