package dev.safepool.lint.syntax;

import com.github.javaparser.ParseException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.Problem;
import com.github.javaparser.TokenRange;
import dev.safepool.lint.tree.Code;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.LazyStatements;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Parses the members and statements of one file. */
final class MemberParser implements LazyStatements.Parser {
    private final ShapeParser shapes;

    private final Code code;
    private final Consumer<SyntaxError> onError;

    MemberParser(ShapeParser shapes, Code code, Consumer<SyntaxError> onError) {
        this.shapes = shapes;
        this.code = code;
        this.onError = onError;
    }

    /** The opening is that of the type in which the member must stand to be valid, or empty if any class will do. */
    Function<Extent, List<Declaration>> membersIn(String opening) {
        return extent -> parseMember(extent, opening);
    }

    private List<Declaration> parseMember(Extent extent, String opening) {
        try {
            if (!opening.isEmpty()) {
                return members(new Fragment(code.chars(), opening, extent, "}"));
            }
            Fragment member = new Fragment(code.chars(), "", extent, "");
            return new DeclarationLowering(member, this).members(List.of(parse(shapes.members, member)));
        } catch (SyntaxError error) {
            onError.accept(error);
            return List.of();
        }
    }

    /** The extent ends where the type's members begin. */
    Supplier<TypeDecl.Header> header(Extent extent) {
        return () -> parseHeader(extent);
    }

    private TypeDecl.Header parseHeader(Extent extent) {
        try {
            Fragment file = new Fragment(code.chars(), "", extent, "}");
            return new DeclarationLowering(file, this)
                    .header(parse(shapes.files, file).getType(0));
        } catch (SyntaxError error) {
            onError.accept(error);
            return TypeDecl.Header.extending(extent.start(), List.of());
        }
    }

    /** The extent includes the braces. */
    List<Declaration> anonymousBody(Extent extent) {
        Fragment type = new Fragment(code.chars(), "class A", extent, "");
        return new DeclarationLowering(type, this)
                .members(parse(shapes.types, type).getMembers());
    }

    @Override
    public List<LazyStatements> passages(Extent block) {
        try {
            return BlockOutliner.outline(code.chars(), block);
        } catch (SyntaxError error) {
            onError.accept(error);
            return List.of();
        }
    }

    @Override
    public List<Node> statements(Extent passage) {
        try {
            Fragment block = new Fragment(code.chars(), "{", passage, "}");
            return new DeclarationLowering(block, this)
                    .statements.all(parse(shapes.blocks, block).getStatements());
        } catch (SyntaxError error) {
            onError.accept(error);
            return List.of();
        }
    }

    private List<Declaration> members(Fragment fragment) {
        return new DeclarationLowering(fragment, this)
                .members(parse(shapes.files, fragment).getType(0).getMembers());
    }

    private <N extends com.github.javaparser.ast.Node> N parse(ShapeParser.Shapes<N> kind, Fragment fragment) {
        ParseResult<N> result = kind.parse(fragment.line());
        if (!result.isSuccessful()) {
            throw describe(result.getProblem(0), fragment);
        }
        return result.getResult().orElseThrow();
    }

    private SyntaxError describe(Problem problem, Fragment fragment) {
        if (problem.getCause().orElse(null) instanceof ParseException unexpected && unexpected.currentToken != null) {
            int from = fragment.tokenFrom(unexpected.currentToken.next.beginColumn);
            Lexer lexer = new Tokens(code.chars(), from, code.chars().length()).onFirstToken();
            String token = lexer.kind == Lexer.STRING ? "string" : "'" + lexer.text() + "'";
            return new SyntaxError("syntax error: unexpected " + token, lexer.start);
        }
        int column = problem.getLocation()
                .flatMap(TokenRange::toRange)
                .map(range -> range.begin.column)
                .orElse(1);
        // JavaParser casts whatever stands in the parentheses before an arrow to a name.
        String reason = problem.getCause().orElse(null) instanceof ClassCastException
                ? "a lambda's parameter is not a name"
                : problem.getMessage().lines().findFirst().orElse("");
        return new SyntaxError(
                "syntax error: " + reason.replaceAll(" at line \\d+, column \\d+", ""), fragment.start(column));
    }
}
