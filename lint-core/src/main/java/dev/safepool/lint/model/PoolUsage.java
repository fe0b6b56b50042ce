package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Uses;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** All that is done with a pool: who holds it, where it gets out of sight, what it is given to run, and who stops it. */
public final class PoolUsage {
    /** The keys under which pools that meet in a field share their answers. */
    private enum Question {
        SETTERS,
        ESCAPES,
        SHUTDOWNS,
        SUBMISSIONS,
        BEANS,
        FIELDS,
        HOMES
    }

    private final Pool pool;
    private final Model model;
    private final Roles roles;
    private final Uses uses;
    private @Nullable Search<Submission> submissions;
    private @Nullable Workload workload;

    PoolUsage(Pool pool) {
        this.pool = pool;
        this.model = pool.model;
        this.roles = model.roles();
        List<Use> known = new ArrayList<>();
        TypeDecl subclass = pool.subclass();
        if (subclass != null) {
            model.callsWhileConstructing(Type.of(subclass))
                    .forEach(call -> known.add(
                            new Use(Use.Kind.CALLED, call, pool.creation().frame(), false)));
        }
        if (pool.has(PoolTrait.TAKES_TASK)) {
            uses = Uses.of(List.of(new Use(
                    Use.Kind.CALLED, pool.creation().node(), pool.creation().frame(), false)));
        } else if (pool.containerOrigin()
                .filter(containerOrigin -> !containerOrigin.isLent())
                .isPresent()) {
            uses = Uses.of(known);
        } else if (pool.containerOrigin().isPresent()
                || pool.isUnfinishedSubclass()
                || pool.instance().node() instanceof Expr.MethodRef) {
            known.add(new Use(Use.Kind.ESCAPED, pool.site(), Frame.NONE, false));
            uses = Uses.of(known);
        } else {
            uses = Uses.of(known).and(model.poolTracker.follow(pool.instance()));
        }
    }

    public Uses uses() {
        return uses;
    }

    void requireComplete() {
        uses.ofKind(Use.Kind.CLOSED).requireComplete();
    }

    /** The calls on the pool of the methods with this role. */
    public Search<Use> calls(Role role) {
        return where(role, use -> use.kind() == Use.Kind.CALLED && roles.fits(use.node(), role));
    }

    /** The calls on the pool that change a setting. */
    public Search<Use> setters() {
        return where(
                Question.SETTERS,
                use -> use.kind() == Use.Kind.CALLED
                        && !roles.settings(use.node()).isEmpty());
    }

    private Search<Use> where(Object key, Predicate<Use> test) {
        return uses.gather(key, part -> part.filter(test));
    }

    /** The fields that hold it, its owner's first. */
    public Search<Variable> fields() {
        return where(Question.FIELDS, use -> use.kind() == Use.Kind.STORED && ((Variable) use.node()).isField())
                .map(use -> (Variable) use.node())
                .distinct();
    }

    /** How it is stored in the field that owns it: one of the class that makes it, or else the first. */
    public Optional<Use> keptIn() {
        Search<Use> stores = where(Question.HOMES, use -> fieldOf(use) != null)
                .map(use ->
                        new Use(Use.Kind.STORED, Objects.requireNonNull(fieldOf(use)), use.frame(), use.isShared()));
        Type maker = Type.of(pool.holder().enclosingType().named());
        return stores.first(use -> model.resolver()
                        .types()
                        .isA(maker, use.node().enclosingType().qualifiedName()))
                .or(stores::first);
    }

    private @Nullable Variable fieldOf(Use use) {
        Node container = use.node() instanceof Expr.NewArray && use.node().parent() instanceof Variable
                ? use.node().parent()
                : use.node();
        Variable variable = container instanceof Variable holder
                ? holder
                : use.kind() == Use.Kind.CONTAINED ? model.resolver().variable(container) : null;
        return variable != null && variable.isField() ? variable : null;
    }

    /** The variable that says most about it: its first field, or else the first local of those that it starts in. */
    public @Nullable Variable variable() {
        Node home = pool.holder().routine();
        List<Variable> fields = fields().soFar();
        return fields.stream()
                .filter(field -> field.unit() == home.unit())
                .findFirst()
                .or(() -> uses.ofKind(Use.Kind.STORED).soFar().stream()
                        .map(use -> (Variable) use.node())
                        .filter(variable -> !variable.isField() && variable.routine() == home)
                        .findFirst())
                .or(() -> fields.stream()
                        .findFirst()
                        .filter(any ->
                                !(home instanceof Method maker && roles.isAnnotated(maker, AnnotationRole.BEAN))))
                .orElse(null);
    }

