package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the call that takes a task's thread from a fork/join pool, however far down it is. */
public final class Blocking {
    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final boolean filesCount;

    /** For each abstract method, a blocking call, if all of its implementations have one. */
    private final Map<Method, Optional<Value>> behind = new HashMap<>();

    /** @param filesCount whether reading or writing a whole file counts */
    public Blocking(Model model, boolean filesCount) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.filesCount = filesCount;
    }

    /** The nearest such call. It may be one of an abstract method: see {@link #inImplementations}. */
    public Optional<Value> in(Task task) {
        return task.nearestStep(this::blocks);
    }

    /** For a call of an abstract method whose implementations all block, where the first of them does. */
    public Optional<Value> inImplementations(Value step) {
        Method declared = step.node() instanceof Expr.Invocation call
                ? resolver.callee(call).method()
                : null;
        if (declared == null
                || declared.body != null
                || !model.calls()
                        .runs((Expr.Invocation) step.node(), step.frame())
                        .isEmpty()) {
            return Optional.empty();
        }
        Optional<Value> known = behind.get(declared);
        if (known == null) {
            behind.put(declared, Optional.empty()); // An implementation may call the method again.
            try {
                known = inEach(model.calls().overrides(declared));
            } finally {
                behind.remove(declared);
            }
            behind.put(declared, known);
        }
        return known;
    }

    private Optional<Value> inEach(List<Method> implementations) {
        Optional<Value> first = Optional.empty();
        for (Method implementation : implementations) {
            Optional<Value> blocking =
                    model.calls().from(List.of(Frame.of(implementation))).nearest(this::blocks);
            if (blocking.isEmpty()) {
                return blocking;
            }
            first = first.or(() -> blocking);
        }
        return first;
    }

    private boolean blocks(Value step) {
        return waits(step)
                && step.frame().wayTo(step.node()).stream().map(Value::node).noneMatch(this::initializesLazily);
    }

    /** Behind a test of a static field that the same method sets, as a singleton's first use is. */
    private boolean initializesLazily(Node code) {
        Node routine = code.routine();
        for (Node node = code; node != routine; node = node.parent()) {
            if (node.parent() instanceof Stmt.If branch && node == branch.whenTrue) {
                Set<Variable> set = branch.whenTrue.own(Expr.Assign.class).stream()
                        .map(assign -> resolver.variable(assign.target))
                        .filter(field -> field != null && field.isStatic())
                        .collect(Collectors.toSet());
                if (branch.condition.own(Expr.class).stream()
                        .map(resolver::variable)
                        .anyMatch(set::contains)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean waits(Value step) {
        if (!(step.node() instanceof Expr.Invocation call)) {
            return false;
        }
        Callee callee = resolver.callee(call);
        Method declared = callee.method();
        if (declared != null) {
            return declared.body == null
                    && (isRemote(callee.owner(), declared)
                            || inImplementations(step).isPresent());
        }
        return (roles.is(call, EffectRole.BLOCKS) && !isManaged(call, step.frame()))
                || (filesCount && roles.is(call, EffectRole.TRANSFERS_FILE))
                || (!Resolver.constructs(call)
                        && !roles.fits(call, EffectRole.STAYS_LOCAL)
                        && roles.is(callee.owner(), TypeRole.REMOTE));
    }

    private boolean isRemote(Type owner, Method method) {
        TypeDecl type = owner.declaration();
        boolean isProxied = roles.is(owner, TypeRole.REMOTE)
                || Stream.concat(Stream.of(method, method.enclosingType(), type), method.parameters.stream())
                        .anyMatch(marked -> marked != null && roles.isAnnotated(marked, AnnotationRole.REMOTE));
        return isProxied
                && !roles.is(resolver.types().resolve(method.signature.result(), method), TypeRole.DEFERRED_RESULT);
    }

    private boolean isManaged(Expr.Invocation call, Frame frame) {
        if (roles.is(call, EffectRole.BLOCKS_MANAGED)) {
            return true;
        }
        Expr target = call.target();
        Variable holder = resolver.variable(target);
        // Another thread may put any future into a field that is not final, so only its type counts.
        boolean mayChange = holder != null && holder.isField() && !holder.isFinal();
        List<Value> receivers =
                target == null || mayChange ? List.of() : model.values().origins(target, frame);
        return !receivers.isEmpty()
                && receivers.stream()
                        .allMatch(receiver ->
                                roles.isOn(resolver.typeOf(receiver.node()), call, EffectRole.BLOCKS_MANAGED));
    }
}
