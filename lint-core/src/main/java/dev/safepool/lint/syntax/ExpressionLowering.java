package dev.safepool.lint.syntax;

import static dev.safepool.lint.syntax.DeclarationLowering.map;

import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.ArrayCreationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.AssignExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.CharLiteralExpr;
import com.github.javaparser.ast.expr.ClassExpr;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.DoubleLiteralExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.LiteralStringValueExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.RecordPatternExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.SuperExpr;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Translates JavaParser's expressions. */
final class ExpressionLowering {
    private final DeclarationLowering declarations;

    ExpressionLowering(DeclarationLowering declarations) {
        this.declarations = declarations;
    }

    List<Expr> all(List<Expression> expressions) {
        Expr[] lowered = new Expr[expressions.size()];
        for (int i = 0; i < lowered.length; i++) {
            lowered[i] = lower(expressions.get(i));
        }
        return List.of(lowered);
    }

    @Nullable
    Expr optional(Optional<Expression> expression) {
        return expression.isPresent() ? lower(expression.get()) : null;
    }

    Expr lower(Expression expression) {
        Extent at = declarations.extent(expression);
        if (expression instanceof NameExpr e) {
            return new Expr.Name(at, declarations.lastWord(e.getName()));
        } else if (expression instanceof MethodCallExpr e) {
            int nameStart = declarations.extent(e.getName()).start();
            return new Expr.Call(
                    at, optional(e.getScope()), declarations.lastWord(e.getName()), nameStart, all(e.getArguments()));
        } else if (expression instanceof FieldAccessExpr e) {
            return new Expr.Select(at, lower(e.getScope()), declarations.lastWord(e.getName()));
        } else if (expression instanceof LiteralExpr e) {
            return new Expr.Literal(at, value(e));
        } else if (expression instanceof BinaryExpr e) {
            return new Expr.Binary(at, lower(e.getLeft()), e.getOperator().asString(), lower(e.getRight()));
        } else if (expression instanceof AssignExpr e) {
            return new Expr.Assign(at, lower(e.getTarget()), e.getOperator().asString(), lower(e.getValue()));
        } else if (expression instanceof ThisExpr e) {
            return new Expr.Self(
                    at, false, e.getTypeName().map(declarations::lastWord).orElse(null));
        } else if (expression instanceof SuperExpr) {
            return new Expr.Self(at, true, null);
        } else if (expression instanceof ObjectCreationExpr e) {
            return creation(at, e);
        } else if (expression instanceof UnaryExpr e) {
            return new Expr.Unary(at, e.getOperator().asString(), lower(e.getExpression()));
        } else if (expression instanceof EnclosedExpr e) {
            return lower(e.getInner());
        } else if (expression instanceof ConditionalExpr e) {
            return new Expr.Conditional(at, lower(e.getCondition()), lower(e.getThenExpr()), lower(e.getElseExpr()));
        } else if (expression instanceof CastExpr e) {
            return new Expr.Cast(at, declarations.type(e.getType()), lower(e.getExpression()));
        } else if (expression instanceof LambdaExpr e) {
            return new Expr.Lambda(
                    at,
                    map(e.getParameters(), declarations::parameter),
                    e.getBody() instanceof ExpressionStmt body
                            ? lower(body.getExpression())
                            : declarations.statements.block(e.getBody().asBlockStmt()));
        } else if (expression instanceof MethodReferenceExpr e) {
            return reference(at, e.getScope(), declarations.lastWord(e));
        } else if (expression instanceof TypeExpr e) {
            return e.getType() instanceof ClassOrInterfaceType named
                    ? asName(named)
                    : new Expr.ClassLiteral(at, declarations.type(e.getType()));
        } else if (expression instanceof ClassExpr e) {
            return new Expr.ClassLiteral(at, declarations.type(e.getType()));
        } else if (expression instanceof InstanceOfExpr e) {
            List<Variable> bindings = e.getPattern().map(this::bindings).orElse(List.of());
            return new Expr.InstanceOf(at, lower(e.getExpression()), declarations.type(e.getType()), bindings);
        } else if (expression instanceof SwitchExpr e) {
            return declarations.statements.choice(at, e, true);
        } else if (expression instanceof ArrayAccessExpr e) {
            return new Expr.Index(at, lower(e.getName()), lower(e.getIndex()));
        } else if (expression instanceof ArrayInitializerExpr e) {
            return new Expr.NewArray(at, List.of(), all(e.getValues()));
        } else if (expression instanceof ArrayCreationExpr e) {
            List<Expr> sizes = new ArrayList<>();
            e.getLevels().forEach(level -> level.getDimension().ifPresent(size -> sizes.add(lower(size))));
            return new Expr.NewArray(
                    at,
                    sizes,
                    e.getInitializer().map(values -> all(values.getValues())).orElse(List.of()));
        }
        throw new SyntaxError("syntax error: an expression is expected here", at.start());
    }