    /** The method that is seen to return the pool to callers that this view does not include. */
    public @Nullable Method handedOutBy() {
        for (Use use : uses.ofKind(Use.Kind.HANDED_OUT).soFar()) {
            if (use.node() instanceof Method method) {
                return method;
            }
        }
        return null;
    }

    public boolean isBean() {
        return !where(
                        Question.BEANS,
                        use -> use.node() instanceof Method method && roles.isAnnotated(method, AnnotationRole.BEAN))
                .isEmpty();
    }

    /** Whether code that can't be seen gets hold of the pool, and so may use it or shut it down. */
    public boolean escapes() {
        return !waysOut().isEmpty() || isBean();
    }

    /** The call that lends it to a library, if that is the only way in which it gets out of sight. */
    public Optional<Node> onlyLoan() {
        return waysOut()
                .first()
                .map(Use::node)
                .filter(loan -> !isBean() && waysOut().every(use -> Shutdowns.isLoan(model, use)));
    }

    private Search<Use> waysOut() {
        return where(Question.ESCAPES, use -> switch (use.kind()) {
            case ESCAPED, HANDED_OUT, CONTAINED -> true;
            case PASSED -> !Shutdowns.onlyBorrows(roles, use.node());
            default -> false;
        });
    }

    /** Whether only the run that makes it gives it work, as no field, container or function takes it elsewhere. */
    public boolean staysWithMaker() {
        return pool.containerOrigin().isEmpty()
                && !isBean()
                && pool.subclass() == null
                && uses.ofKind(Use.Kind.CONTAINED).isEmpty()
                && !uses.ofKind(Use.Kind.STORED).any(use -> outlivesRun((Variable) use.node()))
                && !uses.ofKind(Use.Kind.CALLED).any(use -> use.node() instanceof Expr.MethodRef);
    }

    private boolean outlivesRun(Variable holder) {
        return holder.isField()
                || model.resolver().references().uses(holder).stream()
                        .anyMatch(use -> use.routine() != holder.routine());
    }

    public boolean isShutDown() {
        return !shutdowns().isEmpty();
    }

    public Search<Use> shutdowns() {
        Search<Use> direct = where(Question.SHUTDOWNS, use -> switch (use.kind()) {
            case CLOSED -> true;
            case CALLED -> roles.fits(use.node(), PoolRole.SHUTS_DOWN) || roles.is(use.node(), PoolRole.STOPS);
            case PASSED -> roles.is(use.node(), PoolRole.SHUTS_DOWN_ARGUMENT);
            default -> false;
        });
        return pool.subclass() == null
                ? direct
                : Search.concat(List.of(direct, uses.ofKind(Use.Kind.CALLED).filter(this::leadsToShutdown)))
                        .distinct();
    }

    /** As a subclass's own method may. */
    private boolean leadsToShutdown(Use call) {
        return model.calls()
                .from(model.calls().runs((Expr.Invocation) call.node(), call.frame()))
                .nearby()
                .any(step -> roles.fits(step.node(), PoolRole.SHUTS_DOWN));
    }

    /** One that passes on a task from its method's parameter is listed once for each caller. */
    public Search<Submission> submissions() {
        if (submissions == null) {
            submissions = workload().submissionsTo(pool);
        }
        return submissions;
    }

    /** What this pool is given, and perhaps others that pass through the same helpers. */
    public Workload workload() {
        if (workload == null) {
            Search<Submission> byCode = uses.gather(
                    Question.SUBMISSIONS,
                    part -> part.flatMap(use -> {
                        Submission submission = use.kind() == Use.Kind.CALLED || use.kind() == Use.Kind.PASSED
                                ? Submission.at(model, use.value())
                                : null;
                        return submission == null ? Search.complete(List.of()) : submission.forEachCaller();
                    }));
            workload = model.workload(
                    Search.concat(List.of(byCode, model.container().submissionsTo(pool))));
        }
        return workload;
    }
}
