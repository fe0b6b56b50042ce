package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.List;

/** The smallest edit that gives a JDK pool's threads names, and changes nothing else about them. */
final class NamingEdit {
    private final Resolver resolver;
    private final Pool pool;
    private final TypeSpeller types;
    private final String name;

    NamingEdit(Resolver resolver, Pool pool) {
        this.resolver = resolver;
        this.pool = pool;
        this.types = new TypeSpeller(resolver, pool.site());
        this.name = pool.name();
    }

    List<Edit> edits() {
        Value factory = pool.settings().argument(Setting.FACTORY);
        if (factory == null) {
            return List.of(addedFactory());
        }
        Node given = factory.node();
        if (resolver.roles().is(given, ThreadRole.JDK_FACTORY)) {
            return List.of(replace(given.start, given.end, opening() + ")"));
        } else if (given instanceof Expr.Call build && build.target() instanceof Expr.Invocation builder) {
            String step = resolver.libraries()
                    .namingStep(resolver.callee(build).owner().name(), name);
            if (!step.isEmpty()) {
                return List.of(replace(builder.end, builder.end, step));
            }
        }
        return List.of(replace(given.start, given.start, opening() + ", "), replace(given.end, given.end, ")"));
    }

    List<String> imports() {
        return types.imports();
    }

    private Edit addedFactory() {
        Expr.Invocation site = pool.site();
        int before = site.arguments.size() - (pool.settings().argument(Setting.HANDLER) == null ? 0 : 1);
        if (before == 0) {
            return replace(site.end - 1, site.end - 1, opening() + ")");
        }
        int end = endOfArgument(site.arguments.get(before - 1), site);
        return replace(end, end, ", " + opening() + ")");
    }

    /** Past any parentheses around the argument, which the tree does not keep. */
    private static int endOfArgument(Expr argument, Expr.Invocation call) {
        String chars = call.unit().code.chars();
        int limit = call instanceof Expr.New creation && creation.body != null ? creation.body.start : call.end;
        int end = argument.end;
        int next = new Tokens(chars, end, limit).firstToken();
        while (next < limit && chars.charAt(next) == ')') {
            int after = new Tokens(chars, next + 1, limit).firstToken();
            end = after < limit ? next + 1 : end;
            next = after;
        }
        return end;
    }

    private String opening() {
        return types.spell(Types.NAMED_THREAD_FACTORY) + ".of(\"" + name + "\"";
    }

    private Edit replace(int from, int to, String text) {
        Span span = pool.site().unit().span(from, to);
        return new Edit(span.start(), span.end(), text);
    }
}
