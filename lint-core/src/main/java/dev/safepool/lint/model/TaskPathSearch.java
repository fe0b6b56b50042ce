package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Walk;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.List;

/** Climbs from some code through its callers, to the places that hand it to an executor. */
final class TaskPathSearch {
    private final Model model;
    private final Roles roles;
    private final Unit home;
    private final List<TaskPath> found;
    private final Walk walk;

    TaskPathSearch(Model model, Node code, List<TaskPath> found) {
        this.model = model;
        this.roles = model.roles();
        this.home = code.unit();
        this.found = found;
        this.walk = model.calls().climb(Value.of(code), this::callersOf);
    }

    void run() {
        walk.all().requireComplete();
    }

    private List<Value> callersOf(Value step) {
        Node routine = step.node().routine();
        Frame run = step.frame();
        List<Value> callers = new ArrayList<>();
        if (run.call() != null && run.routine() == routine) {
            callers.add(new Value(run.call(), run.caller()));
        } else if (routine instanceof Expr.Lambda) {
            handOver(step, new Value(routine, run), callers);
        } else if (routine instanceof Method method && !method.isConstructorOrInitializer()) {
            if (roles.isAnnotated(method, AnnotationRole.RUNS_ELSEWHERE)) {
                startsAt(method, step);
            } else if (roles.isAny(method, TaskRole.RUNS, TaskRole.SUPPLIES)) {
                Frame around = method.enclosingType().isAnonymous() ? run : Frame.NONE;
                model.objectsOf(method.enclosingType())
                        .forEach(object -> handOver(step, new Value(object, around), callers));
            }
            for (Expr.Invocation caller : model.calls().nearbyCallers(method, method.unit() == home)) {
                if (alwaysRuns(caller, method) && caller instanceof Expr.MethodRef) {
                    handOver(step, Value.of(caller), callers);
                } else if (alwaysRuns(caller, method)) {
                    callers.add(Value.of(caller));
                }
            }
        }
        return callers;
    }

    /** A call of an interface with many implementations shows little about any one of them. */
    private boolean alwaysRuns(Expr.Invocation call, Method method) {
        Method declared = model.resolver().callee(call).method();
        return declared == method
                || (declared != null
                        && (declared.unit() == method.unit()
                                || model.calls().overrides(declared).size() == 1));
    }

    private void handOver(Value step, Value task, List<Value> callers) {
        if (roles.is(task.node().parent(), ContainerRole.RUNS_AT_ONCE)) {
            callers.add(new Value(task.node().parent(), task.frame()));
            return;
        }
        model.usesOfTask(task).filter(use -> use.kind() != Use.Kind.DROPPED).forEach(use -> {
            Submission submission = Submission.at(model, Value.of(use.node()));
            if (submission != null && submission.mayBeToExecutor()) {
                startsAt(use.node(), step);
            } else if (use.kind() == Use.Kind.CALLED
                    && !use.isShared()
                    && roles.fits(use.node(), TaskRole.FUNCTION)
                    && !roles.is(use.node(), TaskRole.WAITS)) {
                callers.add(use.value());
            }
        });
    }

    private void startsAt(Node start, Value step) {
        found.add(new TaskPath(start, walk.wayTo(step).stream().map(Value::node).toList()));
    }
}
