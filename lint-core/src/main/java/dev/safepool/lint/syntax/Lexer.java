package dev.safepool.lint.syntax;

import java.util.Locale;

/** A cursor over tokens. It runs over every byte of a project, so it allocates nothing for a token. */
final class Lexer {
    /** The kinds of token. Any other symbol is a token of one character, whose kind is that character. */
    static final int END = -1;

    static final int WORD = -2;
    static final int NUMBER = -3;
    static final int STRING = -4;
    static final int CHARACTER = -5;
    static final int COMMENT = -6;
    static final int ARROW = -7;
    static final int DOUBLE_COLON = -8;

    static final String TEXT_BLOCK = "\"\"\"";
    private static final char END_OF_FILE_MARK = 0x1A;
    private static final boolean[] ASCII_WORD_PART = new boolean[128];

    /** The brackets, and what may start a comment or a literal that holds one. */
    private static final boolean[] ASCII_STRUCTURE = new boolean[128];

    static {
        for (char c = '$'; c <= 'z'; c++) {
            ASCII_WORD_PART[c] = Character.isJavaIdentifierPart(c);
        }
        for (char c : "(){}[]/\"'".toCharArray()) {
            ASCII_STRUCTURE[c] = true;
        }
    }

    final String chars;

    /** A copy of the range, which starts at {@link #base}. Until the JIT is done, it reads faster than a string. */
    private final char[] window;

    private final int base;

    int kind;
    int start;
    int end;

    /** For a word, its {@link String#hashCode}. */
    int hash;

    Lexer(String chars) {
        this(chars, 0, chars.length());
    }

    Lexer(String chars, int from, int to) {
        this(chars, new char[to - from], from, from);
        chars.getChars(from, to, window, 0);
    }

    private Lexer(String chars, char[] window, int base, int from) {
        this.chars = chars;
        this.window = window;
        this.base = base;
        this.end = from;
    }

    /** A cursor whose next token is this one's current token. */
    Lexer again() {
        return new Lexer(chars, window, base, start);
    }

    /** Moves to the next token that is not a comment, and returns its kind. */
    int next() {
        do {
            advance();
        } while (kind == COMMENT);
        return kind;
    }

    /** A cursor on the token after this one. */
    Lexer peek() {
        Lexer ahead = new Lexer(chars, window, base, end);
        ahead.next();
        return ahead;
    }

    boolean is(String word) {
        return kind == WORD && hash == word.hashCode() && end - start == word.length() && chars.startsWith(word, start);
    }

    String text() {
        return chars.substring(start, end);
    }

    boolean opens() {
        return kind == '(' || kind == '{' || kind == '[';
    }

    boolean closes() {
        return kind == ')' || kind == '}' || kind == ']';
    }

    /** From an opening bracket, moves to the one that closes it. It passes most of a file, so it makes no tokens. */
    void skipGroup() {
        char[] text = window;
        int depth = 1;
        for (int at = end - base; at < text.length; at++) {
            char c = text[at];
            if (c >= ASCII_STRUCTURE.length || !ASCII_STRUCTURE[c]) {
                continue;
            }
            start = base + at;
            symbol(at);
            at = end - base - 1;
            depth += opens() ? 1 : closes() ? -1 : 0;
            if (depth == 0) {
                return;
            }
        }
        start = base + text.length;
        finish(END, text.length);
    }

    /** Moves to the next token or comment. */
    void advance() {
        char[] text = window;
        int at = end - base;
        while (at < text.length
                && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r' || text[at] == '\f')) {
            at++;
        }
        start = base + at;
        if (at == text.length) {
            finish(END, at);
        } else if (text[at] >= ASCII_WORD_PART.length || ASCII_WORD_PART[text[at]]) {
            word(at);
        } else {
            symbol(at);
        }
    }

    private void word(int first) {
        char[] text = window;
        int at = first;
        int sum = 0;
        for (; at < text.length; at++) {
            char c = text[at];
            if (!(c < ASCII_WORD_PART.length ? ASCII_WORD_PART[c] : isWideWordPart(at, first))) {
                break;
            }
            sum = 31 * sum + c;
        }
        if (at == first) {
            throw illegalCharacter();
        }
        hash = sum;
        boolean number = text[first] >= '0' && text[first] <= '9';
        finish(number ? NUMBER : WORD, number ? endOfFraction(at) : at);
    }

    /** Letters after the point, as in {@code 1.f}, belong to the number. */
    private int endOfFraction(int from) {
        int at = from;
        while (at < window.length && (window[at] == '.' || Character.isJavaIdentifierPart(window[at]))) {
            at++;
        }
        return at;
    }

    private boolean isWideWordPart(int at, int first) {
        boolean trailing = at > first && Character.isLowSurrogate(window[at]);
        return trailing || Character.isJavaIdentifierPart(Character.codePointAt(window, at));
    }

    private void symbol(int at) {
        char c = window[at];
        char following = at + 1 < window.length ? window[at + 1] : 0;
        if (c == '/' && following == '/') {
            finish(COMMENT, endOfLine(at));
        } else if (c == '/' && following == '*') {
            finish(COMMENT, endOfComment(at));
        } else if (c == '"' || c == '\'') {
            finish(c == '"' ? STRING : CHARACTER, endOfQuoted(at));
        } else if (c == '-' && following == '>') {
            finish(ARROW, at + 2);
        } else if (c == ':' && following == ':') {
            finish(DOUBLE_COLON, at + 2);
        } else if (c >= ' ' && c <= '~') {
            finish(c, at + 1);
        } else if (c == END_OF_FILE_MARK && at + 1 == window.length) {
            finish(END, at + 1);
        } else {
            throw illegalCharacter();
        }
    }

    private int endOfLine(int from) {
        int at = from;
        while (at < window.length && window[at] != '\n' && window[at] != '\r') {
            at++;
        }
        return at;
    }

    private int endOfComment(int from) {
        for (int at = from + 3; at < window.length; at++) {
            if (window[at] == '/' && window[at - 1] == '*') {
                return at + 1;
            }
        }
        throw new SyntaxError("syntax error: this comment is never closed", start);
    }

    private int endOfQuoted(int from) {
        boolean block = chars.startsWith(TEXT_BLOCK, start);
        for (int at = from + (block ? TEXT_BLOCK.length() : 1); at < window.length; at++) {
            char c = window[at];
            if (c == '\\') {
                at++;
            } else if (c == window[from] && (!block || chars.startsWith(TEXT_BLOCK, base + at))) {
                return at + (block ? TEXT_BLOCK.length() : 1);
            } else if (!block && (c == '\n' || c == '\r')) {
                break;
            }
        }
        throw new SyntaxError("syntax error: this quote is never closed", start);
    }

    private SyntaxError illegalCharacter() {
        int c = chars.codePointAt(start);
        String cause = c < ' ' || c == '\uFFFD'
                ? "binary data, or text in another encoding: found U+%04X"
                : "syntax error: illegal character U+%04X";
        return new SyntaxError(String.format(Locale.ROOT, cause, c), start);
    }

    private void finish(int found, int to) {
        kind = found;
        end = base + to;
    }
}
