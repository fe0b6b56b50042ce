package dev.safepool.lint.flow;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What a field can hold: in one object where its making can be seen, and else in any. */
final class FieldValues {
    private final Values values;
    private final Resolver resolver;
    private final Variable field;
    private final List<Expr> writes;
    private final Set<Origin> found = new LinkedHashSet<>();
    private boolean isConfigurable;

    private FieldValues(Values values, Variable field) {
        this.values = values;
        this.resolver = values.resolver;
        this.field = field;
        this.writes = resolver.references().writes(field);
    }

    static boolean isOfThis(Expr reference) {
        return !(reference instanceof Expr.Select select) || select.target instanceof Expr.Self;
    }

    static Set<Origin> of(Values values, Variable field, Expr read, Frame frame) {
        return new FieldValues(values, field).trace(read, frame);
    }

    private Set<Origin> trace(Expr read, Frame frame) {
        Value object = field.isStatic()
                ? null
                : isOfThis(read)
                        ? values.origins.receiver(Type.of(field.enclosingType()), frame)
                        : new Value(((Expr.Select) read).target, frame);
        Optional<Value> injected = values.injection.into(field, object);
        if (injected.isPresent()) {
            return new LinkedHashSet<>(
                    values.origins.of(injected.get().node(), injected.get().frame()));
        } else if (object == null || (field.isFinal() && field.initializer != null)) {
            inAnyObject(frame);
            if (!field.isStatic() && isConfigurable && read.routine() instanceof Method method) {
                values.await(method); // Its callers say which object it runs on.
            }
        } else {
            inObject(object, false);
        }
        // A number that can be set from outside is unknown: its initializer is only a default.
        return found.isEmpty() || (isConfigurable && isPlainValue())
                ? Set.of(Origin.always(new Value(field, frame)))
                : found;
    }

    private boolean isPlainValue() {
        return NumberType.of(resolver.typeOf(field)) != NumberType.UNKNOWN;
    }

    private static boolean initializes(Node write) {
        return write.routine() instanceof Method method
                ? method.isConstructorOrInitializer()
                : write.routine() instanceof Variable;
    }

    private void inAnyObject(Frame frame) {
        initializer(field.isStatic() ? Frame.NONE : frame);
        boolean initialized = field.initializer != null;
        for (Expr write : writes) {
            if (initializes(write)) {
                written(write, frame);
                initialized = true;
            }
        }
        isConfigurable = !initialized && isPlainValue();
        laterWrites(frame);
    }

    /** A chain of setters on a new object, as with a builder, shows every write that the object has had. */
    private void inObject(Value object, boolean chained) {
        if (object.node() instanceof Expr.Call call && call.target() != null && fluentStep(call, object.frame())) {
            return;
        }
        List<Value> creations = values.origins(object);
        if (creations.isEmpty() || !creations.stream().allMatch(origin -> origin.node() instanceof Expr.New)) {
            inAnyObject(Frame.NONE);
            return;
        }
        creations.forEach(this::construction);
        boolean fresh = object.node() instanceof Expr.New || (chained && object.node() instanceof Expr.Call);
        if (!fresh || found.isEmpty()) {
            laterWrites(Frame.NONE);
        }
    }

    private boolean fluentStep(Expr.Call call, Frame frame) {
        Method setter = resolver.callee(call).method();
        List<Expr> results = setter == null ? List.of() : Functions.results(setter);
        if (setter == null || results.isEmpty() || !results.stream().allMatch(Expr.Self.class::isInstance)) {
            return false;
        }
        if (!writtenIn(frame.enter(call, setter))) {
            inObject(new Value(Objects.requireNonNull(call.target()), frame), true);
        }
        return true;
    }

    private void construction(Value creation) {
        Frame last = creation.frame();
        for (Frame run : values.calls().constructors(creation)) {
            if (writtenIn(run)) {
                return;
            }
            last = run;
        }
        initializer(last);
    }

    /** Traces the writes that this run makes, and returns whether one of them is unconditional. */
    private boolean writtenIn(Frame run) {
        boolean certain = false;
        for (Expr write : writes) {
            if (write.routine() == run.routine()) {
                written(write, run.isRecursive() ? Frame.NONE : run);
                certain |= write.parent().parent().parent() == run.routine();
            }
        }
        return certain;
    }

    private void initializer(Frame frame) {
        if (field.initializer != null) {
            found.addAll(values.origins.of(field.initializer, frame));
        }
    }

    private void laterWrites(Frame frame) {
        Roles roles = resolver.roles();
        if (!field.isFinal()
                && (roles.isAnnotated(field, AnnotationRole.INJECTS)
                        || roles.isAnnotated(field.enclosingType(), AnnotationRole.BINDS_PROPERTIES))) {
            isConfigurable = true;
            found.add(Origin.always(new Value(field, frame)));
        }
        for (Expr write : writes) {
            if (!initializes(write) && !(isConfigurable && isPlainValue())) {
                isConfigurable |= written(write, frame).stream()
                        .anyMatch(origin -> origin.value().node() instanceof Variable);
            }
        }
    }

    /** A frame that does not run the write says nothing about it, and would only keep its answer from being reused. */
    @CanIgnoreReturnValue
    private Set<Origin> written(Expr write, Frame frame) {
        Set<Origin> origins = new LinkedHashSet<>();
        values.origins.addWritten(field, write, frame.running(write.routine()) == null ? Frame.NONE : frame, origins);
        found.addAll(origins);
        return origins;
    }
}
