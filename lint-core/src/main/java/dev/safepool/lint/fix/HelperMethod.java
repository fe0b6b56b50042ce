package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.List;
import java.util.function.Function;

/**
 * A small private method that edits call. A class gets it once, however many edits need it.
 *
 * @param edits empty if the class has it already
 */
record HelperMethod(String name, String shown, List<Edit> edits) {
    /** Stands for the method's name in its snippet. */
    static final String NAME = "$name";

    /** The nearest class that may have a static method. Calling one further out could initialize another class. */
    static TypeDecl staticHost(Node place) {
        TypeDecl type = place.enclosingType();
        while (!Statements.isStatic(type)) {
            type = type.enclosingType();
        }
        return type;
    }

    /** @param method writes the snippet, from its result type on */
    static HelperMethod of(
            Resolver resolver,
            TypeSpeller types,
            TypeDecl host,
            String wantedName,
            Function<TypeSpeller, String> method) {
        boolean mayBePrivate = host.kind != TypeDecl.Kind.INTERFACE || Roles.javaRelease(host) > 8;
        String snippet = (mayBePrivate ? "private " : "") + "static " + method.apply(types.at(host.header()));
        String name = wantedName;
        for (int suffix = 2; isTaken(resolver, host, name); suffix++) {
            if (host.writtenMethods(name).stream().anyMatch(existing -> hasBodyOf(existing, snippet))) {
                return new HelperMethod(name, "", List.of());
            }
            name = wantedName + suffix;
        }
        if (host.kind == TypeDecl.Kind.ENUM && host.children().size() == 1) {
            types.refuse(new Hazard(
                    "the edit needs a method in an enum that has only constants", host, "add the method by hand"));
        }
        String named = snippet.replace(NAME, name);
        String shown = "\n\n// New in " + host.named().name() + ":\n" + CodeLayout.shown(named);
        return new HelperMethod(name, shown, List.of(CodeLayout.addMember(host, named)));
    }

    private static boolean isTaken(Resolver resolver, TypeDecl host, String name) {
        return host.unit().count(name) > 0
                || !resolver.methods(Type.of(host), name).isEmpty();
    }

    private static boolean hasBodyOf(Method existing, String snippet) {
        return existing.body != null
                && withoutSpace(existing.body.span().text())
                        .equals(withoutSpace(snippet.substring(snippet.indexOf('{'))));
    }

    private static String withoutSpace(String code) {
        return code.replaceAll("\\s+", "");
    }
}
