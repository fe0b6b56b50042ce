package dev.safepool.lint.syntax;

import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads from a file's tokens which types each of its declarations is written with, and parses nothing. */
public final class MemberTypes {
    /** How a declaration has to do with a type. */
    public enum Link {
        /** A member from which code can get the type: as its value or result, or as a parameter's type argument. */
        GIVES,
        /** A member that has a parameter of the type, which may be given a lambda. */
        TAKES,
        /** A class with the type as an argument in its header, or with a Lombok field or a function's parameter of it. */
        HANDS_OUT,
        /** A class that extends or implements the type. */
        EXTENDS
    }

    /**
     * A declaration through which other files can have to do with a type without naming it.
     *
     * @param owner the class that declares it, or for a class, that class
     */
    public record TypedDeclaration(String name, ClassName owner, boolean isStatic, Link link) {}

    /** A class by its simple name, and that of the class around it or else the empty string. */
    public record ClassName(String packageName, String around, String name) {}

    /** A class whose body is being read, and the parameter types of each of its methods without a body. */
    private record Body(ClassName type, boolean isInterface, List<List<String>> abstractMethods) {
        TypedDeclaration asCarrier(Link link) {
            return new TypedDeclaration(type.name, type, false, link);
        }
    }

    /** An interface may declare these and still be functional. */
    private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");

    private static final String BUILDER = "Builder";

    private final Lexer lexer;
    private final boolean mayHaveLombok;
    private final Map<String, List<TypedDeclaration>> carriers = new HashMap<>();

    private MemberTypes(String chars, boolean mayHaveLombok) {
        this.lexer = new Lexer(chars);
        this.mayHaveLombok = mayHaveLombok;
    }

    /** By the simple name of the type that they carry. */
    public static Map<String, List<TypedDeclaration>> of(Code code, String packageName, boolean mayHaveLombok) {
        MemberTypes reader = new MemberTypes(code.chars(), mayHaveLombok);
        reader.members(new Body(new ClassName(packageName, "", ""), false, new ArrayList<>()));
        return reader.carriers;
    }

    private void members(Body body) {
        while (lexer.next() != Lexer.END && lexer.kind != '}') {
            if (!member(body)) {
                return;
            }
        }
    }

    /** Returns false if the body around the member has ended. */
    private boolean member(Body body) {
        List<String> words = new ArrayList<>();
        List<String> names = new ArrayList<>();
        List<String> parameters = new ArrayList<>();
        boolean isMethod = false;
        int angles = 0;
        for (; lexer.kind != Lexer.END && lexer.kind != '}'; lexer.next()) {
            TypeDecl.Kind kind = Outliner.typeKind(lexer);
            angles += angleStep();
            if (kind != null) {
                type(kind, body);
                return true;
            } else if (lexer.kind == '@' && !lexer.peek().is("interface")) {
                Outliner.skipAnnotation(lexer);
            } else if (lexer.kind == Lexer.WORD && !isMethod) {
                words.add(lexer.word());
            } else if (!isMethod && angles == 0 && "(,=;".indexOf(lexer.kind) >= 0 && !words.isEmpty()) {
                names.add(words.remove(words.size() - 1));
                isMethod = lexer.kind == '(';
            }
            if (lexer.kind == '(') {
                // A lambda's parameters take their types from the type arguments of the parameter that it is given for.
                readParentheses(parameters, words);
            } else if (lexer.kind == '{' || lexer.kind == ';' || lexer.kind == '=') {
                if (isMethod && lexer.kind == ';' && !OF_EVERY_OBJECT.containsAll(names)) {
                    body.abstractMethods.add(
                            Stream.concat(parameters.stream(), words.stream()).toList());
                }
                skipRest(names);
                for (String name : names) {
                    add(name, words, parameters, isMethod, body);
                }
                return lexer.kind != Lexer.END;
            }
        }
        return false;
    }

    private void add(String name, List<String> words, List<String> parameters, boolean isMethod, Body body) {
        boolean isStatic = words.contains("static") || (body.isInterface && !isMethod);
        if (!words.contains("private")) {
            carry(words, new TypedDeclaration(name, body.type, isStatic, Link.GIVES));
            carry(parameters, new TypedDeclaration(name, body.type, isStatic, Link.TAKES));
        }
        if (mayHaveLombok && !isMethod) {
            carry(words, body.asCarrier(Link.HANDS_OUT)); // Annotations decide the names of its accessors.
        }
    }

    private void carry(List<String> types, TypedDeclaration carrier) {
        for (String type : types) {
            carry(type, carrier);
            if (type.endsWith(BUILDER)) {
                // Lombok's builder has no text that could say what it gives.
                carry(type.substring(0, type.length() - BUILDER.length()), carrier);
            }
        }
    }

    private void carry(String type, TypedDeclaration carrier) {
        if (tracks(type)) {
            carriers.computeIfAbsent(type, key -> new ArrayList<>(1)).add(carrier);
        }
    }

    /** It keeps no carriers for a word in lower case, which is nearly always a keyword, variable or package. */
    public static boolean tracks(String type) {
        return !type.isEmpty() && !Character.isLowerCase(type.charAt(0));
    }

    private void type(TypeDecl.Kind kind, Body around) {
        lexer.next();
        Body body = new Body(
                new ClassName(around.type.packageName, around.type.name, lexer.word()),
                kind == TypeDecl.Kind.INTERFACE,
                new ArrayList<>());
        int angles = 0;
        while (lexer.next() != Lexer.END && lexer.kind != '{') {
            angles += angleStep();
            if (lexer.kind == Lexer.WORD) {
                carry(List.of(lexer.word()), body.asCarrier(angles > 0 ? Link.HANDS_OUT : Link.EXTENDS));
            } else if (lexer.kind == '(') {
                List<String> components = new ArrayList<>();
                readParentheses(components, components);
                components.forEach(
                        component -> carry(components, new TypedDeclaration(component, body.type, false, Link.GIVES)));
                carry(components, body.asCarrier(Link.GIVES));
            }
        }
        members(body);
        if (body.isInterface && body.abstractMethods.size() == 1) {
            carry(body.abstractMethods.get(0), body.asCarrier(Link.HANDS_OUT));
        }
    }

    private void readParentheses(List<String> plainWords, List<String> typeArguments) {
        int angles = 0;
        while (lexer.next() != Lexer.END && lexer.kind != ')') {
            angles += angleStep();
            if (lexer.opens()) {
                lexer.skipGroup();
            } else if (lexer.kind == Lexer.WORD) {
                (angles > 0 ? typeArguments : plainWords).add(lexer.word());
            }
        }
    }

    private int angleStep() {
        return lexer.kind == '<' ? 1 : lexer.kind == '>' ? -1 : 0;
    }

    /** Past a body, or an initializer and its semicolon. It notes what may be the names of more fields on the way. */
    private void skipRest(List<String> names) {
        if (lexer.kind == '{') {
            lexer.skipGroup();
            return;
        }
        for (int previous = 0; lexer.kind != ';' && lexer.kind != Lexer.END; previous = lexer.kind, lexer.next()) {
            if (lexer.opens()) {
                lexer.skipGroup();
            } else if (previous == ',' && lexer.kind == Lexer.WORD && lexer.peek().kind != '>') {
                names.add(lexer.word());
            }
        }
    }
}
