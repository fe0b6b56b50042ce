package dev.safepool.lint.syntax;

import dev.safepool.lint.tree.Code;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over a file's tokens learns, which is enough to decide whether to parse it.
 *
 * @param types the simple names of its top-level types
 * @param keys each {@link Mention#key} that it has
 * @param isJava false for other text that is made of Java's tokens, such as a web page
 */
public record FileIndex(String packageName, List<String> types, Keys keys, int tokens, boolean isJava) {
    /** A comment that starts so is addressed to the lint, and counts as a mention of this word. */
    public static final String DIRECTIVE = "threadpool-lint:";

    /** A file that imports a module counts as a mention of this word. */
    public static final String MODULE_IMPORT = "import module";

    /** Throws a {@link SyntaxError} if the text is not made of Java's tokens, or its brackets don't pair up. */
    public static FileIndex of(Code code) {
        return new Scan(new Lexer(code.chars())).run();
    }

    /** What counts as a space in a directive: also the no-break, wide and zero-width ones of pasted text. */
    public static boolean isSpace(int c) {
        return c <= ' ' || Character.isSpaceChar(c) || "\u0085\u180E\u200B\u2060\uFEFF".indexOf(c) >= 0;
    }

    /** A set of ints. */
    public static final class Keys {
        private int[] slots = new int[1024];
        private int[] members = new int[slots.length / 2];
        private int size;

        public boolean contains(int key) {
            return slots[slotOf(key)] == key;
        }

        private int slotOf(int key) {
            int[] table = slots;
            int mask = table.length - 1;
            int at = ((key * 0x9E3779B9) >>> 8) & mask;
            while (table[at] != 0 && table[at] != key) {
                at = (at + 1) & mask;
            }
            return at;
        }

        void add(int key) {
            int at = slotOf(key);
            if (slots[at] != key) {
                slots[at] = key;
                members[size++] = key;
                if (size == members.length) {
                    grow();
                }
            }
        }

        private void grow() {
            slots = new int[slots.length * 4];
            for (int key : members) {
                slots[slotOf(key)] = key;
            }
            members = Arrays.copyOf(members, slots.length / 2);
        }

        public int[] toArray() {
            return Arrays.copyOf(members, size);
        }
    }

    private static final class Scan {
        private static final int THIS = "this".hashCode();
        private static final int NEW = "new".hashCode();
        private static final int EXTENDS = "extends".hashCode();
        private static final int IMPLEMENTS = "implements".hashCode();
        private static final int INTERFACE = "interface".hashCode();

        /** What came before a {@code <}. Type arguments may part a name from what gives it its role. */
        private record Context(int kind, int word, boolean creates) {}

        private final Deque<Context> beforeAngles = new ArrayDeque<>();
        private final Lexer lexer;
        private final Keys keys = new Keys();
        private final List<String> types = new ArrayList<>();
        private String packageName = "";

        /** The offsets of the brackets that are open. */
        private int[] open = new int[32];

        private int depth;
        private int tokens;
        private int previousKind;
        private int previousWord;
        private int lastKind;
        private boolean declares;
        private boolean dotFollowsThis;

        /** Set by a keyword, and lasts through the qualified name that follows it. */
        private @Nullable Mention role;

        private int roleDepth;
        private boolean inAnnotationName;

        /** The depth of brackets at which a list of interfaces is open, or -1. */
        private int interfacesDepth = -1;

        Scan(Lexer lexer) {
            this.lexer = lexer;
        }

        FileIndex run() {
            for (lexer.advance(); lexer.kind != Lexer.END; lexer.advance()) {
                if (lexer.kind == Lexer.COMMENT) {
                    comment();
                    continue;
                } else if (lexer.kind == Lexer.WORD) {
                    word();
                } else {
                    symbol();
                }
                previousKind = lexer.kind;
                tokens++;
                lastKind = lexer.kind;
                if (lexer.kind == '>' && !beforeAngles.isEmpty()) {
                    resume(beforeAngles.pop());
                }
            }
            if (depth > 0) {
                int offset = open[depth - 1];
                throw new SyntaxError(
                        "syntax error: this '" + lexer.chars.charAt(offset) + "' is never closed", offset);
            }
            boolean declaresAndEnds = (declares || !types.isEmpty()) && (lastKind == '}' || lastKind == ';');
            boolean isEmpty = tokens == 0 || (previousWord == 0 && lastKind == ';');
            return new FileIndex(packageName, types, keys, tokens, declaresAndEnds || isEmpty);
        }

        /** After a mere comparison, this adds a needless key at worst. */
        private void resume(Context context) {
            previousKind = context.kind();
            previousWord = context.word();
            if (context.creates()) {
                begin(Mention.CREATED);
            }
        }

        private void comment() {
            int at = lexer.start + 2;
            while (at < lexer.end && isSpace(lexer.chars.charAt(at))) {
                at++;
            }
            if (lexer.chars.startsWith(DIRECTIVE, at)) {
                keys.add(Mention.ANY.key(DIRECTIVE.hashCode()));
            }
        }

        private void word() {
            int hash = lexer.hash;
            keys.add(Mention.ANY.key(hash));
            if (role != null) {
                keys.add(role.key(hash));
                inAnnotationName &= previousKind != Lexer.WORD;
            }
            if (interfacesDepth >= 0) {
                keys.add(Mention.IMPLEMENTED.key(hash));
            }
            if (previousKind == '.' && hash != NEW) {
                if (!dotFollowsThis) {
                    keys.add(Mention.SELECTED.key(hash));
                }
            } else if (previousKind == Lexer.DOUBLE_COLON) {
                keys.add(hash == NEW ? Mention.CREATED.key(previousWord) : Mention.CALLED.key(hash));
                keys.add(Mention.SELECTED.key(hash));
            } else if (hash == NEW) {
                begin(Mention.CREATED);
            } else if (hash == EXTENDS) {
                begin(Mention.EXTENDED);
            } else if (depth == 0) {
                topLevelWord();
            }
            if (hash == IMPLEMENTS || (hash == INTERFACE && previousKind != '@')) {
                interfacesDepth = depth;
            }
            previousWord = hash;
        }

        private void topLevelWord() {

            declares |= lexer.is("package") || lexer.is("import") || lexer.is("module");
            if (lexer.is("package")) {
                packageName = RecentNames.of(Outliner.qualifiedName(lexer.peek()));
            } else if (lexer.is("module") && previousKind == Lexer.WORD) {
                keys.add(Mention.ANY.key(MODULE_IMPORT.hashCode()));
            } else if (Outliner.typeKind(lexer) != null) {
                types.add(lexer.peek().text());
            }
        }

        private void symbol() {
            if (lexer.kind == '.') {
                dotFollowsThis = previousKind == Lexer.WORD && previousWord == THIS;
            } else if (lexer.kind == '<') {
                beforeAngles.push(new Context(previousKind, previousWord, role == Mention.CREATED));
            } else if (lexer.kind == ';' && !beforeAngles.isEmpty()) {
                beforeAngles.clear();
            }
            if (role != null && depth <= roleDepth) {
                continueRole();
            }
            if (lexer.kind == '{' && depth <= interfacesDepth) {
                interfacesDepth = -1;
            }
            if (previousKind == Lexer.WORD && mayWrite()) {
                keys.add(Mention.ASSIGNED.key(previousWord));
            } else if (previousKind == lexer.kind && (lexer.kind == '+' || lexer.kind == '-')) {
                begin(Mention.ASSIGNED);
            } else if (lexer.opens()) {
                push();
            } else if (lexer.closes()) {
                char expected = depth == 0 ? 0 : lexer.chars.charAt(open[--depth]);
                if (expected != (lexer.kind == ')' ? '(' : lexer.kind == '}' ? '{' : '[')) {
                    throw new SyntaxError("syntax error: unexpected '" + lexer.text() + "'", lexer.start);
                }
            }
        }

        private boolean mayWrite() {
            return switch (lexer.kind) {
                case '=', '+', '-', '*' -> true;
                case '/', '%', '&', '|', '^' -> lexer.chars.startsWith("=", lexer.end);
                case '<' -> lexer.chars.startsWith("<=", lexer.end);
                case '>' -> lexer.chars.startsWith(">=", lexer.end) || lexer.chars.startsWith(">>=", lexer.end);
                default -> false;
            };
        }

        /** A type annotation, with any arguments, may stand before or within the name. */
        private void continueRole() {
            boolean opensArguments = lexer.kind == '(' && inAnnotationName;
            if (lexer.kind != '.' && lexer.kind != '@' && !opensArguments) {
                role = null;
            }
            inAnnotationName = lexer.kind == '@' || (lexer.kind == '.' && inAnnotationName);
        }

        private void begin(Mention mention) {
            role = mention;
            roleDepth = depth;
            inAnnotationName = false;
        }

        private void push() {
            if (lexer.kind == '(' && previousKind == Lexer.WORD) {
                keys.add(Mention.CALLED.key(previousWord));
                declares |= depth == 0; // A compact source file may have methods and no type.
            }
            if (depth == open.length) {
                open = Arrays.copyOf(open, depth * 2);
            }
            open[depth++] = lexer.start;
            if (depth > SizeLimits.BRACKET_DEPTH) {
                throw new SyntaxError(
                        "brackets are nested deeper than the limit of " + SizeLimits.BRACKET_DEPTH, lexer.start);
            }
        }
    }
}
