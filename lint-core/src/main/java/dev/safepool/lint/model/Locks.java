package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which locks code holds or takes. Two locks are taken to be one if they are the same field, or monitors of one class. */
public final class Locks {
    private final Model model;
    private final Resolver resolver;
    private final Map<Task, Search<Object>> takenByTask = new HashMap<>();

    public Locks(Model model) {
        this.model = model;
        this.resolver = model.resolver();
    }

    /** In its own files, or in the files that those call into. */
    public boolean takesAny(Task task, Set<Object> locks) {
        return takenByTask
                .computeIfAbsent(
                        task,
                        key -> model.calls()
                                .from(task.runs())
                                .nearbyAndNextDoor()
                                .flatMap(step -> Search.complete(Stream.ofNullable(takenAt(step.node(), step.frame()))
                                        .toList())))
                .any(locks::contains);
    }

    /** Those that the code's own method or lambda has taken by then. */
    public Set<Object> heldAt(Node code) {
        Set<Object> held = new LinkedHashSet<>();
        Node routine = code.routine();
        for (Node node = code; node != routine.parent(); node = node.parent()) {
            Object monitor = node instanceof Expr ? null : takenAt(node, Frame.NONE);
            if (monitor != null) {
                held.add(monitor);
            }
        }
        for (Expr.Call call : routine.own(Expr.Call.class)) {
            Object lock = takenAt(call, Frame.NONE);
            if (lock != null
                    && model.values()
                            .flowOf(routine)
                            .mayPrecede(code, step -> step == call, step -> releases(step, lock))) {
                held.add(lock);
            }
        }
        return held;
    }

    private boolean releases(Node step, Object lock) {
        return step instanceof Expr.Call call
                && model.roles().is(call, EffectRole.UNLOCKS)
                && lockOf(call, Frame.NONE).equals(lock);
    }

    private @Nullable Object takenAt(Node node, Frame frame) {
        if (node instanceof Method method && method.modifiers().isSynchronized()) {
            return monitor(Type.of(method.enclosingType()), method.modifiers().isStatic());
        } else if (node instanceof Stmt.Synchronized block) {
            if (block.lock instanceof Expr.ClassLiteral literal) {
                return monitor(resolver.types().resolve(literal.type, literal), true);
            }
            Type type = resolver.typeOf(block.lock);
            return type.declaration() != null ? monitor(type, false) : identity(block.lock, frame, new HashSet<>());
        }
        // A project's own helper, such as writeLock(), takes a lock where it is a statement, and else only finds one.
        Roles roles = model.roles();
        boolean acquires = node instanceof Expr.Call call
                && (roles.is(call, EffectRole.TRIES_LOCK)
                        || ((call.parent() instanceof Stmt.Eval || call.parent().parent() instanceof Stmt.Try)
                                && roles.is(call, EffectRole.LOCKS)
                                && !roles.is(call, EffectRole.UNLOCKS)));
        return acquires ? lockOf((Expr.Call) node, frame) : null;
    }

    /** A subclass shares the monitor of its base class. */
    private String monitor(Type type, boolean ofClass) {
        Type base = type;
        for (Type ancestor : ofClass ? List.<Type>of() : resolver.types().ancestors(type)) {
            TypeDecl declaration = ancestor.declaration();
            base = declaration != null && declaration.kind != TypeDecl.Kind.INTERFACE ? ancestor : base;
        }
        return (ofClass ? "class " : "this ") + base.name();
    }

    private Object lockOf(Expr.Call call, Frame frame) {
        Type owner = resolver.callee(call).owner();
        Expr target = call.target();
        return target == null || owner.declaration() != null
                ? "helper " + owner.name()
                : identity(target, frame, new HashSet<>());
    }

    /** Both halves of a read-write lock lead back to the lock itself. */
    private Object identity(Expr lock, Frame frame, Set<Node> seen) {
        List<Value> origins = model.values().origins(lock, frame);
        Value origin = origins.isEmpty() ? new Value(lock, frame) : origins.get(0);
        Expr whole = origin.node() instanceof Expr.Call part && seen.add(part) ? part.target() : null;
        if (whole != null) {
            return identity(whole, origin.frame(), seen);
        }
        return origin.node() instanceof Expr.Self self ? monitor(resolver.typeOf(self), false) : origin.node();
    }
}
