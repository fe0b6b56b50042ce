package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.TimeOuts;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Stmt;
import java.util.List;

/** Finds elements that a full queue refuses without anyone noticing. */
final class IgnoredOffer extends CallRule {

    @Override
    public RuleId id() {
        return RuleId.IGNORED_OFFER;
    }

    @Override
    public List<Role> rolesOfInterest() {
        return List.of(ContainerRole.OFFERS);
    }

    @Override
    void check(Expr.Invocation offer, Context context, Findings findings) {
        Model model = context.model();
        Expr target = offer.target();
        if (target == null
                || !Functions.resultIsDropped(model.resolver(), offer)
                || !model.roles().is(offer, ContainerRole.OFFERS)
                || madeRoom(model, offer)
                || TimeOuts.isEndless(model, Value.of(offer))) {
            return;
        }
        List<PoolQueue> queues = PoolQueue.of(model, Value.of(target));
        boolean boundedByType = model.resolver().isA(target, QueueApi.ARRAY.type());
        if (queues.stream()
                .allMatch(queue -> (queue.capacity() == null ? boundedByType : holdsSeveral(queue))
                        && !isPrefilled(model, queue, offer))) {
            findings.add(Violation.at(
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

    /** A queue of one is a signal: a refused offer means that the signal is set already. */
    private static boolean holdsSeveral(PoolQueue queue) {
        Quantity capacity = queue.capacity();
        return capacity != null
                && !queue.mayBeUnbounded()
                && !queue.overridesOffer()
                && !capacity.isAlways("<=", Quantity.of(1));
    }

    private static boolean madeRoom(Model model, Expr.Invocation offer) {
        return model.values()
                .flowOf(offer.routine())
                .mayPrecede(
                        offer,
                        step -> step instanceof Expr.Call call
                                && model.roles().fits(call, ContainerRole.MAKES_ROOM)
                                && Phrases.receiver(call).equals(Phrases.receiver(offer)),
                        step -> false);
    }

    /** A queue that is filled where it is made is a stock of reusable things, and later offers only give them back. */
    private static boolean isPrefilled(Model model, PoolQueue queue, Expr.Invocation offer) {
        Quantity capacity = queue.capacity();
        if (capacity == null) {
            return false;
        }
        for (Expr.Invocation call : model.callsOn(Value.of(queue.origin())).all()) {
            boolean atCreation = call.routine() == queue.origin().routine()
                    || model.lifetimes().initializes(call);
            if (atCreation && model.roles().fits(call, ContainerRole.STORES)) {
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
                    && !model.values().number(Value.of(test.right)).isAlways(">", capacity);
        }
        return !capacity.isKnown();
    }
}
