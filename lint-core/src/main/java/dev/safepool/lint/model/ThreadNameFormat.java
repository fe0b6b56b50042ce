package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the fixed parts of the names of a pool's threads, by which a reader knows them in a dump. */
public final class ThreadNameFormat {
    private static final String ANY = "*";
    private static final Pattern PLACEHOLDER = Pattern.compile("%[-#+ ,(\\d$.]*[a-zA-Z]");
    private static final Pattern NUMBERING = Pattern.compile("[^\\p{L}\\p{N}]+$");

    private final Model model;
    private final Set<Node> seen = new HashSet<>();

    private ThreadNameFormat(Model model) {
        this.model = model;
    }

    /** How the names start, with a star for what varies: {@code mail} or {@code *-mail}. */
    public static Optional<String> of(Pool pool) {
        return pool.model()
                .names()
                .given(pool)
                .or(() -> Search.answer(() -> new ThreadNameFormat(pool.model()).ofFactory(pool)).soFar().stream()
                        .map(format -> NUMBERING.matcher(format).replaceFirst(""))
                        .filter(format -> format.codePoints().anyMatch(Character::isLetter))
                        .findFirst());
    }

    private String ofFactory(Pool pool) {
        Value factory = pool.settings().get(Setting.FACTORY);
        List<Value> origins = factory == null ? List.of() : model.values().origins(factory);
        if (origins.size() != 1) {
            return ANY;
        }
        ThreadFactories factories = new ThreadFactories(model);
        Frame run = model.calls().run(origins.get(0), ThreadRole.MAKES_THREAD, 1);
        Value name = run == null ? null : factories.nameGivenIn(new Value(run.routine(), run));
        return format(name == null ? factories.nameGivenIn(origins.get(0)) : name);
    }

    private String format(@Nullable Value name) {
        List<Value> origins = name == null ? List.of() : model.values().origins(name);
        if (origins.size() != 1 || !seen.add(origins.get(0).node())) {
            return ANY;
        }
        Node node = origins.get(0).node();
        Frame frame = origins.get(0).frame();
        if (node instanceof Expr.Literal literal && literal.value instanceof String text) {
            return PLACEHOLDER.matcher(text).replaceAll(ANY);
        } else if (node instanceof Expr.Binary sum) {
            return (format(new Value(sum.left, frame)) + format(new Value(sum.right, frame))).replace(ANY + ANY, ANY);
        } else if (node instanceof Expr.Call call) {
            // Whichever method fills in a format, it is called on it or is given it.
            return Stream.concat(Stream.ofNullable(call.target()), call.arguments.stream())
                    .map(part -> new Value(part, frame))
                    .filter(part -> PLACEHOLDER
                            .matcher(model.values().constantPrefix(part))
                            .find())
                    .findFirst()
                    .map(this::format)
                    .orElse(ANY);
        }
        return ANY;
    }
}
