package dev.safepool.lint.model;

import dev.safepool.lint.flow.Tracker;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Uses;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the objects that hold a pool and can stop it, but whose own owner never tells them to. */
public final class UnstoppedOwners {
    /** A part that is made and kept in a field, and the owner's stop method that passes it over. */
    public record Forgotten(Expr.Invocation creation, Variable field, Method stopMethod) {}

    private final Model model;
    private final Lifetimes lifetimes;

    public UnstoppedOwners(Model model) {
        this.model = model;
        this.lifetimes = model.lifetimes();
    }

    /** The parts that hold a pool as this use stores it, given all the uses that stop the pool. */
    public List<Forgotten> forgotten(Use stored, List<Use> shutdowns) {
        TypeDecl part = stored.node().enclosingType();
        List<Method> stoppers = stoppers(part, shutdowns);
        if (stoppers.isEmpty() || handsItselfOut(part)) {
            return List.of();
        }
        List<Expr.Invocation> creations = stored.frame().call() instanceof Expr.New made
                ? List.of(made)
                : model.resolver().references().creations(Type.of(part));
        return creations.stream()
                .filter(Expr.New.class::isInstance)
                .flatMap(creation -> forgotten(creation, stoppers).stream())
                .toList();
    }

    /** The part's methods that stop the pool; none if other code does too, such as a hook or a task. */
    private List<Method> stoppers(TypeDecl part, List<Use> shutdowns) {
        List<Method> stoppers = new ArrayList<>();
        Walk leading = model.calls().nearbyTo(shutdowns.stream().map(Use::value).toList());
        if (shutdowns.stream().anyMatch(shutdown -> shutdown.outermostCall().enclosingType() != part)) {
            return stoppers;
        }
        boolean stopsItself = leading.any(step -> {
            Node code = step.node();
            if (code.routine() instanceof Method method && method.enclosingType() == part) {
                stoppers.add(method);
                return model.roles().fits(method, TaskRole.RUNS);
            }
            return part.contains(code);
        });
        return stopsItself ? List.of() : stoppers;
    }

    /** As one does that registers with something that stops it later. */
    private boolean handsItselfOut(TypeDecl part) {
        return part.methods(Method.CONSTRUCTOR).stream()
                .flatMap(constructor -> constructor.all(Expr.Self.class).stream())
                .anyMatch(self -> self.parent() instanceof Expr.Call call && call.target() != self);
    }

    private Optional<Forgotten> forgotten(Expr.Invocation creation, List<Method> stoppers) {
        Variable holder = lifetimes.variableFor(creation);
        if (holder != null && holder.isField() && isStoppedInOwnFile(holder, stoppers)) {
            return Optional.empty();
        }
        Uses uses = new Tracker(model.values(), call -> false).followToAllCallers(Value.of(creation));
        Optional<Variable> field = uses.ofKind(Use.Kind.STORED)
                .map(use -> (Variable) use.node())
                .first(variable -> variable.isField()
                        && !variable.isStatic()
                        && !lifetimes.stopMethods(variable.enclosingType()).isEmpty());
        if (field.isEmpty() || uses.all().any(use -> mayStop(use, stoppers))) {
            return Optional.empty();
        }
        return Optional.of(new Forgotten(
                creation,
                field.get(),
                lifetimes.stopMethods(field.get().enclosingType()).get(0)));
    }

    /** The usual case, which spares following the part wherever it goes. */
    private boolean isStoppedInOwnFile(Variable field, List<Method> stoppers) {
        return field.unit().named(field.name(), field.unit()).stream()
                .anyMatch(read -> read.parent() instanceof Expr.Invocation call
                        && call.target() == read
                        && isOneOf(call, stoppers));
    }

    private boolean mayStop(Use use, List<Method> stoppers) {
        return switch (use.kind()) {
            case CALLED -> isOneOf(use.node(), stoppers) || model.roles().fits(use.node(), LifecycleRole.STOPS);
            case RETURNED ->
                use.node() instanceof Method method && model.roles().isAnnotated(method, AnnotationRole.BEAN);
            case STORED -> ((Variable) use.node()).isStatic(); // It is shared, and no one holder owns it.
            case CLOSED -> true;
            default -> Shutdowns.goesToUnseenCode(model, use);
        };
    }

    private static boolean isOneOf(Node call, List<Method> methods) {
        return methods.stream().anyMatch(method -> method.name().equals(call.name()));
    }
}
