package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.PoolNames;
import dev.safepool.lint.model.Task;
import dev.safepool.lint.resolve.References;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a {@code Timer} that only one file works with into a scheduler, together with each call on it. */
final class TimerReplacement {
    private static final String ADVICE = "use a scheduler, where a failure ends only one run of its own task";

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Expr.Invocation timer;
    private final FixBounds limits;
    private final TypeSpeller types;

    TimerReplacement(Model model, Expr.Invocation timer, FixBounds limits) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.timer = timer;
        this.limits = limits;
        this.types = new TypeSpeller(resolver, timer);
    }

    Suggestion suggestion() {
        Change example = new Alternatives(resolver, limits).scheduler(timer);
        Variable variable = SetterCalls.variableOf(resolver, timer);
        Span type = variable == null || variable.isInferred() ? null : Retyping.typeOf(resolver, variable, timer);
        if (limits.target() == Target.JDK || variable == null || type == null || !isPlain()) {
            return example.example(ADVICE);
        }
        List<Expr> uses = resolver.references().uses(variable).stream()
                .filter(use -> !References.isWritten(use) && !(use.parent() instanceof Expr.Binary))
                .toList();
        Optional<Hazard> hazard =
                uses.stream().flatMap(use -> inUse(use).stream()).findFirst();
        if (hazard.isPresent()) {
            return example.despite(hazard.get());
        }
        List<Expr.Call> calls =
                uses.stream().map(use -> (Expr.Call) use.parent()).toList();
        boolean lastsForEver = variable.isStatic()
                && model.lifetimes().stopMethods(variable.enclosingType()).isEmpty();
        if (!lastsForEver && calls.stream().noneMatch(call -> roles.is(call, EditRole.ENDS_TIMER))) {
            return example.despite(new Hazard(
                    "nothing cancels " + Expressions.quote(variable) + ", and the garbage collector stops only a Timer",
                    variable,
                    ADVICE + ", and shut it down when its work is done"));
        }
        boolean onlyRepeats = calls.stream().noneMatch(call -> call.arguments.size() == 2);
        Optional<Expr.Call> fromTask = calls.stream()
                .filter(end -> !onlyRepeats && roles.is(end, EditRole.ENDS_TIMER) && isReachedFromTask(end, calls))
                .findFirst();
        if (fromTask.isPresent()) {
            return example.despite(new Hazard(
                    "a task cancels its own timer here, and `shutdownNow` would interrupt that task",
                    fromTask.get(),
                    ADVICE + ", and let the task call `shutdown`"));
        }
        String check = "check that a task should run again after it has failed"
                + (onlyRepeats ? "" : ", and may be interrupted when the scheduler stops");
        List<Edit> edits = new ArrayList<>();
        edits.add(new Edit(type.start(), type.end(), types.at(variable).spell(Types.SCHEDULED_SERVICE)));
        edits.add(CodeLayout.replaceWithChain(timer, builder(calls)));
        calls.forEach(call -> edits.addAll(translated(call, onlyRepeats)));
        String shown = types.spell(Types.SCHEDULED_SERVICE) + " " + types.freshName("scheduler") + " = "
                + CodeLayout.shown(builder(calls)) + ";";
        return new Change(shown, edits, types).unsafe(ADVICE, check);
    }

    private boolean isReachedFromTask(Expr.Call end, List<Expr.Call> calls) {
        return new Task(
                        model,
                        calls.stream()
                                .flatMap(call -> call.arguments.stream().limit(1))
                                .map(Value::of)
                                .toList())
                .runsAny(List.of(end));
    }

    private boolean isPlain() {
        return timer instanceof Expr.New
                && resolver.typeOf(timer).name().equals(Types.TIMER)
                && timer.arguments.stream()
                        .allMatch(argument -> argument instanceof Expr.Literal || resolver.isA(argument, Types.STRING));
    }

    private Optional<Hazard> inUse(Expr use) {
        if (!(use.parent() instanceof Expr.Call call && call.target() == use && call.parent() instanceof Stmt.Eval)
                || use.unit() != timer.unit()
                || !roles.isAny(call, EditRole.ENDS_TIMER, EditRole.SETS_TIMER)
                || call.arguments.stream()
                        .skip(1)
                        .anyMatch(time -> !resolver.typeOf(time).isNumber())) {
            return Hazard.at(
                    Expressions.quote(use.parent()) + " needs a Timer",
                    use.parent(),
                    ADVICE + ", and change that code with it");
        }
        Stmt.Try attempt = call.enclosing(Stmt.Try.class);
        if (attempt != null && attempt.catches.stream().anyMatch(this::catchesOnlyMisuse)) {
            return Hazard.at(
                    "a stopped scheduler throws RejectedExecutionException, which this code does not catch",
                    call,
                    ADVICE + ", and catch that exception too");
        }
        return call.arguments.stream()
                .limit(1)
                .flatMap(task -> inTask(task).stream())
                .findFirst();
    }

    private boolean catchesOnlyMisuse(Stmt.Catch handler) {
        return model.values().catches(handler, "java.lang.IllegalStateException")
                && !model.values().catches(handler, Types.REJECTION);
    }

    /** A scheduler takes a {@code TimerTask} for any {@code Runnable}, and does not hear of its being cancelled. */
    private Optional<Hazard> inTask(Expr task) {
        for (Value origin : model.values().origins(task, Frame.NONE)) {
            Type type = resolver.typeOf(origin.node());
            if (!(origin.node() instanceof Expr.New) || type.declaration() == null) {
                return Hazard.at(
                        "the task " + Expressions.quote(task) + " can't be seen, and may be cancelled",
                        task,
                        ADVICE + ", and cancel futures in place of tasks");
            }
            Optional<? extends Node> needsTimer = resolver.types().ancestors(type).stream()
                    .flatMap(ancestor -> Stream.ofNullable(ancestor.declaration()))
                    .flatMap(declaration -> declaration.all(Expr.Invocation.class).stream())
                    .filter(call -> roles.is(call, EditRole.NEEDS_TIMER))
                    .findFirst()
                    .map(Node.class::cast)
                    .or(() -> model.values()
                            .uses(origin)
                            .all()
                            .first(use -> mayCancel(use, task))
                            .map(Use::node));
            if (needsTimer.isPresent()) {
                return Hazard.at(
                        Expressions.quote(needsTimer.get())
                                + " may cancel the TimerTask, which a scheduler would not notice",
                        needsTimer.get(),
                        ADVICE + ", and cancel futures in place of tasks");
            }
        }
        return Optional.empty();
    }

    private boolean mayCancel(Use use, Expr scheduled) {
        return switch (use.kind()) {
            case CALLED -> roles.fits(use.node(), EditRole.NEEDS_TIMER);
            case PASSED -> use.node() != scheduled.parent();
            case ESCAPED -> true;
            default -> false;
        };
    }

    private List<String> builder(List<Expr.Call> calls) {
        String name = timer.arguments.stream()
                .filter(argument -> resolver.isA(argument, Types.STRING))
                .map(Expressions::text)
                .findFirst()
                .orElseGet(() -> Literals.of(PoolNames.near(timer)));
        List<String> lines = new ArrayList<>(List.of(
                types.qualifier(Types.SAFE_POOL) + ".scheduler(" + name + ")",
                ".threads(1)",
                ".queueCapacity(" + Literals.of(limits.queueCapacity()) + ")"));
        lines.addAll(1, CodeLayout.comments(timer, List.of()));
        if (timer.arguments.stream()
                .anyMatch(argument -> argument instanceof Expr.Literal flag && Boolean.TRUE.equals(flag.value))) {
            lines.add(".daemon()");
        }
        if (calls.stream().anyMatch(call -> call.arguments.size() == 3)) {
            lines.add(".keepPeriodicAlive()");
        }
        lines.add(".build()");
        return lines;
    }

    /** A cancelled timer drops all that waits. A shutdown does that only to tasks that repeat. */
    private List<Edit> translated(Expr.Call call, boolean onlyRepeats) {
        Span name =
                call.unit().span(call.nameStart, call.nameStart + call.name().length());
        if (roles.is(call, EditRole.ENDS_TIMER)) {
            return List.of(new Edit(name.start(), name.end(), onlyRepeats ? "shutdown" : "shutdownNow"));
        }
        Edit unit = CodeLayout.addArgument(
                call.arguments.get(call.arguments.size() - 1),
                types.at(call).qualifier(Types.TIME_UNIT) + ".MILLISECONDS");
        return roles.is(call, EditRole.REPEATS_AFTER_DELAY)
                ? List.of(new Edit(name.start(), name.end(), "scheduleWithFixedDelay"), unit)
                : List.of(unit);
    }
}
