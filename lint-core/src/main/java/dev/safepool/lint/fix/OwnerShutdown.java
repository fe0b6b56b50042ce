package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.load.Inventory;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the method that stops an object stop the pool or timer in its field too. */
final class OwnerShutdown {
    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Expr.Invocation creation;
    private final Variable field;
    private final TypeDecl owner;

    OwnerShutdown(Model model, Expr.Invocation creation, Variable field) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.creation = creation;
        this.field = field;
        this.owner = field.enclosingType();
    }

    Suggestion suggestion(@Nullable Method stop) {
        String verb = resolver.isA(field, Types.TIMER) ? "cancel" : "shutdown";
        String where = stop == null
                ? "where " + owner.named().name() + " is closed or stopped"
                : "in " + Inventory.display(stop);
        String advice = (verb.equals("cancel") ? "cancel it " : "shut it down ") + where;
        if (!resolver.isA(field, Types.TIMER) && !resolver.isA(field, Types.EXECUTOR_SERVICE) && !isSpringPool()) {
            return new Hazard("the type of " + Expressions.quote(field) + " has no method that stops it", field, advice)
                    .forbid();
        }
        Node sibling = stop == null ? null : lastShutdownIn(stop);
        boolean isHidden = stop != null
                && stop.own(Variable.class).stream()
                        .anyMatch(local -> local.name().equals(field.name()));
        boolean saysThis = !field.isStatic()
                && stop != null
                && stop.enclosingType() == owner
                && stop.span().text().contains("this.");
        String name = (isHidden || saysThis ? (field.isStatic() ? owner.name() : "this") + "." : "") + field.name();
        String call = name + "." + verb + "();";
        boolean isAlwaysSet = field.initializer == creation
                ? resolver.references().writes(field).isEmpty()
                : field.isFinal() && !mayBeNull();
        String snippet = isAlwaysSet ? call : "if (" + name + " != null) {\n\t" + call + "\n}";
        TypeSpeller types = new TypeSpeller(resolver, creation);
        Change example = new Change(CodeLayout.shown(snippet), List.of(), types);
        if (stop == null) {
            return example.despite(new Hazard(
                    owner.named().name() + " has no method that stops it",
                    field,
                    "give " + owner.named().name() + " a close() that stops the pool, and have its users call that"));
        } else if (stop.body == null
                || stop.unit() != creation.unit()
                || resolver.variable(field.name(), stop) != field) {
            return new Hazard(
                            Inventory.display(stop) + " is not beside the field " + Expressions.quote(field),
                            stop,
                            "override or extend that method, so that it stops the pool too")
                    .forbid();
        }
        Edit edit = sibling == null ? atEnd(stop.body, snippet) : CodeLayout.insertAfter(sibling, snippet);
        if (edit == null) {
            return example.despite(
                    new Hazard(Inventory.display(stop) + " has no plain end to add it at", stop, advice));
        }
        return hazard(stop)
                .map(example::despite)
                .orElseGet(() -> example.and(List.of(edit))
                        .unsafe(
                                advice,
                                "check that nothing is given to it, or meant to repeat, after " + stop.name() + "()"));
    }

    private boolean isSpringPool() {
        return resolver.libraries().pools().stream()
                .anyMatch(api -> api.kind().isSpring()
                        && api.kind() != PoolKind.SPRING_SIMPLE
                        && resolver.isA(field, api.owner()));
    }

    private boolean mayBeNull() {
        return resolver.references().writes(field).size() != 1 || !(creation.parent() instanceof Expr.Assign);
    }

    /** A method that stops only on some paths, such as for its last user, stops its other pools there. */
    private @Nullable Node lastShutdownIn(Method stop) {
        Expr.Call shutdown = stop.own(Expr.Call.class).stream()
                .filter(call -> call.parent() instanceof Stmt.Eval && roles.is(call, PoolRole.SHUTS_DOWN))
                .filter(call -> call.enclosingLoop() == null && call.enclosing(Stmt.Catch.class) == null)
                .reduce((earlier, later) -> later)
                .orElse(null);
        Variable other = shutdown == null ? null : resolver.variable(shutdown.target());
        if (shutdown == null || other == null) {
            return null;
        }
        Node statement = shutdown.parent();
        for (Stmt.If test = shutdown.enclosing(Stmt.If.class);
                test != null && stop.contains(test);
                test = test.enclosing(Stmt.If.class)) {
            statement = test.condition.all(Expr.class).stream().anyMatch(part -> resolver.variable(part) == other)
                    ? test
                    : statement;
        }
        return Statements.mayBeFollowed(statement) ? statement : null;
    }

    /** What the method does before may still need the pool. */
    private static @Nullable Edit atEnd(Stmt.Block body, String snippet) {
        if (Statements.mayBeFollowed(body)) {
            return CodeLayout.append(body, snippet);
        }
        Node last = body.children().get(body.children().size() - 1);
        return last instanceof Stmt.Return exit
                        && exit.own(Expr.Invocation.class).isEmpty()
                ? CodeLayout.insertBefore(last, snippet)
                : null;
    }

    private Optional<Hazard> hazard(Method stop) {
        List<Expr> writes = resolver.references().writes(field);
        for (Expr write : writes) {
            Expr value = write instanceof Expr.Assign assign ? assign.value : write;
            if (stop.contains(write)) {
                return Hazard.at(Inventory.display(stop) + " overwrites the field", write, "stop the pool before that");
            } else if (!(value instanceof Expr.Literal) && isBorrowed(value)) {
                return Hazard.at(
                        Expressions.quote(field) + " may also hold " + Expressions.quote(value)
                                + ", which others may still use",
                        write,
                        "remember whether the pool is this object's own, and shut it down only then");
            }
        }
        return roles.declared(Type.of(owner), LifecycleRole.STARTS).stream()
                .filter(start -> !makesAnew(start))
                .flatMap(start -> restart(stop, start).stream())
                .findFirst()
                .flatMap(again -> Hazard.at(
                        Expressions.quote(again) + " starts it again after " + stop.name()
                                + "(), and would find the pool shut down",
                        again,
                        "make the pool in " + again.name() + "(), and shut it down in " + stop.name() + "()"));
    }

    /** A test of the field there may keep the old pool. */
    private boolean makesAnew(Method start) {
        return creation.routine() == start
                && resolver.references().uses(field).stream()
                        .noneMatch(use -> use.parent() instanceof Expr.Binary && use.routine() == start);
    }

    private Optional<Expr.Invocation> restart(Method stop, Method start) {
        List<Expr.Invocation> stops = model.calls().nearbyCallers(stop, true);
        return (stops.isEmpty() ? List.<Expr.Invocation>of() : model.calls().nearbyCallers(start, true))
                .stream()
                        .filter(again -> stops.stream()
                                .anyMatch(earlier -> earlier.routine() == again.routine()
                                        && earlier.start < again.start
                                        && resolver.variable(earlier.target()) == resolver.variable(again.target())))
                        .findFirst();
    }

    private boolean isBorrowed(Expr value) {
        return value instanceof Expr.Conditional choice
                ? isBorrowed(choice.whenTrue) || isBorrowed(choice.whenFalse)
                : !value.contains(creation) && !(value instanceof Expr.Literal) && !isOwnLocal(value);
    }

    private boolean isOwnLocal(Expr value) {
        Variable variable = resolver.variable(value);
        return variable != null && variable.initializer == creation && Certainties.isFixedLocal(resolver, variable);
    }
}
