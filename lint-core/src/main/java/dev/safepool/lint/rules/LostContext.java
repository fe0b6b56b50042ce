package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.ParallelStream;
import dev.safepool.lint.model.ThreadContext;
import dev.safepool.lint.model.ThreadLocalUsage;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;

/** Finds tasks that rely on what belongs to their submitter's thread. */
final class LostContext implements Rule {
    private static final String CARRY =
            "read the value before the task is submitted and hand it in, or carry it over with a decorator";

    @Override
    public RuleId id() {
        return RuleId.LOST_CONTEXT;
    }

    @Override
    public void check(Context context, Findings findings) {
        Model model = context.model();
        for (Expr.Invocation creation : ThreadLocalUsage.creations(model)) {
            // One with a first value is made for each thread to have its own.
            if (creation instanceof Expr.New made
                    && made.body == null
                    && model.resolver().typeOf(made).declaration() == null) {
                findings.examine(creation, () -> {
                    ThreadContext local = ThreadContext.ofThreadLocal(model, creation);
                    local.reads()
                            .forEach(read -> local.lossesAt(read)
                                    .forEach(loss -> findings.add(complain(
                                            loss, "a thread-local that only its submitter's thread has set"))));
                });
            }
        }
        for (String holder : model.resolver().libraries().types(TypeRole.CONTEXT_HOLDER)) {
            ThreadContext held = ThreadContext.ofHolder(model, holder);
            String what = "`" + Types.simpleName(holder) + "`, whose value stays with its submitter's thread";
            held.reads()
                    .forEach(read -> findings.examine(
                            read, () -> held.lossesAt(read).forEach(loss -> findings.add(complain(loss, what)))));
        }
        for (Expr.Invocation stream : model.resolver().references().callsThatFit(ContainerRole.GOES_PARALLEL)) {
            if (stream.routine() instanceof Method method && isTransactional(model, method)) {
                findings.examine(stream, () -> checkWrites(model, stream, findings));
            }
        }
    }

    private static Violation complain(ThreadContext.Loss loss, String what) {
        return Violation.at(loss.start(), "this task reads " + what)
                .related(loss.read(), "read here")
                .advise(CARRY, "");
    }

    private static boolean isTransactional(Model model, Method method) {
        return model.roles().isAnnotated(method, AnnotationRole.TRANSACTIONAL)
                || (!method.modifiers().isPrivate()
                        && model.roles().isAnnotated(method.enclosingType(), AnnotationRole.TRANSACTIONAL));
    }

    private static void checkWrites(Model model, Expr.Invocation stream, Findings findings) {
        ParallelStream.tasksOf(model, stream)
                .forEach((operation, task) -> task.nearestStep(
                                step -> model.roles().is(step.node(), EffectRole.WRITES_DATA))
                        .ifPresent(write -> findings.add(Violation.at(
                                        operation,
                                        "a parallel stream runs " + Phrases.quote(write.node())
                                                + " on other threads, outside this method's transaction")
                                .failsBy(
                                        "A transaction belongs to one thread. What the other threads write is committed at once, and stays when this method rolls back.")
                                .related(write.node(), "writes here")
                                .advise("work out the values in parallel, and write them on this thread", ""))));
    }
}
