package dev.safepool.lint.engine;

import dev.safepool.lint.finding.BaselineAnchors;
import dev.safepool.lint.finding.BaselineAnchors.AroundPool;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.rules.Violation;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Words a place in Java code without line numbers, so that a baseline finds it again after edits around it. */
final class CodeWording {
    /** The faults that a pool keeps when a fix rewrites its creation for another rule. */
    private static final Set<RuleId> OUTLIVE_A_REWRITE =
            Set.of(RuleId.LEAKED_POOL, RuleId.UNCLOSED_POOL, RuleId.UNNAMED_THREADS, RuleId.SILENT_REJECTION);

    private final Model model;
    private final Map<Method, BaselineAnchors> ofMethods = new HashMap<>();

    CodeWording(Model model) {
        this.model = model;
    }

    static String member(Node code) {
        if (!code.unit().source.file().isJava()) {
            return code.parent().name();
        }
        Node member = memberAround(code);
        if (member instanceof TypeDecl type) {
            return type.qualifiedName();
        }
        return member instanceof Unit ? "" : member.enclosingType().qualifiedName() + "#" + member.name();
    }

    /** A pool's thread factory is left out, so that naming its threads keeps its other findings in the baseline. */
    String code(Node node) {
        if (!node.unit().source.file().isJava()) {
            return ""; // Its key says which setting it is, however it is spelt and whatever its value.
        }
        Extent extent = Violation.extentOf(node);
        Node factory = model.factoryArgument(node);
        if (factory == null) {
            return tokens(node, extent.start(), extent.end());
        }
        String before = tokens(node, extent.start(), factory.start);
        return (before.endsWith(",") ? before.substring(0, before.length() - 1) : before)
                + tokens(node, factory.end, extent.end());
    }

    BaselineAnchors anchors(RuleId rule, Node node) {
        BaselineAnchors member = memberAround(node) instanceof Method method ? ofMethod(method) : BaselineAnchors.NONE;
        return new BaselineAnchors(member.parameters(), member.overloads(), aroundPool(rule, node));
    }

    /** A member of an anonymous class has no stable name, so the one around that class stands for it. */
    private static Node memberAround(Node code) {
        Node node = code;
        while (!(node instanceof Unit
                || isNamedType(node)
                || (node instanceof Declaration && isNamedType(node.parent())))) {
            node = node.parent();
        }
        return node;
    }

    private static boolean isNamedType(Node node) {
        return node instanceof TypeDecl type
                && !type.isAnonymous()
                && (type.parent() instanceof Unit || isNamedType(type.enclosingType()));
    }

    private BaselineAnchors ofMethod(Method method) {
        if (!method.isInitializer() && !ofMethods.containsKey(method)) {
            Map<Method, String> worded = new HashMap<>();
            method.enclosingType().methods(method.name()).stream()
                    .collect(Collectors.groupingBy(overload -> parameters(overload, TypeRef::simpleName)))
                    .forEach((simple, alike) -> alike.forEach(overload ->
                            worded.put(overload, alike.size() == 1 ? simple : parameters(overload, TypeRef::name))));
            Set<String> all = Set.copyOf(worded.values());
            worded.forEach(
                    (overload, parameters) -> ofMethods.put(overload, new BaselineAnchors(parameters, all, null)));
        }
        return ofMethods.getOrDefault(method, BaselineAnchors.NONE);
    }

    private static String parameters(Method method, Function<TypeRef, String> name) {
        return method.parameters.stream()
                .map(parameter -> erased(parameter.type, name))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String erased(TypeRef type, Function<TypeRef, String> name) {
        return type.name().equals(TypeRef.ARRAY) ? erased(type.arguments().get(0), name) + "[]" : name.apply(type);
    }

    private @Nullable AroundPool aroundPool(RuleId rule, Node node) {
        if (node instanceof Expr.Invocation call && model.makesPool(call)) {
            // A fix writes a builder or a constructor, and never one of the JDK's factory methods.
            boolean mayBeRewritten = call instanceof Expr.New
                    || !model.resolver().callee(call).owner().isJdk();
            return mayBeRewritten && OUTLIVE_A_REWRITE.contains(rule) ? new AroundPool("", "") : null;
        }
        Extent extent = Violation.extentOf(node);
        List<Node> pools = new ArrayList<>();
        node.children().forEach(child -> addPools(child, extent, pools));
        if (pools.isEmpty()) {
            return null;
        }
        Node last = pools.get(pools.size() - 1);
        while (last.parent() != node && last.parent() instanceof Expr.Call step && step.target() == last) {
            last = step;
        }
        return new AroundPool(tokens(node, extent.start(), pools.get(0).start), tokens(node, last.end, extent.end()));
    }

    /** What stands in braces is no part of a finding's code. */
    private void addPools(Node node, Extent within, List<Node> pools) {
        if (node.start < within.start()
                || node.end > within.end()
                || node instanceof Stmt
                || node instanceof TypeDecl
                || node instanceof Expr.NewArray) {
            return;
        }
        if (model.makesPool(node)) {
            pools.add(node);
        } else {
            node.children().forEach(child -> addPools(child, within, pools));
        }
    }

    private static String tokens(Node in, int start, int end) {
        return new Tokens(in.unit().code.chars(), start, end).canonical();
    }
}
