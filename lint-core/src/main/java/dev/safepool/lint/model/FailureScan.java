package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.resolve.TypeNames;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Looks for a way for an exception to leave some code. Logging, metrics, getters and plain bookkeeping have none. */
final class FailureScan {
    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Set<Node> entered = new HashSet<>();
    private final List<Frame> callees = new ArrayList<>();
    private boolean needsCheckedToo;
    private FailureEscape worst = FailureEscape.GUARDED;

    FailureScan(Model model) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
    }

    FailureEscape of(Task task) {
        worst = task.isUnseen() ? FailureEscape.UNSEEN : worst;
        task.libraryReferences().forEach(reference -> unseenCall((Expr.Invocation) reference.node()));
        needsCheckedToo = task.runs().stream().anyMatch(run -> isCallable(run.routine()));
        callees.addAll(task.runs());
        return ofCallees();
    }

    FailureEscape of(Expr.Invocation call, Frame frame) {
        invoke(call, frame);
        return ofCallees();
    }

    private FailureEscape ofCallees() {
        model.calls()
                .descend(List.copyOf(callees), run -> {
                    callees.clear();
                    // An argument may switch a rethrow off, so such a method is read for each call.
                    if (entered.add(run.routine()) || takesSwitch(run.routine())) {
                        run.routine().children().forEach(child -> scan(child, run));
                    }
                    return worst.level() == FailureEscape.Level.EXPOSED ? List.of() : List.copyOf(callees);
                })
                .all()
                .requireComplete();
        return worst;
    }

    private static boolean takesSwitch(Node routine) {
        return routine instanceof Method method
                && method.parameters.stream()
                        .anyMatch(parameter -> parameter.type.name().equals("boolean"));
    }

    private boolean isCallable(Node routine) {
        return routine instanceof Expr.Lambda lambda
                ? lambda.body instanceof Stmt.Block
                        && !Functions.results(lambda).isEmpty()
                : roles.fits(routine, TaskRole.RETURNS_OR_THROWS);
    }

    private void scan(Node node, Frame frame) {
        if (worst.level() == FailureEscape.Level.EXPOSED
                || Functions.isFunction(node)
                || node instanceof TypeDecl
                || node instanceof Stmt.Assert) {
            return;
        } else if (node instanceof Stmt.Try attempt && attempt.catches.stream().anyMatch(this::catchesAll)) {
            attempt.catches.stream()
                    .filter(handler -> !catchesOnlyErrors(handler))
                    .forEach(handler -> findRethrow(handler, frame));
        } else if (node instanceof Stmt.Throw) {
            exposeIfReached(node, frame);
        } else if (node instanceof Expr.Call call && roles.is(call, EffectRole.LOGS)) {
            call.arguments.forEach(this::scanLogged);
        } else {
            node.children().forEach(child -> scan(child, frame));
            if (node instanceof Expr.Invocation call && worst.level() != FailureEscape.Level.EXPOSED) {
                invoke(call, frame);
            }
        }
    }

    /** What a log line only reads does not fail, however it is done; what it asks the JDK to work out may. */
    private void scanLogged(Expr argument) {
        for (Expr.Call call : argument.own(Expr.Call.class)) {
            if (!call.arguments.isEmpty() && resolver.callee(call).owner().isJdk()) {
                unseenCall(call);
            }
        }
    }

    private void invoke(Expr.Invocation call, Frame frame) {
        Method declared = resolver.callee(call).method();
        // A name says nothing against a body that is in sight, or a function that is given.
        if (roles.is(call, EffectRole.LOGS)
                || (roles.is(call, EffectRole.CANNOT_FAIL)
                        && (declared == null || declared.body == null)
                        && !roles.is(call, ContainerRole.RUNS_AT_ONCE))) {
            return;
        }
        List<Frame> runs = new ArrayList<>(model.calls().runsOnThisThread(call, frame));
        if (declared != null
                && isLeftToSubclasses(declared)
                && runs.stream().allMatch(run -> run.routine() == declared)) {
            // Whatever implements it here, another implementation may be plugged in.
            model.calls().overrides(declared).forEach(override -> callees.add(frame.enter(call, override)));
            callees.addAll(runs);
            runs.clear();
        }
        if (!runs.isEmpty()) {
            callees.addAll(runs);
        } else if (roles.is(call, ContainerRole.RUNS_AT_ONCE)
                && call.arguments.stream().allMatch(Expr.MethodRef.class::isInstance)) {
            call.arguments.forEach(reference -> unseenCall((Expr.Invocation) reference));
        } else if (roles.fits(call, TaskRole.RUNS)) {
            worst = worst.worse(FailureEscape.UNSEEN);
        } else {
            unseenCall(call);
        }
    }

    /** An empty method, or an interface's default, is there to be filled in or overridden. */
    private static boolean isLeftToSubclasses(Method method) {
        boolean isDefault = method.enclosingType().kind == TypeDecl.Kind.INTERFACE
                && !method.modifiers().isStatic();
        return !method.isConstructor()
                && (isDefault || method.body == null || method.body.children().isEmpty());
    }

    private void unseenCall(Expr.Invocation call) {
        Type owner = resolver.types().libraryBase(resolver.callee(call).owner());
        boolean goesOutside = roles.isAny(call, TaskRole.WAITS, TaskRole.SUPPLIES)
                || (roles.is(call, EffectRole.BLOCKS)
                        && (needsCheckedToo || !roles.fits(call, EffectRole.KEEPS_BOOKS)));
        boolean harmless = Resolver.constructs(call)
                || (call.arguments.isEmpty() && roles.fits(call, EffectRole.READS))
                || (roles.fits(call, EffectRole.KEEPS_BOOKS) && (owner.isJdk() || call.arguments.isEmpty()));
        if (!roles.isAny(call, EffectRole.CANNOT_FAIL, EffectRole.LOGS)
                && (goesOutside || !harmless || usesWhatMayBeMissing(call) || parsesText(call))) {
            expose(call);
        }
    }

    private boolean parsesText(Expr.Invocation call) {
        return roles.is(call, EffectRole.PARSES)
                && call.arguments.stream().anyMatch(text -> resolver.isA(text, "java.lang.String"));
    }

    /** A look-up by key gives null for a key that is not there, and this one is unboxed or called on at once. */
    private boolean usesWhatMayBeMissing(Expr.Invocation lookUp) {
        boolean isUsed = lookUp.parent() instanceof Expr.Binary operation
                ? resolver.typeOf(operation).isNumber()
                : lookUp.parent() instanceof Expr.Call next && next.target() == lookUp;
        return isUsed && lookUp.arguments.size() == 1 && roles.fits(lookUp, ContainerRole.RETRIEVES);
    }

    private void findRethrow(Stmt.Catch handler, Frame frame) {
        for (Node node : handler.body.own(Node.class)) {
            if (node instanceof Stmt.Throw || (node instanceof Expr.Call call && rethrows(call))) {
                exposeIfReached(node, frame);
            }
        }
    }

    /** A project's own helper does if it throws what it is given, or hands that to one that does. */
    private boolean rethrows(Expr.Call call) {
        List<Frame> helpers =
                roles.fits(call, EffectRole.RETHROWS) ? model.calls().runs(call, Frame.NONE) : List.of();
        return roles.is(call, EffectRole.RETHROWS)
                || model.calls()
                        .descend(
                                helpers,
                                helper -> helper.routine().own(Expr.Call.class).stream()
                                        .filter(inner -> roles.fits(inner, EffectRole.RETHROWS))
                                        .flatMap(inner -> model.calls().runs(inner, helper).stream())
                                        .toList())
                        .any(helper -> helper.node().own(Node.class).stream()
                                .anyMatch(step -> step instanceof Stmt.Throw || roles.is(step, EffectRole.RETHROWS)));
    }

    private void exposeIfReached(Node cause, Frame frame) {
        if (!takesSwitch(cause.routine())
                || !model.values().reached(new Value(cause, frame)).is(0)) {
            expose(cause);
        }
    }

    private void expose(Node cause) {
        worst = worst.worse(new FailureEscape(FailureEscape.Level.EXPOSED, cause));
    }

    private boolean catchesAll(Stmt.Catch handler) {
        return model.values().catches(handler, needsCheckedToo ? Types.EXCEPTION : Types.RUNTIME_EXCEPTION);
    }

    private boolean catchesOnlyErrors(Stmt.Catch handler) {
        TypeNames types = resolver.types();
        return handler.types.stream().allMatch(type -> types.isA(types.resolve(type, handler), Types.ERROR));
    }
}
