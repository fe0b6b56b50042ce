package dev.safepool.lint.rules;

import dev.safepool.lint.flow.ControlFlow;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Callee;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the ways in which a pool's owner passes by the shutdown that it has. */
final class StopPaths {
    private final Model model;
    private final Roles roles;
    private final Pool pool;
    private final List<Node> shutdowns;
    private final String phrase;

    StopPaths(Pool pool) {
        this.model = pool.model();
        this.roles = model.roles();
        this.pool = pool;
        this.shutdowns = pool.usage().shutdowns().map(Use::outermostCall).all();
        this.phrase = Phrases.pool(pool.heldView());
    }

    Optional<Violation> fault(Variable field) {
        return shutdowns.stream().allMatch(shutdown -> shutdown.enclosingType() == field.enclosingType())
                ? overwritten(field)
                        .or(() -> notInCalledMethod(field.enclosingType()))
                        .or(this::behindFailingClose)
                : Optional.empty();
    }

    /** The field has a pool from the start, and a later call puts another there. */
    private Optional<Violation> overwritten(Variable field) {
        Node holder = pool.holder();
        boolean hasOne = Stream.concat(
                        Stream.ofNullable(field.initializer),
                        model.resolver().references().writes(field).stream()
                                .filter(write -> write.routine() instanceof Method first && first.isConstructor())
                                .flatMap(write ->
                                        write instanceof Expr.Assign assign ? Stream.of(assign.value) : Stream.empty()))
                .anyMatch(model::makesPool);
        if (!hasOne
                || model.lifetimes().variableFor(holder) != field
                || model.lifetimes().initializes(holder)) {
            return Optional.empty();
        }
        boolean looksAtOldOne = StopSequence.around(model, holder).stream()
                        .anyMatch(sequence -> !sequence.actions(action ->
                                        (model.resolver().variable(action.call().target()) == field
                                                        && !isSubmission(action))
                                                || action.call().arguments.stream()
                                                        .anyMatch(argument ->
                                                                model.resolver().variable(argument) == field))
                                .isEmpty())
                || holder.routine().own(Variable.class).stream()
                        .anyMatch(copy -> model.resolver().variable(copy.initializer) == field);
        return looksAtOldOne
                ? Optional.empty()
                : Optional.of(Violation.at(
                                holder,
                                "this replaces the pool in `" + field.name() + "`, and nothing shuts the old one down")
                        .failsBy(
                                "Each call leaves the threads of the earlier pool behind, and the owner's stop method reaches only the last.")
                        .advise("shut the old pool down before the field gets a new one", ""));
    }

    private boolean isSubmission(StopSequence.Action action) {
        return Submission.at(model, action.step()) != null;
    }

    /** The owner is stopped through a supertype's method, and the shutdown is in an overload that nothing calls. */
    private Optional<Violation> notInCalledMethod(TypeDecl owner) {
        return model.lifetimes().stopMethods(owner).stream()
                .filter(stop -> stop.enclosingType() == owner && roles.isAnnotated(stop, AnnotationRole.OVERRIDES))
                .filter(stop -> shutdowns.stream()
                        .allMatch(shutdown -> shutdown.routine() instanceof Method other
                                && other != stop
                                && other.name().equals(stop.name())
                                && other.modifiers().annotations().isEmpty()
                                && model.calls().callers(other).isEmpty()))
                .findFirst()
                .map(stop -> Violation.at(
                                pool.holder(),
                                Phrases.method(stop) + " does not shut down " + phrase
                                        + "; only an overload that nothing calls does")
                        .related(stop, "this is the one that is called")
                        .related(shutdowns.get(0), "the shutdown is only here")
                        .advise("shut the pool down in the overriding method", ""));
    }

    private Optional<Violation> behindFailingClose() {
        Node shutdown = shutdowns.get(0);
        if (!(shutdown.routine() instanceof Method stop)
                || stop.signature.thrown().isEmpty()
                || !model.lifetimes().stops(stop)
                || shutdowns.stream().anyMatch(other -> other.routine() != stop)) {
            return Optional.empty();
        }
        ControlFlow flow = model.values().flowOf(stop);
        return stop.own(Expr.Call.class).stream()
                .filter(close ->
                        close.end <= shutdown.start && declaresFailure(close) && flow.mayFollow(close, shutdown))
                .filter(close -> flow.mayLeaveOnFailure(
                        close,
                        step -> step instanceof Stmt.Try attempt
                                ? attempt.cleanup != null && attempt.cleanup.contains(shutdown)
                                : step == shutdown))
                .findFirst()
                .map(close -> Violation.at(
                                pool.holder(),
                                "if " + Phrases.quote(close) + " throws, " + Phrases.method(stop) + " never shuts down "
                                        + phrase)
                        .related(close, "this declares an exception")
                        .related(shutdown, "this is then skipped")
                        .advise("shut the pool down in a finally block", ""));
    }

    private boolean declaresFailure(Expr.Call close) {
        Callee callee = model.resolver().callee(close);
        Method declared = callee.method();
        return roles.fits(close, EffectRole.CLOSES)
                && close.enclosing(Stmt.Try.class) == null
                && (declared != null
                        ? !declared.signature.thrown().isEmpty()
                                && model.failures().mayThrow(Value.of(close))
                        : roles.is(close, EffectRole.MAY_FAIL_TO_CLOSE));
    }
}
