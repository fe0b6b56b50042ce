package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.stream.Collectors;

/** Makes one of the JDK's schedulers, or Spring's, take a cancelled task out of its queue at once. */
final class RemovalPolicy {
    private static final String SETTER = "setRemoveOnCancelPolicy(true)";
    private static final String ADVICE = "make it remove a cancelled task at once";
    private static final String CHECK =
            "check that no code expects cancelled tasks in the queue, as from shutdownNow()";

    private RemovalPolicy() {}

    static Suggestion suggestion(Model model, Pool pool) {
        Resolver resolver = model.resolver();
        Expr.Invocation holder = pool.holder();
        TypeSpeller types = new TypeSpeller(resolver, holder);
        boolean hasSetter =
                resolver.isA(holder, Types.SCHEDULED_POOL) || pool.kind().isSpring();
        if (hasSetter && SetterCalls.canFollow(resolver, holder)) {
            return SetterCalls.after(holder, types, List.of(SETTER)).unsafe(ADVICE, CHECK);
        } else if (holder != pool.creation().node()
                || pool.subclass() != null
                || pool.api().declared() != null
                || pool.library().isPresent()
                || pool.kind().isSpring()
                || holder instanceof Expr.MethodRef) {
            return new Hazard(
                            Expressions.memberAround(pool.creation().node())
                                    + " makes the scheduler, and hands it out as a type without that setting",
                            pool.creation().node(),
                            "call " + SETTER + " on it there")
                    .forbid();
        }
        Node storing = Statements.storing(holder);
        Variable variable = SetterCalls.variableOf(resolver, holder);
        if (storing == null
                || variable == null
                || variable.isInferred()
                || !SetterCalls.isSimplyStored(resolver, holder)) {
            return new Hazard(
                            "no variable holds the scheduler where it is made",
                            holder,
                            "put it into a ScheduledThreadPoolExecutor variable, and call " + SETTER + " on it")
                    .forbid();
        }
        String type = types.spell(Types.SCHEDULED_POOL);
        Change setting = SetterCalls.on(
                "((" + type + ") " + Statements.targetOf(storing) + ")", storing, types, List.of(SETTER));
        if (pool.kind().hasOneThread()) {
            // The factory method hides its scheduler behind a wrapper without that setting.
            String arguments = holder.arguments.stream()
                    .map(factory -> ", " + Expressions.text(factory))
                    .collect(Collectors.joining());
            String cast = holder.arguments.stream().anyMatch(Expr.MethodRef.class::isInstance)
                    ? ", (" + types.spell(Types.THREAD_FACTORY) + ") "
                    : ", ";
            String made = "new " + type + "(1" + arguments.replaceFirst("^, ", cast) + ")";
            setting = new Change(
                            "// Make it with " + made.lines().findFirst().orElseThrow() + "\n" + setting.shown(),
                            setting.edits(),
                            types)
                    .and(List.of(CodeLayout.replaceWithChain(holder, List.of(made))));
        }
        return setting.unsafe(ADVICE, CHECK);
    }
}
