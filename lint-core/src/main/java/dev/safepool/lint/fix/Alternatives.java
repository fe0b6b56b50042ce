package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.PoolNames;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.List;

/** Shows what to use in place of a timer, a thread or a queue. Their users need changing too, so these are never applied. */
final class Alternatives {
    private final Resolver resolver;
    private final FixBounds limits;

    Alternatives(Resolver resolver, FixBounds limits) {
        this.resolver = resolver;
        this.limits = limits;
    }

    Change scheduler(Node timer) {
        TypeSpeller types = new TypeSpeller(resolver, timer);
        String made = limits.target() == Target.JDK
                ? types.qualifier(Types.EXECUTORS) + ".newSingleThreadScheduledExecutor()"
                : types.qualifier(Types.SAFE_POOLS) + ".scheduled(" + Literals.of(PoolNames.near(timer)) + ", 1, "
                        + capacity() + ")";
        return declaring(types, Types.SCHEDULED_SERVICE, "scheduler", made);
    }

    Suggestion poolFor(Node thread) {
        TypeSpeller types = new TypeSpeller(resolver, thread);
        String made = limits.target() == Target.JDK
                ? "new " + types.spell(Types.THREAD_POOL) + "(0, " + limits.maxThreads() + ", 60L, "
                        + types.qualifier(Types.TIME_UNIT) + ".SECONDS, new " + types.spell(QueueApi.SYNCHRONOUS.type())
                        + "<>())"
                : types.qualifier(Types.SAFE_POOLS) + ".cached(" + Literals.of(PoolNames.near(thread)) + ", "
                        + limits.maxThreads() + ")";
        return declaring(types, Types.EXECUTOR_SERVICE, "workers", made)
                .example("run the task on a shared pool with a thread limit");
    }

    private static Change declaring(TypeSpeller types, String type, String name, String value) {
        return new Change(types.spell(type) + " " + types.freshName(name) + " = " + value + ";", List.of(), types);
    }

    Suggestion queueFor(Expr.Invocation queue, QueueApi api) {
        TypeSpeller types = new TypeSpeller(resolver, queue);
        String advice = "give it a capacity, and decide what producers do when it is full";
        if (!Expressions.isPlainNew(queue, api)) {
            return Suggestion.manual(advice, "");
        } else if (api.isLinked()) {
            return Change.within(queue, List.of(JdkBound.capacityOf(queue, capacity())), types)
                    .example(advice);
        }
        String factory = api == QueueApi.PRIORITY ? "priority" : api == QueueApi.DELAY ? "delay" : "fifo";
        Variable variable = SetterCalls.variableOf(resolver, queue);
        if (limits.target() == Target.JDK
                || variable == null
                || !resolver.types()
                        .isA(
                                Type.named(Types.BLOCKING_QUEUE),
                                resolver.typeOf(variable).name())) {
            return Suggestion.manual(
                    "this class has no bound: limit its producers, or hold BoundedQueues." + factory
                            + "(capacity) as a BlockingQueue",
                    "");
        }
        String order = api == QueueApi.PRIORITY && queue.arguments.size() == 2
                ? ", " + Expressions.text(queue.arguments.get(1))
                : "";
        return new Change(
                        types.qualifier(Types.BOUNDED_QUEUES) + "." + factory + "(" + capacity() + order + ")",
                        List.of(),
                        types)
                .example(advice);
    }

    private String capacity() {
        return Literals.of(limits.queueCapacity());
    }
}
