package dev.safepool.lint.syntax;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParseStart;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.Providers;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.stmt.BlockStmt;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs JavaParser, for all threads of a run. A {@link Fragment} has no names, and most code comes in a few shapes
 * such as {@code x.x(x);}, so their trees are kept and used again. Nothing changes such a tree.
 */
public final class ShapeParser {
    /** Longer lines seldom come twice. */
    private static final int LONGEST_KEPT = 64;
    /** Of each kind, so that the trees take a small part of any heap. */
    private static final int MOST_KEPT = 6_000;

    /** A parser's buffers cost more to set up than most lines do to parse. */
    private static final ThreadLocal<JavaParser> PARSER = ThreadLocal.withInitial(ShapeParser::newParser);

    final Shapes<CompilationUnit> files = new Shapes<>(ParseStart.COMPILATION_UNIT);
    final Shapes<TypeDeclaration<?>> types = new Shapes<>(ParseStart.TYPE_DECLARATION);
    final Shapes<BodyDeclaration<?>> members = new Shapes<>(ParseStart.CLASS_BODY);
    final Shapes<BlockStmt> blocks = new Shapes<>(ParseStart.BLOCK);

    private static JavaParser newParser() {
        ParserConfiguration configuration =
                new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_25);
        configuration.getProcessors().clear(); // They validate and attach comments, which doubles the time.
        return new JavaParser(configuration);
    }

    /** The lines of one kind. */
    static final class Shapes<N extends com.github.javaparser.ast.Node> {
        private final ParseStart<N> start;
        private final Map<String, ParseResult<N>> kept = new ConcurrentHashMap<>();

        private Shapes(ParseStart<N> start) {
            this.start = start;
        }

        ParseResult<N> parse(String line) {
            ParseResult<N> result = kept.get(line);
            if (result == null) {
                result = PARSER.get().parse(start, Providers.provider(line));
                if (line.length() <= LONGEST_KEPT) {
                    kept.put(line, result);
                }
                if (kept.size() > MOST_KEPT) {
                    kept.clear();
                }
            }
            return result;
        }
    }
}
