package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.resolve.TypeNames;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Looks for a way for an exception to leave a task.
 *
 * <p>In a task with a catch-all, the logging, locking and loop control around it are taken not to fail. In a task
 * without one, any call may fail, except for those that only signal or log.
 */
final class FailureScan {

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Set<Node> entered = new HashSet<>();
    private boolean needsCheckedToo;
    private boolean hasCatchAll;
    private Exposure serious = Exposure.GUARDED;
    private Exposure slight = Exposure.GUARDED;

    FailureScan(Model model) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
    }

    Exposure of(Task task) {
        serious = task.isUnseen() ? Exposure.UNSEEN : serious;
        task.libraryReferences().forEach(reference -> libraryCall((Expr.Invocation) reference.node()));
        for (Frame run : task.runs()) {
            needsCheckedToo = isCallable(run.routine());
            enter(run);
        }
        return hasCatchAll || serious.level() != Exposure.Level.GUARDED ? serious : slight;
    }

    private boolean isCallable(Node routine) {
        return routine instanceof Expr.Lambda lambda
                ? lambda.body instanceof Stmt.Block
                        && !Functions.results(lambda).isEmpty()
                : roles.fits(routine, TaskRole.RETURNS_OR_THROWS);
    }

    private void enter(Frame run) {
        if (entered.add(run.routine())) {
            model.budgets.check(Limit.CALLEES, entered.size(), run.routine());
            run.routine().children().forEach(child -> scan(child, run));
        }
    }

    private void scan(Node node, Frame frame) {
        if (serious.level() == Exposure.Level.EXPOSED
                || node instanceof Expr.Lambda
                || node instanceof Expr.MethodRef
                || node instanceof TypeDecl
                || node instanceof Stmt.Assert) {
            return;
        } else if (node instanceof Stmt.Try attempt && attempt.catches.stream().anyMatch(this::catchesAll)) {
            hasCatchAll = true;
            attempt.catches.stream()
                    .filter(handler -> !catchesOnlyErrors(handler))
                    .forEach(this::findRethrow);
            return;
        } else if (node instanceof Stmt.Throw) {
            expose(node);
            return;
        } else if (node instanceof Expr.Call call && roles.is(call, EffectRole.LOGS)) {
            call.arguments.forEach(argument -> scanLogged(argument, frame));
            return;
        }
        node.children().forEach(child -> scan(child, frame));
        if (node instanceof Expr.Invocation call) {
            invoke(call, frame);
        }
    }

    /** What a log line only reads is slight, however it is done; what it asks the JDK to work out is not. */
    private void scanLogged(Expr argument, Frame frame) {
        Exposure before = serious;
        if (!hasCatchAll) {
            scan(argument, frame);
        }
        slight = serious.level() == Exposure.Level.EXPOSED ? serious : slight;
        serious = before;
        for (Expr.Call call : argument.own(Expr.Call.class)) {
            if (!call.arguments.isEmpty() && resolver.callee(call).owner().isJdk()) {
                libraryCall(call);
            }
        }
    }

    private void invoke(Expr.Invocation call, Frame frame) {
        List<Frame> runs = model.calls().runsOnThisThread(call, frame);
        if (!runs.isEmpty()) {
            if (runs.get(0).routine() instanceof Method hook
                    && !hook.isConstructor()
                    && hook.body != null
                    && hook.body.children().isEmpty()) {
                // An empty method is there to be filled in or overridden.
                slight = slight.worse(new Exposure(Exposure.Level.EXPOSED, call));
            }
            runs.forEach(this::enter);
        } else if (roles.fits(call, TaskRole.RUNS)) {
            serious = serious.worse(Exposure.UNSEEN);
        } else {
            libraryCall(call);
        }
    }

    private void libraryCall(Expr.Invocation call) {
        Type owner = resolver.types().libraryBase(resolver.callee(call).owner());
        if (roles.is(call, EffectRole.CANNOT_FAIL)) {
            return;
        }
        boolean runsOtherCode = roles.isAny(call, TaskRole.WAITS, TaskRole.SUPPLIES);
        boolean bookkeeping = Resolver.constructs(call)
                || (roles.fits(call, EffectRole.KEEPS_BOOKS)
                        && !runsOtherCode
                        && (owner.isJdk() || call.arguments.isEmpty()));
        if (bookkeeping) {
            slight = slight.worse(new Exposure(Exposure.Level.EXPOSED, call));
        } else {
            expose(call);
        }
    }

    private void findRethrow(Stmt.Catch handler) {
        for (Node node : handler.body.own(Node.class)) {
            if (node instanceof Stmt.Throw || (node instanceof Expr.Call call && rethrows(call, new HashSet<>()))) {
                expose(node);
            }
        }
    }

    /** A project's own helper does if it throws what it is given, or hands that to one that does. */
    private boolean rethrows(Expr.Call call, Set<Method> seen) {
        if (call.arguments.stream()
                .noneMatch(
                        argument -> resolver.variable(argument) != null && resolver.isA(argument, Types.THROWABLE))) {
            return false;
        }
        Method helper = resolver.callee(call).method();
        if (!roles.fits(call, EffectRole.RETHROWS)) {
            return false;
        } else if (helper == null || helper.body == null) {
            return true;
        }
        return seen.add(helper)
                && (!helper.own(Stmt.Throw.class).isEmpty()
                        || helper.own(Expr.Call.class).stream().anyMatch(inner -> rethrows(inner, seen)));
    }

    private void expose(Node cause) {
        serious = serious.worse(new Exposure(Exposure.Level.EXPOSED, cause));
    }

    private boolean catchesAll(Stmt.Catch handler) {
        return model.values().catches(handler, needsCheckedToo ? Types.EXCEPTION : Types.RUNTIME_EXCEPTION);
    }

    private boolean catchesOnlyErrors(Stmt.Catch handler) {
        TypeNames types = resolver.types();
        return handler.types.stream().allMatch(type -> types.isA(types.resolve(type, handler), Types.ERROR));
    }
}
