package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a task catch and log its own failure, where a future would hide it or a schedule would end with it. */
final class TaskGuard {
    /** What a task throws, or says as it throws, when it means to end its own schedule. */
    private static final Pattern MEANT_TO_STOP =
            Pattern.compile("(?i)cancel|stop|done|finish|complete|enough|terminat|abort|shut ?down|closed");

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Expr.Invocation call;
    private final boolean isPeriodic;
    private final TypeSpeller types;
    private final FailureLog log;
    private final String advice;

    TaskGuard(Model model, Expr.Invocation call) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.call = call;
        this.isPeriodic = roles.fits(call, TaskRole.SCHEDULES_PERIODIC);
        this.types = new TypeSpeller(resolver, call);
        this.log = new FailureLog(resolver, call);
        this.advice = (isPeriodic ? "" : "check the future, or ") + "catch the failure in the task and log it with "
                + log.name();
    }

    Suggestion suggestion() {
        String check = isPeriodic
                ? "check that the task should run again after it has failed"
                : "check that the task's failures belong in the log";
        if (call instanceof Expr.Call && !isPeriodic && resolver.isA(call, Types.COMPLETION_STAGE)) {
            return handledStage().unsafe("check the future, or log its failure with " + log.name(), check);
        }
        Expr task = task();
        Change change = task == null ? null : guarded(task);
        if (task == null || change == null) {
            return new Hazard("the task is not written here in a form that can be wrapped", call, advice).forbid();
        }
        return (isPeriodic ? reliesOnFailure() : Optional.<Hazard>empty())
                .map(Hazard::forbid)
                .orElseGet(() -> change.unsafe(advice, check));
    }

    /** The argument, if the method takes any task there, and not only one of some class. */
    private @Nullable Expr task() {
        Method declared = resolver.callee(call).method();
        if (call.arguments.isEmpty()) {
            return null;
        } else if (declared == null) {
            return Submission.at(model, Value.of(call)) == null ? null : call.arguments.get(0);
        }
        List<Variable> tasks = declared.parameters.stream()
                .filter(parameter -> Set.of(Types.RUNNABLE, Types.CALLABLE)
                        .contains(resolver.typeOf(parameter).name()))
                .toList();
        return tasks.size() == 1 && tasks.get(0).position() < call.arguments.size()
                ? call.arguments.get(tasks.get(0).position())
                : null;
    }

    private Optional<Hazard> reliesOnFailure() {
        Submission submission = Objects.requireNonNull(Submission.at(model, Value.of(call)));
        return submission.task().runs().stream()
                .flatMap(run -> run.routine().own(Stmt.Throw.class).stream())
                .filter(thrown -> MEANT_TO_STOP.matcher(thrown.span().text()).find())
                .findFirst()
                .flatMap(thrown -> Hazard.at(
                        Expressions.quote(thrown) + " seems meant to end the schedule, and a guard would let it go on",
                        thrown,
                        "end the schedule by cancelling its future, and then " + advice))
                .or(() -> submission
                        .futureUses()
                        .first(use -> use.kind() == Use.Kind.CALLED
                                && roles.fits(use.node(), EditRole.READS_OUTCOME)
                                && roles.fits(use.node(), TaskRole.WAITS))
                        .flatMap(use -> Hazard.at(
                                Expressions.quote(use.node())
                                        + " learns of a failure through the future, and would no longer",
                                use.node(),
                                "log the failure there, or tell that code of it from a catch inside the task")));
    }

    private Change handledStage() {
        String failure = types.freshName("failure");
        String handler = ".exceptionally(" + failure + " -> {\n\t" + logging(call, failure) + "\n\treturn null;\n})";
        return Change.within(
                call, List.of(Change.insert(call.unit(), call.end, CodeLayout.render(call, handler))), types);
    }

    private @Nullable Change guarded(Expr task) {
        TaskShape shape = TaskShape.of(
                resolver,
                call,
                call.arguments.indexOf(task),
                task instanceof Expr.Lambda lambda && lambda.body instanceof Expr work ? work : task);
        if (task instanceof Expr.Lambda lambda && lambda.body instanceof Stmt.Block block) {
            return inPlace(block, !Functions.results(lambda).isEmpty() || (!isPeriodic && takesOnlyCallable()));
        }
        TypeDecl type = Functions.isFunction(task) ? null : classOf(task);
        Method body = type == null ? null : runMethod(type);
        if (type != null
                && body != null
                && body.body != null
                && body.unit() == call.unit()
                && isOnlyRunUnwatched(type, body)) {
            return inPlace(body.body, roles.fits(body, TaskRole.RETURNS_OR_THROWS));
        } else if (shape == TaskShape.UNKNOWN || resolver.isA(task, Types.FUTURE)) {
            return null;
        } else if (task instanceof Expr.Lambda lambda) {
            boolean returns = shape == TaskShape.RETURNS;
            return Change.within(
                    call,
                    List.of(CodeLayout.wrapExpression(lambda.body, returns, "try {", handler(call, returns))),
                    types);
        } else if (body != null
                && type != null
                && resolver.references().creations(Type.of(type)).size() > 1) {
            types.refuse(new Hazard(
                    "other calls submit a " + type.name() + " too",
                    body,
                    "do so once, in " + Expressions.memberAround(body.body == null ? body : body.body)));
        }
        return task instanceof Expr.MethodRef reference ? aroundReference(reference, shape) : aroundObject(task, shape);
    }

    /** The one class of the project's that the task is seen to have. */
    private @Nullable TypeDecl classOf(Expr task) {
        List<@Nullable TypeDecl> classes = new ArrayList<>();
        model.values()
                .origins(task, Frame.NONE)
                .forEach(origin -> classes.add(
                        origin.node() instanceof Expr.New
                                ? resolver.typeOf(origin.node()).declaration()
                                : null));
        TypeDecl declared = resolver.typeOf(task).declaration();
        if (declared != null
                && declared.kind == TypeDecl.Kind.CLASS
                && resolver.subtypes().of(Type.of(declared)).isEmpty()) {
            return declared;
        }
        return classes.stream().distinct().count() == 1 ? classes.get(0) : null;
    }

    /** Code that calls the method itself, or waits for its future, would no longer learn of a failure. */
    private boolean isOnlyRunUnwatched(TypeDecl type, Method body) {
        return Search.complete(model.objectsOf(type))
                .flatMap(object -> model.usesOfTask(Value.of(object)))
                .none(use -> {
                    Submission submission = Submission.at(model, use.value());
                    return submission != null
                            ? !submission.waits().isEmpty()
                            : use.kind() == Use.Kind.CALLED && use.node().name().equals(body.name());
                });
    }

    private @Nullable Change aroundReference(Expr.MethodRef reference, TaskShape shape) {
        return Resolver.constructs(reference) || !staysTheSame(reference.target())
                ? null
                : Change.within(
                        call,
                        List.of(inLambda(
                                reference,
                                Expressions.text(reference.target()) + "." + reference.name() + "()",
                                shape)),
                        types);
    }

    /** The task is still made once, and keeps its state from run to run. */
    private @Nullable Change aroundObject(Expr task, TaskShape shape) {
        if (isSeenAsItself(task)) {
            types.refuse(new Hazard(
                    "the executor may look at the class of " + Expressions.quote(task) + ", which a wrapper would hide",
                    task,
                    "do so in the task's own class"));
        }
        String runs = shape == TaskShape.RETURNS ? ".call()" : ".run()";
        Node statement = Statements.around(call);
        if (staysTheSame(task)) {
            return Change.within(call, List.of(inLambda(task, Expressions.text(task) + runs, shape)), types);
        } else if (statement == null || !isAllOf(statement)) {
            return null;
        }
        String name = types.freshName("task", other -> Submission.at(model, Value.of(other)) != null);
        String type = shape == TaskShape.RETURNS ? types.spell(Types.CALLABLE) + "<?>" : types.spell(Types.RUNNABLE);
        // The user's text is put in last, so that it is not laid out anew.
        Edit declared = CodeLayout.insertBefore(statement, type + " " + name + " = #;");
        return new Change(
                "",
                List.of(
                        new Edit(
                                declared.start(),
                                declared.end(),
                                declared.replacement().replace("#", task.span().text())),
                        inLambda(task, name + runs, shape)),
                types);
    }

    /** Whether nothing in the statement of a block runs before the call's arguments are worked out. */
    private boolean isAllOf(Node statement) {
        Node value = call.parent() instanceof Expr.Assign assign && Expressions.isPure(assign.target) ? assign : call;
        Expr target = call.target();
        return value.parent() == statement
                && statement.parent() instanceof Stmt.Block
                && (target == null || Expressions.onlyReads(model.resolver(), target));
    }

    /** Whether a lambda may read it, and then gets what it is now. */
    private boolean staysTheSame(Expr value) {
        Variable variable = resolver.variable(value);
        if (variable == null) {
            return value instanceof Expr.Self
                    || value instanceof Expr.Name
                    || (value instanceof Expr.Select select && staysTheSame(select.target));
        }
        // A constructor's lambda may not read a final field that is assigned later than in its declaration.
        return variable.isField()
                ? variable.isFinal()
                        && !model.lifetimes().initializes(call)
                        && (!(value instanceof Expr.Select select) || staysTheSame(select.target))
                : Certainties.isFixedLocal(resolver, variable);
    }

    private Edit inLambda(Expr task, String work, TaskShape shape) {
        if (!isPeriodic && Statements.initializesClass(call.routine())) {
            types.refuse(new Hazard(
                    "a lambda here could not run until the class is ready, and the class may be waiting for the task",
                    task,
                    "do so in the task's own class"));
        }
        boolean returns = shape == TaskShape.RETURNS;
        String guarded = "try {\n\t" + (returns ? "return " : "") + work + ";\n" + handler(call, returns);
        return CodeLayout.replace(task, "() -> {" + ("\n" + guarded).replace("\n", "\n\t") + "\n}");
    }

    /** A library's {@code submit} takes both kinds of task. */
    private boolean takesOnlyCallable() {
        Method declared = resolver.callee(call).method();
        return declared != null
                && declared.parameters.stream().anyMatch(parameter -> resolver.isA(parameter, Types.CALLABLE))
                && !roles.is(call, TaskRole.SUBMITS);
    }

    private @Nullable Method runMethod(TypeDecl type) {
        List<Method> runs = roles.declared(Type.of(type), TaskRole.RUNS);
        runs.removeIf(method -> method.enclosingType() != type);
        return runs.size() == 1 ? runs.get(0) : null;
    }

    /** Each call that submits the same class asks for this very edit. */
    private Change inPlace(Stmt.Block block, boolean returnsValue) {
        return Change.within(
                call, List.of(CodeLayout.wrapContent(block, "try {", handler(block, returnsValue))), types);
    }

    /** A pool's own hooks, or a project's own executor, may look at the task's class. */
    private boolean isSeenAsItself(Expr task) {
        Method declared = resolver.callee(call).method();
        if (declared != null && !declared.all(Expr.InstanceOf.class).isEmpty()) {
            return true;
        }
        Search<Pool> pools = model.poolsOf(call);
        TypeDecl own = resolver.typeOf(task).declaration();
        // Where the pool is not known, it may be any of the project's.
        return (pools.isEmpty() && own != null && !own.isAnonymous() ? model.everyPool() : pools)
                .any(pool -> pool.overrides(PoolRole.WRAPS_TASK));
    }

    /** A submitted lambda may be a {@code Callable}, which can throw anything. */
    private String handler(Node place, boolean returnsValue) {
        TypeSpeller there = types.at(place);
        String failure = there.freshName("e");
        return "} catch (" + there.spell(isPeriodic ? Types.RUNTIME_EXCEPTION : Types.EXCEPTION) + " " + failure
                + ") {\n\t" + logging(place, failure) + (returnsValue ? "\n\treturn null;" : "") + "\n}";
    }

    private String logging(Node place, String failure) {
        String message = isPeriodic ? "Periodic task failed, and stays scheduled" : "Background task failed";
        return new FailureLog(resolver, place)
                .statement(types.at(place), message, failure)
                .replace("\n", "\n\t");
    }
}
