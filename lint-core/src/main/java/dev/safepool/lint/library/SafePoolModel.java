package dev.safepool.lint.library;

import static dev.safepool.lint.library.Setting.CAPACITY;
import static dev.safepool.lint.library.Setting.MAX;
import static dev.safepool.lint.library.Setting.NAME;
import static dev.safepool.lint.library.Setting.THREADS;

/** Our own library. A builder stands for the pool that it builds. */
final class SafePoolModel implements LibraryModel {
    private static final String BUILDER_STEPS =
            "threads queueCapacity handOff queue whenFull keepAlive allowCoreTimeout"
                    + " growBeforeQueueing daemon threadFactory decorate onFailure listener keepPeriodicAlive recordTimes"
                    + " shutdownGrace stallAfter build";

    @Override
    public void describe(Facts facts) {
        facts.type(Types.SAFE_POOL)
                .extend(Types.THREAD_POOL, Types.AUTO_CLOSEABLE)
                .makesPool("builder", PoolKind.SAFE_POOL, NAME)
                .makesPool("scheduler", PoolKind.SAFE_SCHEDULER, NAME)
                .returns("builder " + BUILDER_STEPS, Types.SAFE_POOL)
                .returns("scheduler", Types.SAFE_SCHEDULER)
                .does(BUILDER_STEPS, PoolRole.BUILDS)
                .does("handOff", PoolRole.HANDS_OFF)
                .does("keepPeriodicAlive", PoolRole.KEEPS_PERIODIC_ALIVE)
                .does("shutdownGracefully", PoolRole.SHUTS_DOWN, PoolRole.INTERRUPTS_TASKS, PoolRole.DRAINS)
                .sets("threads/1", THREADS)
                .sets("threads/2 resize/2", Setting.CORE, MAX)
                .sets("queueCapacity/1", CAPACITY)
                .sets("queue/1", Setting.QUEUE)
                .sets("whenFull/1", Setting.HANDLER)
                .sets("allowCoreTimeout/0", Setting.CORE_TIMEOUT);
        facts.type(Types.SAFE_SCHEDULER)
                .extend(Types.SAFE_POOL, Types.SCHEDULED_SERVICE)
                .returns(BUILDER_STEPS, Types.SAFE_SCHEDULER);
        facts.types(
                        "dev.safepool.",
                        "PoolBuilder SchedulerBuilder PoolOptions PoolBuilder.ThreadsStep PoolBuilder.QueueStep"
                                + " SchedulerBuilder.ThreadsStep SchedulerBuilder.QueueStep")
                .extend()
                .returns(BUILDER_STEPS, Types.SAFE_POOL)
                .does(BUILDER_STEPS, PoolRole.BUILDS);
        facts.type("dev.safepool.SchedulerBuilder").returns(BUILDER_STEPS, Types.SAFE_SCHEDULER);
        facts.type(Types.SAFE_POOLS)
                .extend()
                .makesPool("fixed", PoolKind.SAFE_POOL, NAME, THREADS, CAPACITY)
                .makesPool("single", PoolKind.SAFE_SINGLE, NAME, CAPACITY)
                .makesPool("cached", PoolKind.SAFE_CACHED, NAME, MAX)
                .makesPool("scheduled", PoolKind.SAFE_SCHEDULER, NAME, THREADS, CAPACITY)
                .returns("fixed single cached", Types.SAFE_POOL)
                .returns("scheduled", Types.SAFE_SCHEDULER);
        facts.type(Types.OVERLOAD).extend(Types.REJECTION_HANDLER).returns("*", Types.REJECTION_HANDLER);
        facts.type(Types.BOUNDED_QUEUES)
                .extend()
                .does("fifo/1+ lifo/1+ priority/1+ delay/1+", ContainerRole.MAKES_BOUNDED_QUEUE)
                .does("handOff", ContainerRole.MAKES_HAND_OFF);
        facts.type(Types.NAMED_THREAD_FACTORY)
                .extend(Types.THREAD_FACTORY)
                .returns("of", Types.THREAD_FACTORY)
                .does("of", ThreadRole.SAFE_POOL_FACTORY);
    }
}
