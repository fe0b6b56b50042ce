package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Local variables and local classes stand among statements as themselves. */
public abstract class Stmt extends Node {
    private List<String> jumpLabels = List.of();

    Stmt(Extent extent, @Nullable Object... parts) {
        super(extent, parts);
    }

    /** Makes this statement the target of the jumps that name the label. Labels leave no node of their own. */
    public final void addLabel(String label) {
        jumpLabels = new ArrayList<>(jumpLabels);
        jumpLabels.add(label);
    }

    public static final class Block extends Stmt {
        /** Null once all of its statements are parsed. */
        private volatile @Nullable LazyBlock unparsed;

        public Block(Extent extent, List<Node> statements) {
            super(extent, statements);
        }

        /** A block whose statements are each parsed when they are first asked for. */
        public Block(Extent extent, LazyStatements.Parser parser) {
            super(extent);
            unparsed = new LazyBlock(this, parser);
        }

        @Override
        Node[] childArray() {
            if (unparsed != null) {
                parse();
            }
            return super.childArray();
        }

        private synchronized void parse() {
            LazyBlock pending = unparsed;
            if (pending != null) {
                setChildren(pending.all());
                unparsed = null;
            }
        }

        @Override
        public List<Node> childrenThatMayDeclare(String name) {
            LazyBlock pending = unparsed;
            if (pending != null) {
                synchronized (this) {
                    if (pending.areFew()) {
                        return new NodeView(pending.thatMayDeclare(name));
                    }
                }
            }
            return children();
        }

        @Override
        @Nullable
        Node childAt(int offset) {
            LazyBlock pending = unparsed;
            if (pending == null) {
                return super.childAt(offset);
            }
            synchronized (this) {
                return pending.at(offset);
            }
        }
    }

    /** An expression whose value is dropped. */
    public static final class Eval extends Stmt {
        public final Expr expression;

        public Eval(Extent extent, Expr expression) {
            super(extent, expression);
            this.expression = expression;
        }
    }

    public static final class If extends Stmt {
        public final Expr condition;
        public final Node whenTrue;
        public final @Nullable Node whenFalse;

        public If(Extent extent, Expr condition, Node whenTrue, @Nullable Node whenFalse) {
            super(extent, condition, whenTrue, whenFalse);
            this.condition = condition;
            this.whenTrue = whenTrue;
            this.whenFalse = whenFalse;
        }
    }

    /** A {@code for}, {@code while} or {@code do} loop. */
    public static final class Loop extends Stmt {
        public final List<Node> setup;
        public final @Nullable Expr condition;
        public final List<Node> updates;
        public final Node body;

        /** False for a {@code do} loop. */
        public final boolean testsFirst;

        public Loop(Extent extent, List<Node> setup, @Nullable Expr condition, List<Node> updates, Node body) {
            super(extent, setup, condition, updates, body);
            this.testsFirst = true;
            this.setup = setup;
            this.condition = condition;
            this.updates = updates;
            this.body = body;
        }

        /** A {@code do} loop. */
        public Loop(Extent extent, Node body, Expr condition) {
            super(extent, body, condition);
            this.testsFirst = false;
            this.setup = List.of();
            this.condition = condition;
            this.updates = List.of();
            this.body = body;
        }
    }

    public static final class ForEach extends Stmt {
        public final Variable variable;
        public final Expr iterable;
        public final Node body;

        public ForEach(Extent extent, Variable variable, Expr iterable, Node body) {
            super(extent, variable, iterable, body);
            this.variable = variable;
            this.iterable = iterable;
            this.body = body;
        }
    }

    /** A resource is a variable or an expression. */
    public static final class Try extends Stmt {
        public final List<Node> resources;
        public final Block body;
        public final List<Catch> catches;
        public final @Nullable Block cleanup;

        public Try(Extent extent, List<Node> resources, Block body, List<Catch> catches, @Nullable Block cleanup) {
            super(extent, resources, body, catches, cleanup);
            this.resources = resources;
            this.body = body;
            this.catches = catches;
            this.cleanup = cleanup;
        }
    }

    public static final class Catch extends Stmt {
        public final Variable variable;
        public final List<TypeRef> types;
        public final Block body;

        public Catch(Extent extent, Variable variable, List<TypeRef> types, Block body) {
            super(extent, variable, body);
            this.variable = variable;
            this.types = types;
            this.body = body;
        }
    }

    /** One arm of a switch. Its labels are constants or pattern variables; {@code default} has none. */
    public static final class Case extends Stmt {
        public final List<Node> labels;
        public final boolean isDefault;
        public final @Nullable Expr guard;
        public final boolean isArrow;
        public final List<Node> body;

        public Case(
                Extent extent,
                List<Node> labels,
                boolean isDefault,
                @Nullable Expr guard,
                boolean isArrow,
                List<Node> body) {
            super(extent, labels, guard, body);
            this.labels = labels;
            this.isDefault = isDefault;
            this.guard = guard;
            this.isArrow = isArrow;
            this.body = body;
        }
    }

    public static final class Synchronized extends Stmt {
        public final Expr lock;
        public final Block body;

        public Synchronized(Extent extent, Expr lock, Block body) {
            super(extent, lock, body);
            this.lock = lock;
            this.body = body;
        }
    }

    public static final class Return extends Stmt {
        public final @Nullable Expr value;

        public Return(Extent extent, @Nullable Expr value) {
            super(extent, value);
            this.value = value;
        }
    }

    /** Gives a switch expression its value, also where an arrow stands for the keyword. */
    public static final class Yield extends Stmt {
        public final Expr value;

        public Yield(Extent extent, Expr value) {
            super(extent, value);
            this.value = value;
        }

        /** The switch whose value this is; in invalid code that has none, this statement. */
        public Node switchExpression() {
            Expr.Switch choice = enclosing(Expr.Switch.class);
            while (choice != null && choice.parent() instanceof Eval) {
                choice = choice.enclosing(Expr.Switch.class);
            }
            return choice == null ? this : choice;
        }
    }

    public static final class Throw extends Stmt {
        public final Expr exception;

        public Throw(Extent extent, Expr exception) {
            super(extent, exception);
            this.exception = exception;
        }
    }

    /** {@code break} or {@code continue}. */
    public static final class Jump extends Stmt {
        public final boolean isBreak;
        private final @Nullable String label;

        public Jump(Extent extent, boolean isBreak, @Nullable String label) {
            super(extent);
            this.isBreak = isBreak;
            this.label = label;
        }

        /**
         * What it leaves or continues: a {@link Loop}, a {@link ForEach}, an {@link Expr.Switch} or, for a labelled
         * {@code break}, any statement. Null only in invalid code.
         */
        public @Nullable Node target() {
            for (Node node = this;
                    !(node instanceof Expr.Lambda || node instanceof Declaration);
                    node = node.parent()) {
                boolean loops = node instanceof Loop || node instanceof ForEach;
                if (label == null) {
                    if (loops || (isBreak && node instanceof Expr.Switch)) {
                        return node;
                    }
                } else if ((loops || isBreak)
                        && node instanceof Stmt statement
                        && statement.jumpLabels.contains(label)) {
                    return node instanceof Eval eval && eval.expression instanceof Expr.Switch choice ? choice : node;
                }
            }
            return null;
        }
    }

    public static final class Assert extends Stmt {
        public final Expr condition;

        public Assert(Extent extent, Expr condition, @Nullable Expr message) {
            super(extent, condition, message);
            this.condition = condition;
        }
    }
}
