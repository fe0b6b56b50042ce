package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Reach;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Annotations;
import dev.safepool.lint.library.Effects;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.TaskApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.library.Wrappers;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pool's life: who holds it, where it gets out of sight, what it is given to run, and who shuts it down. */
public final class PoolUsage {
    private final Pool pool;
    private final Model model;
    private final Resolver resolver;
    private final List<Use> uses = new ArrayList<>();
    private final Set<Node> usedAt = new HashSet<>();
    private final Set<String> submittingMethods = new HashSet<>();
    private final Map<Task, List<Value>> steps = new HashMap<>();
    private final Set<Node> leadUp = new LinkedHashSet<>();
    private @Nullable List<Submission> submissions;

    PoolUsage(Pool pool) {
        this.pool = pool;
        this.model = pool.model;
        this.resolver = model.resolver();
        TypeDecl subclass = pool.subclass();
        if (subclass != null) {
            model.callsWhileConstructing(Type.of(subclass))
                    .forEach(call -> uses.add(
                            new Use(Use.Kind.CALLED, call, pool.creation().frame())));
        }
        if (pool.isUnfinishedSubclass() || pool.instance().node() instanceof Expr.MethodRef) {
            uses.add(new Use(Use.Kind.ESCAPED, pool.site(), Frame.NONE));
        } else {
            uses.addAll(model.values().uses(pool.instance(), this::carriesPool));
        }
        uses.forEach(use -> usedAt.add(use.node()));
    }

    private boolean carriesPool(Expr.Invocation call) {
        if (call instanceof Expr.New) {
            // A library's executor that is made from a pool passes its tasks on.
            return resolver.isA(call, Types.COMPLETION_SERVICE) || call.name().contains("Executor");
        }
        return PoolApi.UNWRAPPERS.contains(call.name())
                || (pool.kind().isSafePool() && PoolApi.SAFE_BUILDER_STEPS.contains(call.name()));
    }

    public List<Use> uses() {
        return uses;
    }

    Set<Node> usedAt() {
        return usedAt;
    }

    /** The calls on the pool of any of these methods. */
    public List<Use> calls(String... methods) {
        List<String> names = List.of(methods);
        return uses.stream()
                .filter(use -> use.kind() == Use.Kind.CALLED
                        && names.contains(use.node().name()))
                .toList();
    }

    /** The fields that hold it, its owner's first. */
    public List<Variable> fields() {
        return variables().filter(Variable::isField).toList();
    }

    /** The variable that says most about it: its first field, or else the last local of those that it starts in. */
    public @Nullable Variable variable() {
        Node home = pool.holder().routine();
        return variables()
                .filter(variable -> variable.isField() && variable.unit() == home.unit())
                .findFirst()
                .or(() -> variables()
                        .filter(variable -> !variable.isField() && variable.routine() == home)
                        .findFirst())
                .or(() -> fields().stream().findFirst())
                .orElse(null);
    }

    private Stream<Variable> variables() {
        return uses.stream()
                .filter(use -> use.kind() == Use.Kind.STORED)
                .map(use -> (Variable) use.node())
                .distinct();
    }

    /** The method that returns the pool to callers that this view does not include. */
    public @Nullable Method handedOutBy() {
        for (Use use : uses) {
            if (use.kind() == Use.Kind.HANDED_OUT && use.node() instanceof Method method) {
                return method;
            }
        }
        return null;
    }

    public boolean isBean() {
        return uses.stream().anyMatch(use -> use.node() instanceof Method method && Annotations.isBean(method));
    }

    /** Whether code that can't be seen gets hold of the pool, and so may shut it down. */
    public boolean escapes() {
        return isBean()
                || uses.stream().anyMatch(use -> switch (use.kind()) {
                    case ESCAPED, HANDED_OUT -> true;
                    case PASSED -> !onlyBorrows((Expr.Invocation) use.node());
                    default -> false;
                });
    }

    private boolean onlyBorrows(Expr.Invocation call) {
        return (call instanceof Expr.New && resolver.isA(call, Types.COMPLETION_SERVICE))
                || Effects.LOGGING.contains(call.name())
                || resolver.is(call, Wrappers.ALL)
                || resolver.is(call, TaskApi.ASYNC_STAGES)
                || resolver.is(call, TaskApi.BORROWERS)
                || resolver.is(call, TaskApi.SHUTS_DOWN_ARGUMENT)
                || Submission.isStageByName(call);
    }

    public boolean isShutDown() {
        return uses.stream().anyMatch(use -> switch (use.kind()) {
            case CLOSED -> true;
            case CALLED -> shutsDown((Expr.Invocation) use.node(), use.frame());
            case PASSED ->
                resolver.is(use.node(), TaskApi.SHUTS_DOWN_ARGUMENT) || resolver.is(use.node(), Wrappers.EXITING);
            default -> false;
        });
    }

    private boolean shutsDown(Expr.Invocation call, Frame frame) {
        return PoolApi.SHUTDOWNS.contains(call.name())
                || (pool.subclass() != null
                        && Reach.of(model.values(), model.values().dispatch().runs(call, frame), 0).stream()
                                .anyMatch(step ->
                                        PoolApi.SHUTDOWNS.contains(step.node().name())));
    }

    /** One that passes on a task from its method's parameter is listed once for each caller. */
    public List<Submission> submissions() {
        if (submissions == null) {
            List<Submission> found = new ArrayList<>();
            for (Use use : uses) {
                Submission submission = use.kind() == Use.Kind.CALLED || use.kind() == Use.Kind.PASSED
                        ? Submission.at(model, new Value(use.node(), use.frame()))
                        : null;
                if (submission != null) {
                    submission.forEachCaller().stream()
                            .filter(this::mayBeTarget)
                            .forEach(found::add);
                }
            }
            submissions = found;
        }
        return submissions;
    }

    /** The submissions to this pool that a task makes while it runs. */
    public List<Submission> submissionsBy(Task task) {
        List<Submission> found = new ArrayList<>();
        for (Value step : stepsOf(task)) {
            Submission inner = usedAt.contains(step.node()) ? Submission.at(model, step) : null;
            if (inner != null && mayBeTarget(inner)) {
                found.add(inner);
            }
        }
        return found;
    }

    /** The submissions, and the calls that lead to them on the same thread. */
    public Set<Node> leadUp() {
        if (leadUp.isEmpty()) {
            // Other files only set off a local pool or a periodic task; they don't feed it.
            boolean shared = !fields().isEmpty() || escapes();
            submissions()
                    .forEach(submission ->
                            leadUp.addAll(submission.leadUp(shared && submission.kind() != Submission.Kind.PERIODIC)));
        }
        return leadUp;
    }

    /** What a task does in its own file, and on its way to this pool. */
    public List<Value> stepsOf(Task task) {
        return steps.computeIfAbsent(task, key -> task.stepsTowards(submittingMethods()));
    }

    /** The names of the methods that lead to a submission. */
    private Set<String> submittingMethods() {
        if (submittingMethods.isEmpty()) {
            leadUp().forEach(call -> submittingMethods.add(call.routine().name()));
        }
        return submittingMethods;
    }

    /** A helper that several pools pass through submits to only one of them at a time. */
    private boolean mayBeTarget(Submission submission) {
        Value executor = submission.executor();
        List<Value> origins = executor == null ? List.of() : model.values().origins(executor);
        return origins.isEmpty()
                || origins.stream().anyMatch(origin -> pool.mayBe(origin) || !model.makesPool(origin.node()));
    }
}