    private Expr creation(Extent at, ObjectCreationExpr creation) {
        TypeRef type = declarations.type(creation.getType());
        TypeDecl body = null;
        if (creation.getAnonymousClassBody().isPresent()) {
            Extent emptied = declarations.fragment.emptiedBraces(at.end());
            List<BodyDeclaration<?>> kept = creation.getAnonymousClassBody().get();
            if (emptied != null) {
                body = declarations.anonymousType(emptied, type, declarations.parser.anonymousBody(emptied));
            } else if (!kept.isEmpty()) {
                body = declarations.anonymousType(
                        declarations.extent(kept.get(0), creation), type, declarations.members(kept));
            }
        }
        return new Expr.New(at, optional(creation.getScope()), type, all(creation.getArguments()), body);
    }

    /** JavaParser takes the {@code pool} of {@code pool::shutdown} for a type; only scopes can tell. */
    private Expr asName(ClassOrInterfaceType type) {
        Extent at = declarations.extent(type);
        return type.getScope().isPresent()
                ? new Expr.Select(at, asName(type.getScope().get()), declarations.lastWord(type.getName()))
                : new Expr.Name(at, declarations.lastWord(type.getName()));
    }

    /** JavaParser lets a cast before {@code this::m} take only the {@code this}. */
    private Expr reference(Extent at, Expression scope, String name) {
        if (scope instanceof CastExpr cast) {
            Extent operand =
                    new Extent(declarations.extent(cast.getExpression()).start(), at.end());
            return new Expr.Cast(at, declarations.type(cast.getType()), reference(operand, cast.getExpression(), name));
        }
        return new Expr.MethodRef(at, lower(scope), name);
    }

    private TypeRef typeOf(PatternExpr pattern) {
        TypeRef written = declarations.type(pattern.getType());
        return written.isInferred() && pattern.getParentNode().orElse(null) instanceof RecordPatternExpr whole
                ? TypeRef.componentOf(typeOf(whole), positionIn(whole, pattern))
                : written;
    }

    private static int positionIn(RecordPatternExpr whole, PatternExpr part) {
        return (int) whole.getPatternList().stream()
                .takeWhile(other -> !other.getRange().equals(part.getRange()))
                .count();
    }

    List<Variable> bindings(PatternExpr pattern) {
        return map(
                pattern.findAll(TypePatternExpr.class),
                binding -> new Variable(
                        declarations.extent(binding.getName()),
                        Modifiers.NONE,
                        typeOf(binding),
                        declarations.lastWord(binding.getName()),
                        null));
    }

    private @Nullable Object value(LiteralExpr literal) {
        if (literal instanceof StringLiteralExpr string) {
            return string(string);
        } else if (literal instanceof BooleanLiteralExpr truth) {
            return truth.getValue();
        } else if (literal instanceof CharLiteralExpr) {
            return character(declarations.extent(literal));
        } else if (literal instanceof LiteralStringValueExpr number) {
            try {
                String digits = number.getValue().replace("_", "").toLowerCase(Locale.ROOT);
                return number instanceof DoubleLiteralExpr ? fraction(digits) : integer(digits);
            } catch (NumberFormatException malformed) {
                throw new SyntaxError(
                        "syntax error: malformed number",
                        declarations.extent(literal).start());
            }
        }
        return null;
    }

    private char character(Extent at) {
        String quoted = declarations.fragment.code(at);
        try {
            return quoted.translateEscapes().charAt(1);
        } catch (IllegalArgumentException malformed) {
            throw new SyntaxError("syntax error: malformed escape", at.start());
        }
    }

    private static Number fraction(String literal) {
        if (literal.endsWith("f")) {
            return Float.valueOf(literal);
        }
        return Double.valueOf(literal);
    }

    private static Number integer(String literal) {
        String digits = literal.replace("l", "");
        int radix = digits.startsWith("0x") ? 16 : digits.startsWith("0b") ? 2 : digits.startsWith("0") ? 8 : 10;
        BigInteger value = new BigInteger(radix == 16 || radix == 2 ? digits.substring(2) : digits, radix);
        if (literal.endsWith("l")) {
            return value.longValue();
        }
        return value.intValue();
    }

    /** The text between the quotes, with its escapes as written. */
    String string(StringLiteralExpr literal) {
        String quoted = declarations.fragment.code(declarations.extent(literal));
        if (quoted.startsWith(Lexer.TEXT_BLOCK)) {
            String lines = quoted.substring(Lexer.TEXT_BLOCK.length(), quoted.length() - Lexer.TEXT_BLOCK.length())
                    .stripIndent();
            return lines.substring(lines.indexOf('\n') + 1);
        }
        return quoted.substring(1, quoted.length() - 1);
    }
}
