package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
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
        String handler = ".exceptionally(" + failure + " -> {\n\t" + logging(types, failure) + "\n\treturn null;\n})";
        return Change.within(
                call, List.of(Change.insert(call.unit(), call.end, CodeLayout.render(call, handler))), types);
    }

    private @Nullable Change guarded(Expr task) {
        Method body = task instanceof Expr.New creation && creation.body != null ? runMethod(creation.body) : null;
        if (task instanceof Expr.Lambda lambda && lambda.body instanceof Stmt.Block block) {
            return inPlace(block, !Functions.results(lambda).isEmpty() || (!isPeriodic && takesOnlyCallable()));
        } else if (body != null && body.body != null) {
            return inPlace(body.body, roles.fits(body, TaskRole.RETURNS_OR_THROWS));
        } else if (task instanceof Expr.Lambda lambda) {
            boolean isStatement = lambda.body instanceof Expr.Invocation || lambda.body instanceof Expr.Assign;
            if (isPeriodic || (isStatement && !takesOnlyCallable() && !isParenthesized(lambda))) {
                return Change.within(
                        call, List.of(CodeLayout.wrapExpression(lambda.body, "try {", handler(types, false))), types);
            }
            return throughHelper(task, true);
        }
        Method referred = task instanceof Expr.MethodRef reference
                ? resolver.callee(reference).method()
                : null;
        if (isPeriodic || referred != null) {
            return throughHelper(
                    task,
                    !isPeriodic
                            && referred != null
                            && !referred.signature.result().equals(TypeRef.named("void"))
                            && call.arguments.size() == 1);
        } else if (task instanceof Expr.MethodRef || resolver.isA(task, Types.FUTURE)) {
            return null;
        }
        boolean isCallable = resolver.isA(task, Types.CALLABLE);
        return isCallable == resolver.isA(task, Types.RUNNABLE) ? null : throughHelper(task, isCallable);
    }

    private boolean isParenthesized(Expr.Lambda lambda) {
        return lambda.end != lambda.body.end;
    }

    /** A library's {@code submit} takes both kinds of task. */
    private boolean takesOnlyCallable() {
        Method declared = resolver.callee(call).method();
        return declared != null
                && declared.parameters.stream().anyMatch(parameter -> resolver.isA(parameter, Types.CALLABLE))
                && !roles.is(call, TaskRole.SUBMITS);
    }

    private @Nullable Method runMethod(TypeDecl anonymous) {
        List<Method> runs = roles.declared(Type.of(anonymous), TaskRole.RUNS);
        runs.removeIf(method -> method.enclosingType() != anonymous);
        return runs.size() == 1 ? runs.get(0) : null;
    }

    private Change inPlace(Stmt.Block block, boolean returnsValue) {
        return Change.within(
                call, List.of(CodeLayout.wrapContent(block, "try {", handler(types.at(block), returnsValue))), types);
    }

    /** The task is still made once, and keeps its state from run to run. */
    private Change throughHelper(Expr task, boolean isCallable) {
        if (!Functions.isFunction(task) && isSeenAsItself(task)) {
            types.refuse(new Hazard(
                    "the executor may look at the class of " + Expressions.quote(task) + ", which a wrapper would hide",
                    task,
                    "do so in the task's own class"));
        }
        String name = isPeriodic ? "survivingFailures" : isCallable ? "loggingCallFailure" : "loggingFailure";
        HelperMethod helper = HelperMethod.of(resolver, types, log.host(), log.isStatic(), name, there -> {
            String type = isCallable ? there.spell(Types.CALLABLE) + "<T>" : there.spell(Types.RUNNABLE);
            String guarded = "try {\n\t" + (isCallable ? "return task.call();" : "task.run();") + "\n"
                    + handler(there, "e", isCallable);
            return (isCallable ? "<T> " : "") + type + " " + HelperMethod.NAME + "(" + type
                    + " task) {\n\treturn () -> {" + ("\n" + guarded).replace("\n", "\n\t\t") + "\n\t};\n}";
        });
        List<Edit> edits = List.of(
                Change.insert(call.unit(), task.start, helper.name() + "("), Change.insert(call.unit(), task.end, ")"));
        return Change.within(call, edits, types).calling(helper);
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

    private String handler(TypeSpeller there, boolean returnsValue) {
        return handler(there, types.freshName("e"), returnsValue);
    }

    /** A submitted lambda may be a {@code Callable}, which can throw anything. */
    private String handler(TypeSpeller there, String failure, boolean returnsValue) {
        return "} catch (" + there.spell(isPeriodic ? Types.RUNTIME_EXCEPTION : Types.EXCEPTION) + " " + failure
                + ") {\n\t" + logging(there, failure) + (returnsValue ? "\n\treturn null;" : "") + "\n}";
    }

    private String logging(TypeSpeller there, String failure) {
        String message = isPeriodic ? "Periodic task failed, and stays scheduled" : "Background task failed";
        return log.statement(there, message, failure).replace("\n", "\n\t");
    }
}
