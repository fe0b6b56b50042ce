package dev.safepool.lint.rules;

import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.source.CodeQuote;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;

/** Names code in messages. */
final class Phrases {
    private Phrases() {}

    /** "pool `workers`", or what makes it if no variable holds it. */
    static String pool(Pool pool) {
        if (pool.containerOrigin().isPresent()) {
            return pool.containerOrigin().get().title();
        } else if (pool.has(PoolTrait.SHARED)) {
            return pool.library().orElseThrow().terms().title();
        }
        String noun = pool.api().owner().equals(SpringTypes.REDIS_LISTENERS)
                ? "listener container"
                : pool.kind().isScheduler() ? "scheduler" : "pool";
        Variable variable = pool.usage().variable();
        return variable == null || pool.holder() != pool.site() ? "this " + noun : noun + " `" + variable.name() + "`";
    }

    /** A method with its class, in backticks. */
    static String method(Method method) {
        String type = method.enclosingType().named().name();
        return "`" + (method.isConstructorOrInitializer() ? type : type + "." + method.name()) + "`";
    }

    /** The code on one line, in backticks, shortened if it is long. */
    static String quote(Node node) {
        return CodeQuote.of(code(node));
    }

    static String code(Node node) {
        if (node instanceof Expr.Literal given && node.start == node.end) {
            return String.valueOf(given.value);
        }
        String written = node.span().text();
        return !node.unit().source.file().isJava()
                ? written.replaceAll("\\s+", " ")
                : written.lines().count() == 1
                        ? written
                        : new Tokens(node.unit().code.chars(), node.start, node.end).canonical();
    }

    static String inFinally(String call) {
        return "try {\n    // the task's work\n} finally {\n    " + call + ";\n}";
    }

    /** What a call is made on, as code. */
    static String receiver(Expr.Invocation call) {
        Expr target = call.target();
        return target == null ? "this" : code(target);
    }
}
