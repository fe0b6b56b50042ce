package dev.safepool.lint.syntax;

import static dev.safepool.lint.syntax.DeclarationLowering.map;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.LocalClassDeclarationStmt;
import com.github.javaparser.ast.stmt.LocalRecordDeclarationStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.stmt.WhileStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import com.github.javaparser.ast.type.UnionType;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;

/** Translates JavaParser's statements. */
final class StatementLowering {
    private final DeclarationLowering declarations;

    StatementLowering(DeclarationLowering declarations) {
        this.declarations = declarations;
    }

    Stmt.Block block(BlockStmt block) {
        Extent at = declarations.extent(block);
        if (declarations.fragment.emptiedBraces(at.end()) == null) {
            return new Stmt.Block(at, all(block.getStatements()));
        }
        return new Stmt.Block(at, declarations.parser);
    }

    List<Node> all(List<Statement> statements) {
        List<Node> lowered = new ArrayList<>(statements.size());
        for (Statement statement : statements) {
            if (statement instanceof ExpressionStmt simple
                    && simple.getExpression() instanceof VariableDeclarationExpr local) {
                lowered.addAll(variables(local));
            } else {
                lowered.add(statement(statement));
            }
        }
        return lowered;
    }

    private Node statement(Statement statement) {
        Extent at = declarations.extent(statement);
        ExpressionLowering expressions = declarations.expressions;
        if (statement instanceof ExpressionStmt s) {
            return new Stmt.Eval(at, lower(s.getExpression()));
        } else if (statement instanceof BlockStmt s) {
            return block(s);
        } else if (statement instanceof IfStmt s) {
            Node otherwise = s.hasElseBranch() ? statement(s.getElseStmt().orElseThrow()) : null;
            return new Stmt.If(at, lower(s.getCondition()), statement(s.getThenStmt()), otherwise);
        } else if (statement instanceof ReturnStmt s) {
            return new Stmt.Return(at, expressions.optional(s.getExpression()));
        } else if (statement instanceof ThrowStmt s) {
            return new Stmt.Throw(at, lower(s.getExpression()));
        } else if (statement instanceof TryStmt s) {
            return new Stmt.Try(
                    at,
                    setup(s.getResources()),
                    block(s.getTryBlock()),
                    map(s.getCatchClauses(), this::handler),
                    s.getFinallyBlock().map(this::block).orElse(null));
        } else if (statement instanceof ForEachStmt s) {
            return new Stmt.ForEach(
                    at, variables(s.getVariable()).get(0), lower(s.getIterable()), statement(s.getBody()));
        } else if (statement instanceof ForStmt s) {
            Expr condition = expressions.optional(s.getCompare());
            return new Stmt.Loop(
                    at, setup(s.getInitialization()), condition, setup(s.getUpdate()), statement(s.getBody()));
        } else if (statement instanceof WhileStmt s) {
            return new Stmt.Loop(at, List.of(), lower(s.getCondition()), List.of(), statement(s.getBody()));
        } else if (statement instanceof DoStmt s) {
            return new Stmt.Loop(at, statement(s.getBody()), lower(s.getCondition()));
        } else if (statement instanceof SynchronizedStmt s) {
            return new Stmt.Synchronized(at, lower(s.getExpression()), block(s.getBody()));
        } else if (statement instanceof SwitchStmt s) {
            return new Stmt.Eval(at, choice(at, s, false));
        } else if (statement instanceof ExplicitConstructorInvocationStmt s) {
            return new Stmt.Eval(
                    at,
                    new Expr.ConstructorCall(
                            new Extent(at.start(), at.end() - 1), !s.isThis(), expressions.all(s.getArguments())));
        } else if (statement instanceof YieldStmt s) {
            return new Stmt.Yield(at, lower(s.getExpression()));
        } else if (statement instanceof LabeledStmt s) {
            Node labelled = statement(s.getStatement());
            if (labelled instanceof Stmt target) {
                target.addLabel(declarations.lastWord(s.getLabel()));
            }
            return labelled;
        } else if (statement instanceof BreakStmt s) {
            return new Stmt.Jump(
                    at, true, s.getLabel().map(declarations::lastWord).orElse(null));
        } else if (statement instanceof ContinueStmt s) {
            return new Stmt.Jump(
                    at, false, s.getLabel().map(declarations::lastWord).orElse(null));
        } else if (statement instanceof AssertStmt s) {
            return new Stmt.Assert(at, lower(s.getCheck()), expressions.optional(s.getMessage()));
        } else if (statement instanceof LocalClassDeclarationStmt s) {
            return declarations.localType(s.getClassDeclaration());
        } else if (statement instanceof LocalRecordDeclarationStmt s) {
            return declarations.localType(s.getRecordDeclaration());
        }
        return new Stmt.Block(at, List.of());
    }

    Expr.Switch choice(Extent at, SwitchNode choice, boolean hasValue) {
        return new Expr.Switch(
                at, lower(choice.getSelector()), map(choice.getEntries(), entry -> arm(entry, hasValue)));
    }

    private Stmt.Case arm(SwitchEntry entry, boolean hasValue) {
        List<Node> labels = new ArrayList<>();
        for (Expression label : entry.getLabels()) {
            labels.addAll(
                    label instanceof PatternExpr pattern
                            ? declarations.expressions.bindings(pattern)
                            : List.of(lower(label)));
        }
        List<Node> body;
        if (entry.getType() == SwitchEntry.Type.BLOCK) {
            body = List.of(statement(entry.getStatement(0)));
        } else if (entry.getType() == SwitchEntry.Type.EXPRESSION) {
            Expr value = lower(entry.getStatement(0).asExpressionStmt().getExpression());
            Extent at = new Extent(value.start, value.end);
            body = List.of(hasValue ? new Stmt.Yield(at, value) : new Stmt.Eval(at, value));
        } else {
            body = all(entry.getStatements());
        }
        return new Stmt.Case(
                declarations.extent(entry),
                entry.isDefault() ? List.of() : labels,
                entry.isDefault(),
                declarations.expressions.optional(entry.getGuard()),
                entry.getType() != SwitchEntry.Type.STATEMENT_GROUP,
                body);
    }

    private Stmt.Catch handler(CatchClause clause) {
        Variable variable = declarations.parameter(clause.getParameter());
        return new Stmt.Catch(
                declarations.extent(clause),
                variable,
                clause.getParameter().getType() instanceof UnionType union
                        ? map(union.getElements(), declarations::type)
                        : List.of(variable.type),
                block(clause.getBody()));
    }

    private List<Node> setup(List<Expression> parts) {
        List<Node> lowered = new ArrayList<>();
        for (Expression part : parts) {
            lowered.addAll(part instanceof VariableDeclarationExpr local ? variables(local) : List.of(lower(part)));
        }
        return lowered;
    }

    private List<Variable> variables(VariableDeclarationExpr declaration) {
        return declarations.variables(declaration, declaration.getVariables());
    }

    private Expr lower(Expression expression) {
        return declarations.expressions.lower(expression);
    }
}
