package dev.safepool.lint.library;

import dev.safepool.lint.tree.TypeRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A type in one of {@link JdkApi}'s tables. In the types that it returns, a class has its qualified name, a wildcard
 * is its bound, and any other name is a primitive or a type variable.
 */
public final class JdkType {
    /** A method or a constructor. An override that keeps the result is listed only where it is first declared. */
    public record Member(
            List<String> typeParameters, List<TypeRef> parameters, boolean varargs, TypeRef result, int since) {}

    public final List<String> typeParameters;

    /** The superclass comes first. */
    public final List<TypeRef> supertypes = new ArrayList<>();

    /** The release in which it appeared, if only as a preview. */
    public final int since;

    /** Its lines, each with a line break before it. */
    private final String lines;

    private final UnaryOperator<String> qualifier;
    private final Map<String, List<Member>> methods = new HashMap<>();

    JdkType(String lines, UnaryOperator<String> qualifier) {
        this.lines = lines;
        this.qualifier = qualifier;
        Line header = new Line(1);
        header.word();
        typeParameters = header.typeParameters();
        while (header.skip(" ") && !header.isAt("@")) {
            supertypes.add(header.type());
        }
        since = header.release(JdkApi.OLDEST_RELEASE);
    }

    /** Those that this very type declares. Constructors are named {@code new}, and listed if one takes a function. */
    public List<Member> methods(String name) {
        List<Member> found = methods.get(name);
        if (found == null) {
            found = new ArrayList<>();
            String opening = "\n " + name;
            for (int at = lines.indexOf(opening); at >= 0; at = lines.indexOf(opening, at + 1)) {
                Line line = new Line(at + opening.length());
                if (line.isAt("(") || line.isAt("<")) {
                    found.add(line.member());
                }
            }
            methods.put(name, found);
        }
        return found;
    }

    /** The method that a lambda implements, if this is a functional interface that declares it. */
    public @Nullable Member functionalMethod() {
        int mark = lines.indexOf(" functional");
        if (mark < 0) {
            return null;
        }
        Line line = new Line(lines.lastIndexOf('\n', mark) + 2);
        line.word();
        return line.member();
    }

    public @Nullable TypeRef field(String name) {
        String opening = "\n " + name + " ";
        int at = lines.indexOf(opening);
        return at < 0 ? null : new Line(at + opening.length()).type();
    }

    /** A cursor within one line. */
    private final class Line {
        private int at;

        Line(int at) {
            this.at = at;
        }

        Member member() {
            List<String> variables = typeParameters();
            List<TypeRef> parameters = skip("()") ? List.of() : types("(");
            boolean varargs = lines.startsWith("...)", at - "...)".length());
            skip(" ");
            TypeRef result = type();
            skip(" functional");
            skip(" ");
            return new Member(variables, parameters, varargs, result, release(since));
        }

        List<String> typeParameters() {
            List<String> names = new ArrayList<>();
            for (TypeRef variable : types("<")) {
                names.add(variable.name());
            }
            return names;
        }

        TypeRef type() {
            TypeRef type = new TypeRef(qualifier.apply(word()), types("<"));
            while (skip("[]") || skip("...")) {
                type = type.arrayOf();
            }
            return type;
        }

        /** The list within the brackets that open here, if they do. */
        private List<TypeRef> types(String bracket) {
            List<TypeRef> types = new ArrayList<>();
            for (boolean more = skip(bracket); more; more = lines.charAt(at++) == ',') {
                types.add(type());
            }
            return types;
        }

        int release(int implied) {
            return skip("@") ? Integer.parseInt(word()) : implied;
        }

        String word() {
            int start = at;
            while (at < lines.length() && " \n<>()[,".indexOf(lines.charAt(at)) < 0 && !isAt("...")) {
                at++;
            }
            return lines.substring(start, at);
        }

        boolean isAt(String text) {
            return lines.startsWith(text, at);
        }

        boolean skip(String text) {
            boolean found = isAt(text);
            at += found ? text.length() : 0;
            return found;
        }
    }
}
