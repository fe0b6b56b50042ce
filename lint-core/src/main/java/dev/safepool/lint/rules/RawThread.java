package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Tracker;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds threads that are made and started by hand. */
final class RawThread implements Rule {

    @Override
    public RuleId id() {
        return RuleId.RAW_THREAD;
    }

    @Override
    public void check(Context context, Findings findings) {
        Model model = context.model();
        for (Expr.Invocation creation : model.creations(Types.THREAD)) {
            if (creation instanceof Expr.New && !isInFactory(model, creation)) {
                findings.examine(
                        creation,
                        () -> start(model, Value.of(creation))
                                .ifPresent(start -> findings.add(Violation.at(
                                                creation,
                                                "this thread is made and started by hand, so nothing limits how many there are")
                                        .related(start.contains(creation) ? null : start, "started here")
                                        .suggest(() -> context.replacements().poolFor(creation)))));
            }
        }
    }

    private static boolean isInFactory(Model model, Expr.Invocation creation) {
        return model.roles().fits(creation.routine(), ThreadRole.MAKES_THREAD)
                || model.resolver().types().isA(Type.of(creation.enclosingType()), Types.THREAD_FACTORY);
    }

    private static Optional<? extends Node> start(Model model, Value thread) {
        List<Expr.Invocation> calls =
                new ArrayList<>(model.callsWhileConstructing(model.resolver().typeOf(thread.node())));
        new Tracker(model.values(), call -> false)
                .followToAllCallers(thread)
                .ofKind(Use.Kind.CALLED)
                .forEach(use -> calls.add((Expr.Invocation) use.node()));
        return calls.stream()
                .filter(call -> model.roles().fits(call, ThreadRole.STARTS))
                .findFirst();
    }
}
