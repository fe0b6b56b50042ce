package dev.safepool.lint.syntax;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Import;
import dev.safepool.lint.tree.LazyMember;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Processor;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cuts a file into imports, types and members by its tokens alone, and leaves each member to be parsed on demand. */
public final class Outliner {

    private static final String IN_ANNOTATION = "@interface A{";
    private static final String IN_RECORD = "record R(){";

    private final Lexer lexer;
    private final MemberParser parser;
    private final List<Import> imports = new ArrayList<>();
    private final List<TypeDecl> types = new ArrayList<>();
    private String packageName = "";
    private int packageEnd;

    private Outliner(ShapeParser shapes, Code code, Consumer<SyntaxError> onError) {
        this.lexer = new Lexer(code.chars());
        this.parser = new MemberParser(shapes, code, onError);
    }

    /**
     * Outlines text whose brackets pair up, as {@link FileIndex} checks.
     *
     * @param onError hears of each member that turns out not to parse; such a member declares nothing
     * @throws SyntaxError if the text has no outline
     */
    public static Unit outline(
            SourceText source, Code code, Processor processor, ShapeParser shapes, Consumer<SyntaxError> onError) {
        if (code.chars().length() > SizeLimits.ANALYSED_MEGABYTES * SizeLimits.MEGABYTE) {
            throw new SyntaxError("the file is larger than the limit of " + SizeLimits.ANALYSED_MEGABYTES + " MB", 0);
        }
        Outliner outliner = new Outliner(shapes, code, onError);
        outliner.preamble();
        outliner.types(source.file().path().getFileName().toString().replace(".java", ""));
        return outliner.unit(source, code, processor);
    }

    /** As above, for the code just as it is written. */
    public static Unit outline(SourceText source, Code code, Consumer<SyntaxError> onError) {
        return outline(source, code, Processor.NONE, new ShapeParser(), onError);
    }

    /** The package and the imports, in a unit without types. */
    public static Unit preamble(SourceText source, Code code) {
        Outliner outliner = new Outliner(new ShapeParser(), code, error -> {});
        outliner.preamble();
        return outliner.unit(source, code, Processor.NONE);
    }

    private Unit unit(SourceText source, Code code, Processor processor) {
        return new Unit(source, code, packageName, packageEnd, imports, types, processor);
    }

    /** Leaves the cursor on the first token after the imports. */
    private void preamble() {
        while (lexer.next() != Lexer.END) {
            Lexer first = pastAnnotations();
            if (first.is("package")) {
                packageName = qualifiedName(first.peek());
                skipTo(';');
                packageEnd = lexer.end;
            } else if (first.is("import")) {
                importDeclaration();
            } else if (lexer.kind != ';') {
                return;
            }
        }
    }

    private void types(String fileName) {
        int start = lexer.start;
        List<LazyMember> parts = new ArrayList<>();
        for (; lexer.kind != Lexer.END && !fileName.equals("module-info"); lexer.next()) {
            if (lexer.kind != ';') {
                parts.add(member(fileName, "", parser.membersIn(""), types));
            }
        }
        if (parts.size() > types.size()) { // A compact source file, whose class and import of java.base are implicit.
            importModule(new Extent(0, 0), "java.base");
            types.clear();
            types.add(new TypeDecl(
                    new Extent(start, lexer.end),
                    TypeDecl.Kind.CLASS,
                    fileName,
                    () -> TypeDecl.Header.extending(start, List.of()),
                    parts));
        }
    }

    private Lexer pastAnnotations() {
        Lexer ahead = lexer.again();
        while (ahead.next() == '@') {
            skipAnnotation(ahead);
        }
        return ahead;
    }

    private void importDeclaration() {
        int start = lexer.start;
        lexer.next();
        boolean isStatic = lexer.is("static");
        boolean isModule = lexer.is("module") && lexer.peek().kind == Lexer.WORD;
        if (isStatic || isModule) {
            lexer.next();
        }
        String name = qualifiedName(lexer);
        boolean onDemand = lexer.kind == '*';
        if (name.isEmpty() || (onDemand ? lexer.next() : lexer.kind) != ';') {
            throw new SyntaxError("syntax error: this import does not end with ';'", start);
        }
        Extent extent = new Extent(start, lexer.end);
        if (isModule) {
            importModule(extent, name);
        } else {
            imports.add(new Import(extent, RecentNames.of(name), isStatic, onDemand, false));
        }
    }

    private void importModule(Extent extent, String module) {
        imports.add(new Import(extent, module, false, false, true));
    }

    /** The words that follow this one in a module descriptor, such as its exported packages. */
    public static List<String> declaredAfter(String keyword, Code descriptor) {
        List<String> names = new ArrayList<>();
        for (Lexer cursor = new Lexer(descriptor.chars()); cursor.next() != Lexer.END; ) {
            if (cursor.is(keyword)) {
                names.add(qualifiedName(cursor.peek()));
            }
        }
        return names;
    }

