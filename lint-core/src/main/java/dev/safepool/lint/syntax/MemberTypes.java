package dev.safepool.lint.syntax;

import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads from a file's tokens which types each of its members is declared with, and parses nothing. */
public final class MemberTypes {
    /**
     * A member through which other files can get hold of a type without naming it.
     *
     * @param owners the classes around it, the outermost first
     * @param isType whether the member is a class that extends a generic one with the type as an argument
     */
    public record Carrier(String name, List<String> owners, boolean isStatic, boolean isType) {}

    private final Lexer lexer;
    private final boolean mayHaveLombok;
    private final Map<String, List<Carrier>> carriers = new HashMap<>();

    private MemberTypes(String chars, boolean mayHaveLombok) {
        this.lexer = new Lexer(chars);
        this.mayHaveLombok = mayHaveLombok;
    }

    /** By the simple name of the type that they carry. */
    public static Map<String, List<Carrier>> of(Code code, boolean mayHaveLombok) {
        MemberTypes reader = new MemberTypes(code.chars(), mayHaveLombok);
        reader.members(List.of(), false);
        return reader.carriers;
    }

    private void members(List<String> owners, boolean inInterface) {
        while (lexer.next() != Lexer.END && lexer.kind != '}') {
            if (!member(owners, inInterface)) {
                return;
            }
        }
    }

    /** Returns false if the body around the member has ended. */
    private boolean member(List<String> owners, boolean inInterface) {
        List<String> words = new ArrayList<>();
        boolean isMethod = false;
        for (; lexer.kind != Lexer.END && lexer.kind != '}'; lexer.next()) {
            TypeDecl.Kind kind = Outliner.typeKind(lexer);
            if (kind != null) {
                type(owners, kind);
                return true;
            } else if (lexer.kind == '@' && !lexer.peek().is("interface")) {
                skipAnnotation();
            } else if (lexer.kind == Lexer.WORD && !isMethod) {
                words.add(lexer.word());
            } else if (lexer.kind == '(' && !isMethod && !words.isEmpty()) {
                isMethod = true;
                // A lambda's parameters take their types from the type arguments of the parameter that it is given for.
                words.addAll(words.size() - 1, wordsInParentheses(true));
            } else if (lexer.kind == '(') {
                lexer.skipGroup(); // The arguments of an enum's constant.
            } else if (lexer.kind == '{' || lexer.kind == ';' || lexer.kind == '=') {
                add(words, isMethod, owners, words.contains("static") || (inInterface && !isMethod));
                skipRest();
                return lexer.kind != Lexer.END;
            }
        }
        return false;
    }

    private void add(List<String> words, boolean isMethod, List<String> owners, boolean isStatic) {
        if (words.size() < 2) {
            return;
        }
        String name = words.get(words.size() - 1);
        List<String> types = words.subList(0, words.size() - 1);
        if (!words.contains("private")) {
            carry(types, new Carrier(name, owners, isStatic, false));
        }
        if (mayHaveLombok && !isMethod) {
            carry(
                    types,
                    new Carrier(
                            "get" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1),
                            owners,
                            isStatic,
                            false));
        }
    }

    private void carry(List<String> types, Carrier carrier) {
        for (String type : types) {
            if (!Character.isLowerCase(type.charAt(0))) {
                carriers.computeIfAbsent(type, key -> new ArrayList<>(1)).add(carrier);
            }
        }
    }

    private void type(List<String> owners, TypeDecl.Kind kind) {
        lexer.next();
        String name = lexer.text();
        List<String> inner = new ArrayList<>(owners);
        inner.add(name);
        int angles = 0;
        while (lexer.next() != Lexer.END && lexer.kind != '{') {
            angles += lexer.kind == '<' ? 1 : lexer.kind == '>' ? -1 : 0;
            if (lexer.kind == Lexer.WORD && angles > 0) {
                carry(List.of(lexer.text()), new Carrier(name, owners, true, true));
            } else if (lexer.kind == '(') {
                List<String> components = wordsInParentheses(false);
                components.forEach(component -> carry(components, new Carrier(component, inner, false, false)));
            }
        }
        members(inner, kind == TypeDecl.Kind.INTERFACE);
    }

    private List<String> wordsInParentheses(boolean onlyTypeArguments) {
        List<String> words = new ArrayList<>();
        int angles = 0;
        while (lexer.next() != Lexer.END && lexer.kind != ')') {
            angles += lexer.kind == '<' ? 1 : lexer.kind == '>' ? -1 : 0;
            if (lexer.opens()) {
                lexer.skipGroup();
            } else if (lexer.kind == Lexer.WORD && (angles > 0 || !onlyTypeArguments)) {
                words.add(lexer.text());
            }
        }
        return words;
    }

    private void skipAnnotation() {
        lexer.next();
        while (lexer.peek().kind == '.') {
            lexer.next();
            lexer.next();
        }
        if (lexer.peek().kind == '(') {
            lexer.next();
            lexer.skipGroup();
        }
    }

    /** Past a body, or an initializer and its semicolon. */
    private void skipRest() {
        if (lexer.kind == '{') {
            lexer.skipGroup();
            return;
        }
        for (; lexer.kind != ';' && lexer.kind != Lexer.END; lexer.next()) {
            if (lexer.opens()) {
                lexer.skipGroup();
            }
        }
    }
}
