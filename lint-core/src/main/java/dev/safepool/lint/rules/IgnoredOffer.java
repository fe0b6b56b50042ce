package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Containers;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.WorkQueue;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Stmt;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Finds elements that a full queue refuses without anyone noticing. */
final class IgnoredOffer implements Rule {
    /** Calls by which the code shows that it has made room, or looked for it. */
    private static final Set<String> MAKES_ROOM =
            Set.of("poll", "pollFirst", "pollLast", "take", "remove", "clear", "drainTo", "remainingCapacity", "size");

    @Override
    public RuleId id() {
        return RuleId.IGNORED_OFFER;
    }

    @Override
    public Set<String> methodsOfInterest() {
        return QueueApi.OFFERS.methods();
    }

    @Override
    public void check(Context context, Consumer<Violation> findings) {
        Model model = context.model();
        for (Expr.Invocation offer : model.calls(QueueApi.OFFERS)) {
            Expr target = offer.target();
            if (target == null || !Functions.resultIsDropped(offer) || madeRoom(offer)) {
                continue;
            }
            List<WorkQueue> queues = WorkQueue.of(model, new Value(target, Frame.NONE));
            boolean boundedByType = model.resolver().isA(target, QueueApi.ARRAY.type());
            if (queues.stream()
                    .allMatch(queue -> (queue.capacity() == null ? boundedByType : holdsSeveral(queue))
                            && !isPrefilled(model, queue, offer))) {
                findings.accept(Violation.at(
                                offer,
                                "when " + Phrases.quote(target) + " is full, `" + offer.name()
                                        + "` returns false and the element is lost")
                        .related(
                                queues.get(0).capacity() == null
                                        ? null
                                        : queues.get(0).origin(),
                                "bounded here")
                        .advise(
                                "handle the refusal, or wait for room with `put`",
                                offer instanceof Expr.Call
                                        ? "if (!" + Phrases.code(offer) + ") {\n    // the queue is full\n}"
                                        : ""));
            }
        }
    }

    /** A queue of one is a signal: a refused offer means that the signal is set already. */
    private static boolean holdsSeveral(WorkQueue queue) {
        Quantity capacity = queue.capacity();
        return capacity != null
                && !queue.mayBeUnbounded()
                && !queue.overridesOffer()
                && !capacity.isAlways("<=", Quantity.of(1));
    }

    private static boolean madeRoom(Expr.Invocation offer) {
        return offer.routine().own(Expr.Call.class).stream()
                .anyMatch(call -> call.start < offer.start
                        && MAKES_ROOM.contains(call.name())
                        && Phrases.receiver(call).equals(Phrases.receiver(offer)));
    }

    /** A queue that is filled where it is made is a stock of reusable things, and later offers only give them back. */
    private static boolean isPrefilled(Model model, WorkQueue queue, Expr.Invocation offer) {
        Quantity capacity = queue.capacity();
        if (capacity == null) {
            return false;
        }
        for (Expr.Invocation call : model.callsOn(new Value(queue.origin(), Frame.NONE))) {
            boolean atCreation = call.routine() == queue.origin().routine() || model.initializes(call);
            if (atCreation && Containers.STORES.contains(call.name())) {
                Stmt loop = call.enclosingLoop();
                if (loop == null ? call == offer : mayFit(model, loop, capacity)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A counted loop fits unless it is seen not to, and a collection only if the capacity may be its size. */
    private static boolean mayFit(Model model, Stmt loop, Quantity capacity) {
        if (loop instanceof Stmt.Loop counted) {
            return !counted.setup.isEmpty()
                    && counted.condition instanceof Expr.Binary test
                    && !model.values().number(new Value(test.right, Frame.NONE)).isAlways(">", capacity);
        }
        return !capacity.isKnown();
    }
}
