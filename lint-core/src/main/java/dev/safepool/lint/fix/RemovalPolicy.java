package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import java.util.ArrayList;
import java.util.List;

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
        HelperMethod helper =
                HelperMethod.of(resolver, types, HelperMethod.staticHost(holder), true, "removingCancelled", there -> {
                    String type = there.spell(Types.SCHEDULED_POOL);
                    // The result keeps the type of what it replaces, which decides overloads.
                    return (hasSetter ? type : there.spell(Types.SCHEDULED_SERVICE)) + " " + HelperMethod.NAME + "("
                            + type + " scheduler) {\n\t" + "scheduler." + SETTER + ";\n\treturn scheduler;\n}";
                });
        List<Edit> edits = new ArrayList<>(List.of(Change.insert(holder.unit(), holder.end, ")")));
        if (holder instanceof Expr.Call factory) {
            String size = pool.kind().hasOneThread() ? (factory.arguments.isEmpty() ? "1" : "1, ") : "";
            String chars = holder.unit().code.chars();
            Span head = holder.unit().span(holder.start, chars.indexOf('(', factory.nameStart) + 1);
            boolean breaks = chars.startsWith("\n", chars.indexOf('(', factory.nameStart) + 1)
                    || chars.startsWith("\r", chars.indexOf('(', factory.nameStart) + 1);
            edits.add(new Edit(
                    head.start(),
                    head.end(),
                    helper.name() + "(new " + types.spell(Types.SCHEDULED_POOL) + "("
                            + (breaks ? size.strip() : size)));
        } else {
            edits.add(Change.insert(holder.unit(), holder.start, helper.name() + "("));
        }
        return Change.within(holder, edits, types).calling(helper).unsafe(ADVICE, CHECK);
    }
}
