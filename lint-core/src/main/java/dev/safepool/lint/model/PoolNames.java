package dev.safepool.lint.model;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Chooses the name of a pool. */
public final class PoolNames {
    /** Words that say only that something is a pool, or how it was made. */
    private static final Set<String> GENERIC = Set.of(
            "executor",
            "executors",
            "service",
            "pool",
            "pools",
            "thread",
            "threads",
            "exec",
            "es",
            "ses",
            "tpe",
            "ex",
            "default",
            "scheduled",
            "scheduler",
            "new",
            "create",
            "make",
            "build",
            "get",
            "init",
            "the",
            "my",
            "impl",
            "instance",
            "result",
            "made",
            "fixed",
            "cached",
            "single",
            "main",
            "run",
            "start");

    private static final Pattern WORD_BREAK =
            Pattern.compile("[_$]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])");

    /** What follows the name in a prefix or format: a separator, and any placeholder or escape. */
    private static final Pattern SUFFIX = Pattern.compile("[^\\p{L}\\p{N}]*([%\\\\].*)?$");

    private PoolNames() {}

    static String of(Pool pool) {
        String given = String.join("", Search.answer(() -> givenName(pool)).soFar());
        if (!given.isEmpty()) {
            return given;
        }
        Expr.Invocation holder = pool.holder();
        Variable variable = pool.usage().variable();
        List<String> words = variable == null ? List.of() : specificWords(variable.name());
        Method method = holder.enclosing(Method.class);
        if (words.isEmpty() && method != null && pool.usage().handedOutBy() == method) {
            words = specificWords(method.name());
        }
        return join(words, holder);
    }

    /** A name for a pool that would take the place of this expression. */
    public static String near(Node expression) {
        Node holder = expression.parent() instanceof Expr.Assign assign ? assign.target : expression.parent();
        return join(holder instanceof Expr.Invocation ? List.of() : specificWords(holder.name()), expression);
    }

    private static String join(List<String> specific, Node place) {
        List<String> words =
                specific.isEmpty() ? words(place.enclosingType().outermost().name()) : specific;
        return words.isEmpty() ? "worker" : String.join("-", words);
    }

    private static String givenName(Pool pool) {
        Value name = pool.settings().get(Setting.NAME);
        Value factory = pool.settings().get(Setting.FACTORY);
        if (name == null && factory != null) {
            name = new ThreadFactories(pool.model).nameGivenTo(factory);
        }
        String text = name == null ? "" : pool.model.values().constantPrefix(name);
        return SUFFIX.matcher(text).replaceFirst("").strip();
    }

    private static List<String> specificWords(String identifier) {
        return words(identifier).stream()
                .filter(word -> !GENERIC.contains(word) && (word.length() > 1 || word.charAt(0) > 'z'))
                .toList();
    }

    private static List<String> words(String identifier) {
        return Arrays.stream(WORD_BREAK.split(identifier, -1))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }
}
