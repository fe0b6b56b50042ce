package dev.safepool.lint.tree;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One source file. */
public final class Unit extends Node {

    /** An operator that writes, or a comment that may hide one. */
    private static final Pattern ASSIGNMENT = Pattern.compile("\\s*(=[^=]|([-+*/%&|^]|<<|>>>?)=|\\+\\+|--|/[/*])");

    private static final Set<String> BEFORE_EXPRESSION =
            Set.of("return", "throw", "else", "do", "assert", "yield", "when", "case", "default", "new");

    /** What follows a method's name in a call: the first character of its arguments, unless a comment hides it. */
    private static final Pattern ARGUMENTS = Pattern.compile("\\s*(?:/|\\(\\s*(?:/|(\\S)))");

    public final SourceText source;
    public final Code code;
    public final String packageName;

    /** The offset just past the package declaration, or 0. */
    public final int packageEnd;

    public final List<Import> imports;
    public final List<TypeDecl> types;
    final Processor processor;
    private final WordSearch words;
    private final Map<String, TypeDecl> typesByName = new HashMap<>();

    public Unit(
            SourceText source,
            Code code,
            String packageName,
            int packageEnd,
            List<Import> imports,
            List<TypeDecl> types,
            Processor processor) {
        super(new Extent(0, code.chars().length()), types);
        this.source = source;
        this.code = code;
        this.packageName = packageName;
        this.packageEnd = packageEnd;
        this.imports = imports;
        this.types = types;
        this.words = new WordSearch(code);
        this.processor = processor;
        types.forEach(type -> typesByName.putIfAbsent(type.name(), type));
    }

    /** The top-level type of this simple name. */
    public @Nullable TypeDecl type(String name) {
        return typesByName.get(name);
    }

    public Span span(int from, int to) {
        return new Span(source, code.writtenOffset(from), code.writtenOffset(to));
    }

    public boolean importsFrom(String packagePrefix) {
        for (Import declared : imports) {
            if (declared.name().startsWith(packagePrefix)) {
                return true;
            }
        }
        return false;
    }

    /** The nodes within the scope that have this name. Only the members whose text holds the word are parsed. */
    public List<Node> named(String word, Node scope) {
        return named(word, scope, at -> true);
    }

    /** The nodes of this name that the text shows may be assigned, incremented or decremented. */
    public List<Node> assigned(String word) {
        return named(
                word,
                this,
                at -> ASSIGNMENT
                                .matcher(code.chars())
                                .region(at + word.length(), end)
                                .lookingAt()
                        || code.chars().startsWith("++", startOfQualifier(at) - 2)
                        || code.chars().startsWith("--", startOfQualifier(at) - 2));
    }

    /** The innermost nodes within the scope whose text holds the word, as a method's holds its annotations. */
    public List<Node> nodesAt(String word, Node scope) {
        return places(word, scope).stream()
                .map(at -> innermost(scope, at))
                .distinct()
                .toList();
    }

    /** The nodes of its name that the text shows may be calls of the method, or references to it. */
    public List<Node> calling(Method method) {
        String chars = code.chars();
        return named(method.name(), this, at -> {
            int before = at;
            while (before > 0 && chars.charAt(before - 1) <= ' ') {
                before--;
            }
            Matcher arguments =
                    ARGUMENTS.matcher(chars).region(at + method.name().length(), end);
            if (!arguments.lookingAt()) {
                return before > 0 && ":>/".indexOf(chars.charAt(before - 1)) >= 0;
            }
            String first = arguments.group(1);
            return !followsType(at)
                    && (first == null
                            || method.signature.varargs()
                            || first.equals(")") == method.parameters.isEmpty());
        });
    }

    /** As a method's name does in its declaration, or after the hash sign of a Javadoc link. */
    private boolean followsType(int name) {
        String chars = code.chars();
        if (!chars.startsWith(" ", name - 1)) {
            return chars.startsWith("#", name - 1);
        }
        int start = name - 1;
        while (WordSearch.isWordPart(chars, start - 1)) {
            start--;
        }
        return start < name - 1 && !BEFORE_EXPRESSION.contains(chars.substring(start, name - 1));
    }

    private List<Node> named(String word, Node scope, IntPredicate worthParsing) {
        Set<Node> found = new LinkedHashSet<>();
        for (int at : places(word, scope)) {
            Node node = worthParsing.test(at) ? innermost(scope, at) : this;
            if (node.name().equals(word)) {
                found.add(node);
            }
        }
        return List.copyOf(found);
    }

    /** The named types that may extend a class of this simple name. */
    public List<TypeDecl> typesExtending(String word) {
        List<TypeDecl> found = typesImplementing(word);
        found.removeIf(type -> !type.header().supertypes.get(0).simpleName().equals(word));
        return found;
    }

    /** The named classes, enums, records and interfaces that list a supertype of this simple name. */
    public List<TypeDecl> typesImplementing(String word) {
        Set<TypeDecl> found = new LinkedHashSet<>();
        for (int at : places(word, this)) {
            if (mayBeSupertype(at)
                    && innermost(this, at) instanceof TypeDecl.Header header
                    && header.supertypes.stream()
                            .anyMatch(type -> type.simpleName().equals(word))) {
                found.add(header.enclosingType());
            }
        }
        return new ArrayList<>(found);
    }

    /** Judged from the text, so that few members are parsed only for using the name. */
    private boolean mayBeSupertype(int offset) {
        String chars = code.chars();
        int at = startOfQualifier(offset);
        if (chars.startsWith("extends", at - "extends".length())) {
            return !chars.startsWith("? extends", at - "? extends".length());
        }
        // What follows a supertype is another, a brace, type arguments or a comment; what follows a variable's is a
        // name.
        int next = offset;
        while (isWordPart(next)) {
            next++;
        }
        while (next < end && chars.charAt(next) <= ' ') {
            next++;
        }
        return (next < end && "{,</".indexOf(chars.charAt(next)) >= 0)
                || chars.startsWith("implements", next)
                || chars.startsWith("permits", next);
    }

    /** Where the qualified name that the word ends begins, less any space before it. */
    private int startOfQualifier(int word) {
        String chars = code.chars();
        int at = word;
        while (isWordPart(at - 1) || chars.startsWith(".", at - 1)) {
            at--;
        }
        while (at > 0 && chars.charAt(at - 1) <= ' ') {
            at--;
        }
        return at;
    }

    /** Lets each method be collected that nothing else holds a node of. No one can tell, as it is parsed anew. */
    public synchronized void loosen() {
        types.forEach(TypeDecl::loosen);
        words.forget();
        source.drop();
    }

    /** How often the word is written, comments included. */
    public int count(String word) {
        return places(word, this).size();
    }

    public Node nodeAt(int offset) {
        return innermost(this, offset);
    }

    private static Node innermost(Node scope, int offset) {
        Node node = scope;
        for (Node child = node.childAt(offset); child != null; child = node.childAt(offset)) {
            node = child;
        }
        return node;
    }

    private List<Integer> places(String word, Node scope) {
        return words.places(word, scope.start, scope.end);
    }

    private boolean isWordPart(int offset) {
        return WordSearch.isWordPart(code.chars(), offset);
    }
}