    /** Reads from a member's first token to its last. A member that is a type is also added to {@code found}. */
    private LazyMember member(
            String owner, String opening, Function<Extent, List<Declaration>> members, List<TypeDecl> found) {
        int start = lexer.start;
        int[] names = new int[0];
        boolean assigns = false;
        int word = 0;
        for (int previous = 0; lexer.kind != ';'; previous = lexer.kind, lexer.next()) {
            TypeDecl.Kind kind = assigns || previous == '.' ? null : typeKind(lexer);
            if (kind != null) {
                TypeDecl type = type(start, kind, previous == '@');
                found.add(type);
                return LazyMember.of(type);
            } else if (lexer.kind == Lexer.END || lexer.closes()) {
                throw new SyntaxError("syntax error: this declaration does not end", start);
            } else if (lexer.kind == '@' && !lexer.peek().is("interface")) {
                names = previous == Lexer.WORD ? with(names, word) : names; // As in "int sizes @Small []".
                skipAnnotation(lexer);
                word = 0;
            } else if (lexer.kind == Lexer.WORD) {
                word = lexer.hash;
            } else {
                if (previous == Lexer.WORD && (assigns ? "=," : "=,([").indexOf(lexer.kind) >= 0) {
                    boolean constructs = lexer.kind == '(' && word == owner.hashCode();
                    names = with(constructs ? with(names, Method.CONSTRUCTOR.hashCode()) : names, word);
                }
                assigns |= lexer.kind == '=';
                if (lexer.opens()) {
                    lexer.skipGroup();
                    if (lexer.kind == '}' && !assigns && !opening.equals(IN_ANNOTATION)) {
                        word = names.length == 0 ? Method.INITIALIZER.hashCode() : names[0];
                        break;
                    }
                }
            }
        }
        Extent extent = new Extent(start, lexer.end);
        return new LazyMember(extent, lexer.kind == ';', with(names, word), members);
    }

    private TypeDecl type(int start, TypeDecl.Kind kind, boolean isAnnotation) {
        String name = lexer.peek().text();
        skipTo('{');
        if (kind == TypeDecl.Kind.ENUM) {
            while (lexer.next() != ';' && !lexer.closes() && lexer.kind != Lexer.END) {
                if (lexer.opens()) {
                    lexer.skipGroup();
                }
            }
        }
        boolean closed = lexer.kind == '}';
        Extent header = new Extent(start, closed ? lexer.start : lexer.end);
        List<LazyMember> parts = new ArrayList<>();
        String opening = isAnnotation ? IN_ANNOTATION : kind == TypeDecl.Kind.RECORD ? IN_RECORD : "";
        Function<Extent, List<Declaration>> members = parser.membersIn(opening);
        while (!closed && lexer.next() != '}') {
            if (lexer.kind != ';') {
                parts.add(member(name, opening, members, new ArrayList<>()));
            }
        }
        return new TypeDecl(new Extent(start, lexer.end), kind, name, parser.header(header), parts);
    }

    private void skipTo(char symbol) {
        int start = lexer.start;
        while (lexer.next() != symbol) {
            if (lexer.kind == '(') {
                lexer.skipGroup();
            } else if (lexer.kind == Lexer.END || lexer.kind == ';' || lexer.kind == '{' || lexer.kind == '}') {
                throw new SyntaxError("syntax error: this declaration lacks its '" + symbol + "'", start);
            }
        }
    }

    /** From the at sign, moves to the annotation's last token. */
    static void skipAnnotation(Lexer cursor) {
        cursor.next();
        while (cursor.peek().kind == '.') {
            cursor.next();
            cursor.next();
        }
        if (cursor.peek().kind == '(') {
            cursor.next();
            cursor.skipGroup();
        }
    }

    /** The kind of type whose keyword the cursor is on, if it is on one. */
    static TypeDecl.@Nullable Kind typeKind(Lexer cursor) {
        if (cursor.is("class")) {
            return cursor.peek().kind == Lexer.WORD ? TypeDecl.Kind.CLASS : null; // Not the one of a class literal.
        } else if (cursor.is("interface")) {
            return TypeDecl.Kind.INTERFACE;
        } else if (cursor.is("enum")) {
            return TypeDecl.Kind.ENUM;
        } else if (cursor.is("record") && cursor.peek().kind == Lexer.WORD) {
            int afterName = cursor.peek().peek().kind;
            return afterName == '(' || afterName == '<' ? TypeDecl.Kind.RECORD : null;
        }
        return null;
    }

    /** Reads words and the dots between them, and leaves the cursor on what follows. */
    static String qualifiedName(Lexer cursor) {
        int start = cursor.start;
        int end = start;
        int length = -1;
        while (cursor.kind == Lexer.WORD) {
            end = cursor.end;
            length += 1 + end - cursor.start;
            if (cursor.next() != '.') {
                break;
            }
            cursor.next();
        }
        boolean hasGaps = length != end - start;
        return hasGaps ? new Tokens(cursor.chars, start, end).canonical() : cursor.chars.substring(start, end);
    }

    private static int[] with(int[] values, int value) {
        int[] longer = Arrays.copyOf(values, values.length + 1);
        longer[values.length] = value;
        return longer;
    }
}
