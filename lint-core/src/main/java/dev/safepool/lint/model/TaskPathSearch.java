package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Limit;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Climbs from some code through its callers, to the places that hand it to an executor. */
final class TaskPathSearch {
    /** The frame is that of the last step. */
    private record Trail(List<Node> steps, Frame frame) {}

    private final Model model;
    private final Roles roles;
    private final Unit home;
    private final List<TaskPath> found;
    private final Deque<Trail> pending = new ArrayDeque<>();
    private final Set<Node> passed = new HashSet<>();

    TaskPathSearch(Model model, Node code, List<TaskPath> found) {
        this.model = model;
        this.roles = model.roles();
        this.home = code.unit();
        this.found = found;
        pending.add(new Trail(List.of(code), Frame.NONE));
    }

    void run() {
        while (!pending.isEmpty()) {
            Trail trail = pending.remove();
            Node routine = trail.steps.get(trail.steps.size() - 1).routine();
            Expr.Invocation knownCaller = trail.frame.call();
            if (knownCaller != null && trail.frame.routine() == routine) {
                climb(trail, knownCaller, trail.frame.caller());
            } else if (routine instanceof Expr.Lambda lambda) {
                handOver(trail, new Value(lambda, trail.frame));
            } else if (routine instanceof Method method && !method.isConstructorOrInitializer()) {
                leave(trail, method);
            }
        }
    }

    private void leave(Trail trail, Method method) {
        if (roles.isAnnotated(method, AnnotationRole.RUNS_ELSEWHERE)) {
            found.add(new TaskPath(method, trail.steps));
        } else if (roles.isAny(method, TaskRole.RUNS, TaskRole.SUPPLIES)) {
            for (Expr object : objects(method.enclosingType())) {
                handOver(trail, new Value(object, method.enclosingType().isAnonymous() ? trail.frame : Frame.NONE));
            }
        }
        for (Expr.Invocation caller : model.calls().nearbyCallers(method, method.unit() == home)) {
            if (!alwaysRuns(caller, method)) {
                continue;
            }
            if (caller instanceof Expr.MethodRef) {
                handOver(trail, new Value(caller, Frame.NONE));
            } else {
                climb(trail, caller, Frame.NONE);
            }
        }
    }

    /** A call of an interface with many implementations shows little about any one of them. */
    private boolean alwaysRuns(Expr.Invocation call, Method method) {
        Method declared = model.resolver().callee(call).method();
        return declared == method
                || (declared != null
                        && (declared.unit() == method.unit()
                                || model.calls().overrides(declared).size() == 1));
    }

    /** The creations of the class and its subclasses, and each {@code this} that it passes on. */
    private List<Expr> objects(TypeDecl type) {
        if (type.isAnonymous()) {
            return type.parent() instanceof Expr.New creation ? List.of(creation) : List.of();
        }
        Resolver resolver = model.resolver();
        List<Expr> objects = new ArrayList<>(resolver.references().creations(Type.of(type)));
        resolver.subtypes()
                .of(Type.of(type))
                .forEach(subclass -> objects.addAll(resolver.references().creations(Type.of(subclass))));
        for (Expr.Self self : type.all(Expr.Self.class)) {
            if (self.parent() instanceof Expr.Invocation call
                    && call.target() != self
                    && self.enclosingType() == type) {
                objects.add(self);
            }
        }
        return objects;
    }

    private void handOver(Trail trail, Value task) {
        if (roles.is(task.node().parent(), ContainerRole.RUNS_AT_ONCE)) {
            climb(trail, task.node().parent(), task.frame());
            return;
        }
        model.taskTracker.follow(task).all().forEach(use -> {
            if (use.node() instanceof Expr.Invocation call && use.kind() != Use.Kind.DROPPED) {
                if (startsTask(call)) {
                    found.add(new TaskPath(call, trail.steps));
                } else if (use.kind() == Use.Kind.CALLED
                        && !use.isShared()
                        && roles.fits(call, TaskRole.FUNCTION)
                        && !roles.is(call, TaskRole.WAITS)) {
                    climb(trail, call, use.frame());
                }
            }
        });
    }

    private boolean startsTask(Expr.Invocation call) {
        Submission submission = Submission.at(model, new Value(call, Frame.NONE));
        return submission != null && submission.mayBeToExecutor();
    }

    private void climb(Trail trail, Node call, Frame frame) {
        if (passed.add(call)) {
            model.budgets.check(Limit.CALLERS, passed.size(), call);
            List<Node> steps = new ArrayList<>(trail.steps);
            steps.add(call);
            pending.add(new Trail(steps, frame));
        }
    }
}
