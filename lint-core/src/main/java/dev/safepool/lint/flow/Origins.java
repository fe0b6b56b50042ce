package dev.safepool.lint.flow;

import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.resolve.TypeNames;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a value back through variables, branches and the project's methods. */
final class Origins {
    private final Values values;
    private final Resolver resolver;

    Origins(Values values) {
        this.values = values;
        this.resolver = values.resolver;
    }

    List<Origin> of(Node node, Frame frame) {
        Value value = new Value(node, frame);
        Variable variable = resolver.variable(node);
        return values.query.origins(value, variable == null ? value : new Value(variable, frame), () -> {
            Set<Origin> found = new LinkedHashSet<>();
            if (variable != null) {
                read(variable, (Expr) node, frame, found);
            } else if (!step(node, frame, found)) {
                found.add(Origin.always(value));
            }
            return List.copyOf(found);
        });
    }

    /** Returns false if the node is an origin itself. */
    private boolean step(Node node, Frame frame, Set<Origin> found) {
        if (node instanceof Expr.Call call) {
            return result(call, frame, found);
        } else if (node instanceof Expr.Conditional choice) {
            Quantity condition = values.conditions.truth(choice.condition, frame);
            addWhen(condition, choice.whenTrue, frame, found);
            addWhen(condition.not(), choice.whenFalse, frame, found);
        } else if (node instanceof Expr.Switch choice) {
            for (Stmt.Yield result : choice.own(Stmt.Yield.class)) {
                if (result.switchExpression() == choice) {
                    addIfReached(result.value, frame, found);
                }
            }
        } else if (node instanceof Expr.Cast cast && !resolver.typeOf(cast).isNumber()) {
            found.addAll(of(cast.operand, frame));
        } else if (node instanceof Expr.Assign assign && assign.operator.equals("=")) {
            found.addAll(of(assign.value, frame));
        } else {
            Value receiver = node instanceof Expr.Self ? receiver(resolver.typeOf(node), frame) : null;
            if (receiver == null) {
                return false;
            }
            found.addAll(of(receiver.node(), receiver.frame()));
        }
        return true;
    }

    @Nullable
    Value receiver(Type type, Frame frame) {
        TypeNames types = resolver.types();
        return frame.receiver(self -> types.isA(Type.of(self), type.name()) || types.isA(type, self.qualifiedName()));
    }

    private void read(Variable variable, Expr read, Frame frame, Set<Origin> found) {
        boolean ofAnotherObject = variable.isField() && !variable.isStatic() && !FieldValues.isOfThis(read);
        Definitions.Reaching reaching = ofAnotherObject ? null : values.definitions.reaching(variable, read);
        if (reaching == null || (reaching.initial() && variable.isField())) {
            found.addAll(FieldValues.of(values, variable, read, frame));
            return;
        }
        reaching.writes().forEach(write -> addWritten(variable, write, frame, found));
        if (reaching.initial()) {
            initial(variable, frame, found);
        }
    }

    void addWritten(Variable variable, Expr write, Frame frame, Set<Origin> found) {
        if (write instanceof Expr.Assign assign && (assign.operator.equals("=") || !variable.isField())) {
            addIfReached(assign, frame, found);
        } else {
            found.add(Origin.always(new Value(variable, frame)));
        }
    }

    private void initial(Variable variable, Frame frame, Set<Origin> found) {
        Value argument = values.injection.into(variable, null).orElse(frame.argument(variable));
        if (argument != null) {
            found.addAll(of(argument.node(), argument.frame()));
        } else if (variable.initializer != null) {
            found.addAll(of(variable.initializer, frame));
        } else if (variable.parent() instanceof Expr.InstanceOf test && test.bindings.size() == 1) {
            found.addAll(of(test.operand, frame));
        } else if (!(variable.parent() instanceof Stmt.Block)) {
            if (variable.parent() instanceof Method method) {
                values.await(method);
            }
            found.add(Origin.always(new Value(variable, frame)));
        }
    }

    private boolean result(Expr.Call call, Frame frame, Set<Origin> found) {
        if (!call.arguments.isEmpty() && resolver.roles().is(call, ContainerRole.STANDS_FOR_ARGUMENT)) {
            found.addAll(of(call.arguments.get(0), frame));
            return true;
        }
        Expr target = call.target();
        if (target != null && resolver.roles().is(call, TaskRole.SUPPLIES)) {
            // A reference to a constructor stands for the object that it supplies.
            List<Value> suppliers = values.origins(target, frame);
            if (suppliers.size() == 1
                    && suppliers.get(0).node() instanceof Expr.MethodRef reference
                    && Resolver.constructs(reference)) {
                found.add(Origin.always(suppliers.get(0)));
                return true;
            }
        }
        List<Frame> runs = values.dispatch.runs(call, frame);
        if (runs.isEmpty() || runs.stream().anyMatch(Frame::isRecursive)) {
            return false;
        }
        runs.forEach(run -> Functions.results(run.routine()).forEach(result -> addIfReached(result, run, found)));
        return !values.dispatch.mayRunOthers(call, runs);
    }

    private void addIfReached(Expr value, Frame frame, Set<Origin> found) {
        addWhen(values.conditions.reached(value, frame), value, frame, found);
    }

    private void addWhen(Quantity condition, Expr value, Frame frame, Set<Origin> found) {
        for (Origin origin : condition.is(0) ? List.<Origin>of() : of(value, frame)) {
            Quantity when = condition.and(origin.when()).possibly();
            if (!when.is(0)) {
                found.add(new Origin(origin.value(), when));
            }
        }
    }
}
