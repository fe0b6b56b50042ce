package dev.safepool.lint.model;

import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Chooses among the ways to make a pool that share a name. */
final class PoolOverloads {
    private static final Set<Setting> NUMBERS = Set.of(Setting.THREADS, Setting.CORE, Setting.MAX, Setting.CAPACITY);
    private static final Set<Setting> OBJECTS = Set.of(Setting.QUEUE, Setting.FACTORY, Setting.NAME);

    private PoolOverloads() {}

    /** The first that fits, and a user's declaration before any. An argument whose type is not seen fits any parameter. */
    static Optional<PoolApi> choose(Resolver resolver, List<PoolApi> overloads, Expr.Invocation call) {
        return overloads.stream()
                .filter(api -> api.accepts(call.arguments.size())
                        && (api.library() == null || fits(resolver, api.parameters(), call)))
                .min(Comparator.comparing(api -> api.declared() == null));
    }

    private static boolean fits(Resolver resolver, List<Setting> parameters, Expr.Invocation call) {
        return !(call instanceof Expr.MethodRef)
                && IntStream.range(0, parameters.size())
                        .allMatch(i -> fits(resolver, parameters.get(i), call.arguments.get(i)));
    }

    private static boolean fits(Resolver resolver, Setting parameter, Expr argument) {
        boolean wantsNumber = NUMBERS.contains(parameter);
        if (!wantsNumber && !OBJECTS.contains(parameter)) {
            return true;
        } else if (argument instanceof Expr.Lambda || argument instanceof Expr.MethodRef) {
            return !wantsNumber;
        }
        Type type = resolver.typeOf(argument);
        return type.equals(Type.UNKNOWN) || type.unboxed().isNumber() == wantsNumber;
    }
}
