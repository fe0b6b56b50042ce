package dev.safepool.lint.engine;

import static com.github.javaparser.StaticJavaParser.parseExpression;
import static com.github.javaparser.StaticJavaParser.parseStatement;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Modifier;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.NodeList;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.expr.ThisExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.WhileStmt;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Changes to a program that keep its meaning. Each is made at about half of the places that allow it. */
final class Rewrites {
    private final CompilationUnit unit;
    private final Random random;

    Rewrites(CompilationUnit unit, Random random) {
        this.unit = unit;
        this.random = random;
    }

    void loopForms() {
        some(ForStmt.class, loop -> {
            loop.getUpdate()
                    .replaceAll(update -> update.toString().matches("\\w+\\+\\+")
                            ? parseExpression(List.of("++#", "# += 1", "# = # + 1")
                                    .get(random.nextInt(3))
                                    .replace(
                                            "#",
                                            update.asUnaryExpr().getExpression().toString()))
                            : update);
            if (loop.getCompare().orElse(null) instanceof BinaryExpr test
                    && test.getOperator() == BinaryExpr.Operator.LESS) {
                loop.setCompare(
                        new BinaryExpr(test.getRight().clone(), test.getLeft().clone(), BinaryExpr.Operator.GREATER));
            }
        });
        some(ForStmt.class, loop -> {
            if (loop.findAll(ContinueStmt.class).isEmpty()) {
                BlockStmt body = loop.getBody() instanceof BlockStmt block
                        ? block.clone()
                        : new BlockStmt().addStatement(loop.getBody().clone());
                loop.getUpdate().forEach(update -> body.addStatement(update.clone()));
                BlockStmt whole = new BlockStmt();
                loop.getInitialization().forEach(start -> whole.addStatement(start.clone()));
                loop.replace(whole.addStatement(new WhileStmt(
                        loop.getCompare().orElse(parseExpression("true")).clone(), body)));
            }
        });
    }

    void negations() {
        some(UnaryExpr.class, not -> {
            if (not.getOperator() == UnaryExpr.Operator.LOGICAL_COMPLEMENT
                    && not.findAll(TypePatternExpr.class).isEmpty()) {
                not.replace(parseExpression("(" + not.getExpression() + " == false)"));
            }
        });
        some(BinaryExpr.class, test -> {
            if (test.getOperator() == BinaryExpr.Operator.NOT_EQUALS) {
                test.replace(parseExpression("!(" + test.getLeft() + " == " + test.getRight() + ")"));
            }
        });
        some(
                IfStmt.class,
                choice -> choice.getElseStmt()
                        .ifPresent(otherwise -> choice.replace(new IfStmt(
                                new UnaryExpr(
                                        new EnclosedExpr(choice.getCondition().clone()),
                                        UnaryExpr.Operator.LOGICAL_COMPLEMENT),
                                new BlockStmt(new NodeList<>(otherwise.clone())),
                                choice.getThenStmt().clone()))));
    }

    void anonymousClasses() {
        some(LambdaExpr.class, task -> {
            if (task.getParentNode().orElseThrow() instanceof MethodCallExpr call
                    && call.getNameAsString().matches("execute|runAsync|schedule(At|With)Fixed\\w+")
                    && task.getParameters().isEmpty()
                    && task.findAll(ThisExpr.class).isEmpty()
                    && task.findAll(
                                    MethodCallExpr.class,
                                    inner -> inner.getScope().isEmpty()
                                            && inner.getNameAsString().equals("run"))
                            .isEmpty()) {
                Statement body = task.getBody().isBlockStmt()
                        ? task.getBody()
                        : new BlockStmt().addStatement(task.getBody().clone());
                task.replace(parseExpression("new Runnable() { @Override public void run() " + body + "}"));
            }
        });
    }

    /** Only a call that needs no local variable, and hands a task over or shuts a pool down. */
    void extractedHelpers() {
        some(ExpressionStmt.class, statement -> {
            MethodDeclaration method = around(statement, MethodDeclaration.class);
            if (method != null
                    && method.getParentNode().orElseThrow() instanceof ClassOrInterfaceDeclaration type
                    && !type.isInterface()
                    && statement.getParentNode().orElseThrow() instanceof BlockStmt
                    && statement.getExpression() instanceof MethodCallExpr call
                    && call.getNameAsString().matches("execute|submit|schedule\\w*|shutdown(Now)?")
                    && needsNoLocal(call, method)) {
                String name = "helper" + type.getMembers().size();
                type.addMethod(name, Modifier.Keyword.PRIVATE)
                        .setStatic(method.isStatic())
                        .createBody()
                        .addStatement(statement.clone());
                statement.replace(parseStatement(name + "();"));
            }
        });
    }

    void privateNames() {
        some(MethodDeclaration.class, method -> {
            String name = method.getNameAsString();
            List<MethodCallExpr> calls = unit.findAll(
                    MethodCallExpr.class, call -> call.getNameAsString().equals(name));
            if (method.isPrivate()
                    && unit.findAll(
                                            MethodDeclaration.class,
                                            other -> other.getNameAsString().equals(name))
                                    .size()
                            == 1
                    && unit.findAll(
                                    MethodReferenceExpr.class,
                                    reference -> reference.getIdentifier().equals(name))
                            .isEmpty()
                    && calls.stream().allMatch(call -> call.getScope().isEmpty())) {
                String renamed = "q" + random.nextInt(1_000_000);
                calls.forEach(call -> call.setName(renamed));
                method.setName(renamed);
            }
        });
    }

    private static boolean needsNoLocal(MethodCallExpr call, MethodDeclaration method) {
        Set<String> locals = Stream.of(Parameter.class, VariableDeclarator.class, TypePatternExpr.class)
                .flatMap(kind -> method.findAll(kind).stream())
                .filter(declaration -> !call.isAncestorOf(declaration))
                .flatMap(declaration -> declaration.getChildNodes().stream().filter(SimpleName.class::isInstance))
                .map(Node::toString)
                .collect(Collectors.toSet());
        return call.findAll(NameExpr.class).stream().noneMatch(name -> locals.contains(name.getNameAsString()))
                && call.findAll(MethodReferenceExpr.class).stream()
                        .noneMatch(reference ->
                                locals.contains(reference.getScope().toString()))
                && around(method, ObjectCreationExpr.class) == null;
    }

    private static <T> T around(Node node, Class<T> kind) {
        return node.stream(Node.TreeTraversal.PARENTS)
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElse(null);
    }

    /** Inner places first, so that a copy of an outer one has their changes. */
    private <T extends Node> void some(Class<T> kind, Consumer<T> rewrite) {
        unit.findAll(kind, Node.TreeTraversal.POSTORDER).stream()
                .filter(any -> random.nextBoolean())
                .toList()
                .forEach(rewrite);
    }
}
