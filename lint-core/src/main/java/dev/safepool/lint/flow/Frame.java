package dev.safepool.lint.flow;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of a method or lambda: what it was called with, on what, and from where. */
public final class Frame {
    /** The frame of code whose caller is not known. */
    public static final Frame NONE = new Frame(null, null, null, null, null);

    /** A method or lambda. */
    private final @Nullable Node routine;

    private final Expr.@Nullable Invocation call;
    private final @Nullable Frame caller;

    /** Binds what this frame doesn't: the variables that a lambda captures, and {@code this} for a call on it. */
    private final @Nullable Frame outer;

    private final @Nullable Value receiver;

    private Frame(
            @Nullable Node routine,
            Expr.@Nullable Invocation call,
            @Nullable Frame caller,
            @Nullable Frame outer,
            @Nullable Value receiver) {
        this.routine = routine;
        this.call = call;
        this.caller = caller;
        this.outer = outer;
        this.receiver = receiver;
    }

    /** A run of the method by an unknown caller. */
    public static Frame of(Method method) {
        return new Frame(method, null, NONE, null, null);
    }

    /** The frame in which a call that stands in this frame runs the method. */
    public Frame enter(Expr.Invocation invocation, Method method) {
        Expr target = invocation.target();
        if (invocation instanceof Expr.New) {
            return new Frame(method, invocation, this, null, new Value(invocation, this));
        } else if (method.modifiers().isStatic()) {
            return new Frame(method, invocation, this, null, null);
        } else if (target == null || target instanceof Expr.Self) {
            return new Frame(method, invocation, this, this, null);
        }
        return new Frame(method, invocation, this, null, new Value(target, this));
    }

    /** The frame in which a function, or a method of an object whose origin is known, runs. */
    Frame enter(Expr.@Nullable Invocation invocation, Node body, Frame closure, @Nullable Value object) {
        return new Frame(body, invocation, this, closure, object);
    }

    public Node routine() {
        return Objects.requireNonNull(routine);
    }

    public Expr.@Nullable Invocation call() {
        return call;
    }

    public Frame caller() {
        return caller == null ? NONE : caller;
    }

    /** Whether a caller runs the same method, or the same lambda from the same call. Following it again would not end. */
    boolean isRecursive() {
        for (Frame frame = caller; frame != null; frame = frame.caller) {
            if (frame.routine == routine && (routine instanceof Method || frame.call == call)) {
                return true;
            }
        }
        return false;
    }

    /** The first call of the chain that leads to code in this frame, or the code itself if none is known. */
    public Node outermostCall(Node code) {
        return call == null ? code : caller().outermostCall(call);
    }

    /** The code in this frame, and then each call of the chain that leads to it. */
    public List<Value> wayTo(Node code) {
        List<Value> way = call == null ? new ArrayList<>() : caller().wayTo(call);
        way.add(0, new Value(code, this));
        return way;
    }

    /** The same chain of calls, made from the base in place of an unknown caller. */
    public Frame from(Frame base) {
        return call != null && routine instanceof Method method
                ? caller().from(base).enter(call, method)
                : base;
    }

    /** The frame that runs this method or lambda, if its run is known. */
    public @Nullable Frame running(Node wanted) {
        Frame frame = this;
        while (frame != null && frame.routine != wanted) {
            frame = frame.outer;
        }
        return frame;
    }

    /** The argument that was passed for the parameter, if it is known. */
    public @Nullable Value argument(Variable parameter) {
        Frame frame = running(parameter.parent());
        int position = parameter.position();
        if (frame == null || frame.call == null || position < 0 || position >= frame.call.arguments.size()) {
            return null;
        }
        boolean gathered = parameter.parent() instanceof Method method
                && method.signature.varargs()
                && position == method.parameters.size() - 1;
        return gathered ? null : new Value(frame.call.arguments.get(position), frame.caller());
    }

    /** What {@code this} is, for the innermost class that passes the test. */
    @Nullable
    Value receiver(Predicate<TypeDecl> test) {
        for (Frame frame = this; frame != null; frame = frame.outer) {
            if (frame.receiver != null && test.test(frame.routine().enclosingType())) {
                return frame.receiver;
            }
        }
        return null;
    }
}
