package dev.safepool.lint.syntax;

import static dev.safepool.lint.syntax.DeclarationLowering.map;

import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.ArrayInitializerExpr;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MemberValuePair;
import com.github.javaparser.ast.expr.Name;
import com.github.javaparser.ast.expr.NormalAnnotationExpr;
import com.github.javaparser.ast.expr.SingleMemberAnnotationExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import dev.safepool.lint.tree.Modifiers;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Translates JavaParser's annotations. */
final class AnnotationLowering {
    private final DeclarationLowering declarations;

    AnnotationLowering(DeclarationLowering declarations) {
        this.declarations = declarations;
    }

    Modifiers.Annotation lower(AnnotationExpr annotation) {
        Map<String, List<String>> attributes = new HashMap<>();
        if (annotation instanceof SingleMemberAnnotationExpr single) {
            attributes.put("value", values(single.getMemberValue()));
        } else if (annotation instanceof NormalAnnotationExpr normal) {
            for (MemberValuePair pair : normal.getPairs()) {
                attributes.put(declarations.lastWord(pair.getName()), values(pair.getValue()));
            }
        }
        List<StringLiteralExpr> strings =
                attributes.isEmpty() ? List.of() : annotation.findAll(StringLiteralExpr.class);
        return new Modifiers.Annotation(
                name(annotation.getName()),
                declarations.extent(annotation),
                map(strings, declarations.expressions::string),
                Map.copyOf(attributes));
    }

    private String name(Name name) {
        String last = declarations.lastWord(name);
        return name.getQualifier().isPresent() ? name(name.getQualifier().get()) + "." + last : last;
    }

    private List<String> values(Expression value) {
        return value instanceof ArrayInitializerExpr array ? map(array.getValues(), this::text) : List.of(text(value));
    }

    private String text(Expression value) {
        StringBuilder text = new StringBuilder();
        return appendLiterals(value, text) ? text.toString() : declarations.fragment.code(declarations.extent(value));
    }

    /** False unless the value is made of string literals alone. */
    private boolean appendLiterals(Expression value, StringBuilder text) {
        if (value instanceof StringLiteralExpr literal) {
            text.append(declarations.expressions.string(literal));
            return true;
        } else if (value instanceof EnclosedExpr enclosed) {
            return appendLiterals(enclosed.getInner(), text);
        }
        return value instanceof BinaryExpr sum
                && sum.getOperator() == BinaryExpr.Operator.PLUS
                && appendLiterals(sum.getLeft(), text)
                && appendLiterals(sum.getRight(), text);
    }
}
