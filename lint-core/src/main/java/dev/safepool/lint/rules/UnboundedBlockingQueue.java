package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds unbounded blocking queues outside pools, which let a producer outrun its consumer. */
final class UnboundedBlockingQueue implements Rule {

    @Override
    public RuleId id() {
        return RuleId.UNBOUNDED_BLOCKING_QUEUE;
    }

    @Override
    public void check(Context context, Findings findings) {
        Model model = context.model();
        Search<Node> ofPools = model.everyPool()
                .flatMap(pool -> Search.complete(pool.settings().queues()))
                .map(PoolQueue::origin);
        Set<Node> seenInPools = new HashSet<>(ofPools.soFar());
        for (QueueApi api : QueueApi.values()) {
            List<Expr.Invocation> creations = model.creations(api.type());
            model.resolver()
                    .libraries()
                    .factoriesOf(api)
                    .forEach(factory -> creations.addAll(
                            model.resolver().references().staticCalls(factory.getKey(), factory.getValue())));
            for (Expr.Invocation creation : creations) {
                findings.examine(creation, () -> {
                    Value queue = Value.of(creation);
                    if (!seenInPools.contains(creation)
                            && PoolQueue.of(model, queue).get(0).isUnbounded()
                            && !feedsPool(model, queue)) {
                        ofPools.requireComplete();
                        findings.add(Violation.at(
                                        creation,
                                        "this queue has no bound, so a producer that outruns its consumer can exhaust the heap")
                                .suggest(() -> Resolver.constructs(creation)
                                        ? context.replacements().queueFor(creation, api)
                                        : Suggestion.manual("give it a capacity", "")));
                    }
                });
            }
        }
    }

    private static boolean feedsPool(Model model, Value queue) {
        return model.values()
                .uses(queue)
                .ofKind(Use.Kind.PASSED)
                .any(use -> model.resolver()
                        .types()
                        .isA(
                                model.resolver()
                                        .callee((Expr.Invocation) use.node())
                                        .owner(),
                                Types.EXECUTOR));
    }
}
