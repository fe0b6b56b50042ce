package dev.safepool.lint.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Parentheses leave no node. */
public abstract class Expr extends Node {
    Expr(Extent extent, @Nullable Object... parts) {
        super(extent, parts);
    }

    /** Code that runs a method or a constructor, now or, for a method reference, later. */
    public abstract static class Invocation extends Expr {
        public final List<Expr> arguments;

        Invocation(Extent extent, @Nullable Expr target, List<Expr> arguments, @Nullable TypeDecl body) {
            super(extent, target, arguments, body);
            this.arguments = arguments;
        }

        /** What stands before the dot or the double colon. */
        public @Nullable Expr target() {
            return null;
        }
    }

    /**
     * The value is null, a {@code String} with its escapes as written, or the box of the literal's type. The 2147483648
     * that may follow a minus is {@code Integer.MIN_VALUE}, which is its own negation.
     */
    public static final class Literal extends Expr {
        public final @Nullable Object value;

        public Literal(Extent extent, @Nullable Object value) {
            super(extent);
            this.value = value;
        }
    }

    /** A variable, or the first part of a qualified name. */
    public static final class Name extends Expr {
        private final String name;

        public Name(Extent extent, String name) {
            super(extent);
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }
    }

    /** A field access, or a later part of a qualified name. */
    public static final class Select extends Expr {
        public final Expr target;
        private final String name;

        public Select(Extent extent, Expr target, String name) {
            super(extent, target);
            this.target = target;
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }
    }

    /** {@code this} or {@code super}, with the class that qualifies it, if any. */
    public static final class Self extends Expr {
        public final boolean isSuper;
        public final @Nullable String qualifier;

        public Self(Extent extent, boolean isSuper, @Nullable String qualifier) {
            super(extent);
            this.isSuper = isSuper;
            this.qualifier = qualifier;
        }
    }

    public static final class Call extends Invocation {
        private final @Nullable Expr target;
        private final String name;
        public final int nameStart;

        public Call(Extent extent, @Nullable Expr target, String name, int nameStart, List<Expr> arguments) {
            super(extent, target, arguments, null);
            this.target = target;
            this.name = name;
            this.nameStart = nameStart;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public @Nullable Expr target() {
            return target;
        }
    }

    /** Its name is {@code new} if it refers to a constructor. */
    public static final class MethodRef extends Invocation {
        private final Expr target;
        private final String name;

        public MethodRef(Extent extent, Expr target, String name) {
            super(extent, target, List.of(), null);
            this.target = target;
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public Expr target() {
            return target;
        }
    }

    public static final class New extends Invocation {
        public final TypeRef type;
        public final @Nullable TypeDecl body;

        public New(Extent extent, @Nullable Expr outer, TypeRef type, List<Expr> arguments, @Nullable TypeDecl body) {
            super(extent, outer, arguments, body);
            this.type = type;
            this.body = body;
        }

        @Override
        public String name() {
            return type.simpleName();
        }
    }

    /** {@code this(...)} or {@code super(...)}. */
    public static final class ConstructorCall extends Invocation {
        public final boolean isSuper;

        public ConstructorCall(Extent extent, boolean isSuper, List<Expr> arguments) {
            super(extent, null, arguments, null);
            this.isSuper = isSuper;
        }

        @Override
        public String name() {
            return isSuper ? "super" : "this";
        }
    }

    /** The body is a block or an expression. */
    public static final class Lambda extends Expr {
        public final List<Variable> parameters;
        public final Node body;

        public Lambda(Extent extent, List<Variable> parameters, Node body) {
            super(extent, parameters, body);
            this.parameters = parameters;
            this.body = body;
        }
    }

    /** The operator is {@code =} or a compound one. */
    public static final class Assign extends Expr {
        public final Expr target;
        public final String operator;
        public final Expr value;

        public Assign(Extent extent, Expr target, String operator, Expr value) {
            super(extent, target, value);
            this.target = target;
            this.operator = operator;
            this.value = value;
        }
    }

    public static final class Binary extends Expr {
        public final Expr left;
        public final String operator;
        public final Expr right;

        public Binary(Extent extent, Expr left, String operator, Expr right) {
            super(extent, left, right);
            this.left = left;
            this.operator = operator;
            this.right = right;
        }
    }

    public static final class Unary extends Expr {
        public final String operator;
        public final Expr operand;

        public Unary(Extent extent, String operator, Expr operand) {
            super(extent, operand);
            this.operator = operator;
            this.operand = operand;
        }
    }

    public static final class Conditional extends Expr {
        public final Expr condition;
        public final Expr whenTrue;
        public final Expr whenFalse;

        public Conditional(Extent extent, Expr condition, Expr whenTrue, Expr whenFalse) {
            super(extent, condition, whenTrue, whenFalse);
            this.condition = condition;
            this.whenTrue = whenTrue;
            this.whenFalse = whenFalse;
        }
    }

    public static final class Cast extends Expr {
        public final TypeRef type;
        public final Expr operand;

        public Cast(Extent extent, TypeRef type, Expr operand) {
            super(extent, operand);
            this.type = type;
            this.operand = operand;
        }
    }

    public static final class InstanceOf extends Expr {
        public final Expr operand;
        public final TypeRef type;
        public final List<Variable> bindings;

        public InstanceOf(Extent extent, Expr operand, TypeRef type, List<Variable> bindings) {
            super(extent, operand, bindings);
            this.operand = operand;
            this.type = type;
            this.bindings = bindings;
        }
    }

    /** A switch expression, or a switch statement when its parent is a {@link Stmt.Eval}. */
    public static final class Switch extends Expr {
        public final Expr selector;
        public final List<Stmt.Case> cases;

        public Switch(Extent extent, Expr selector, List<Stmt.Case> cases) {
            super(extent, selector, cases);
            this.selector = selector;
            this.cases = cases;
        }
    }

    public static final class Index extends Expr {
        public final Expr array;
        public final Expr index;

        public Index(Extent extent, Expr array, Expr index) {
            super(extent, array, index);
            this.array = array;
            this.index = index;
        }
    }

    public static final class NewArray extends Expr {
        public final List<Expr> sizes;
        public final List<Expr> elements;

        public NewArray(Extent extent, List<Expr> sizes, List<Expr> elements) {
            super(extent, sizes, elements);
            this.sizes = sizes;
            this.elements = elements;
        }
    }

    /** {@code Type.class}. */
    public static final class ClassLiteral extends Expr {
        public final TypeRef type;

        public ClassLiteral(Extent extent, TypeRef type) {
            super(extent);
            this.type = type;
        }
    }
}
