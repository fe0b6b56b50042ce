package dev.safepool.lint.library;

import static dev.safepool.lint.library.Setting.CAPACITY;
import static dev.safepool.lint.library.Setting.FACTORY;
import static dev.safepool.lint.library.Setting.MAX;
import static dev.safepool.lint.library.Setting.NAME;
import static dev.safepool.lint.library.Setting.OTHER;
import static dev.safepool.lint.library.Setting.THREADS;

import dev.safepool.lint.library.LibraryPool.Size;
import dev.safepool.lint.library.LibraryPool.Terms;

/** The schedulers of Reactor and RxJava. */
final class ReactorPools implements LibraryModel {
    private static final String SCHEDULERS = "reactor.core.scheduler.Schedulers";
    private static final String SCHEDULER = "reactor.core.scheduler.Scheduler";
    private static final Terms TERMS = new Terms(
            "",
            "give the tasks a scheduler with a cap, such as Schedulers.newBoundedElastic(threads, CAPACITY, \"NAME\")",
            "use Schedulers.boundedElastic(), or Schedulers.newBoundedElastic(THREADS, CAPACITY, \"NAME\")",
            "give it a name in place of the factory",
            "dispose");

    @Override
    public void describe(Facts facts) {
        facts.type(SCHEDULER).extend().does("dispose/0 disposeGracefully/0", PoolRole.STOPS);
        facts.type(MethodPattern.ANY_LIBRARY).does("publishOn subscribeOn runOn", PoolRole.BORROWS);
        Facts.TypeFacts schedulers = facts.type(SCHEDULERS)
                .extend()
                .returns("boundedElastic parallel single newBoundedElastic newParallel newSingle", SCHEDULER);
        schedulers
                .makesPool(
                        "boundedElastic", shared(elastic(TERMS.titled("Reactor's shared bounded elastic scheduler"))))
                .makesPool(
                        "parallel", shared(fixed(Size.perCpu(1), TERMS.titled("Reactor's shared parallel scheduler"))))
                .makesPool("single", shared(fixed(Size.ONE, TERMS.titled("Reactor's shared single scheduler"))));

        LibraryPool unlimited = unlimited(TERMS);
        schedulers
                .returns("elastic newElastic", SCHEDULER)
                .makesPool("elastic", shared(unlimited(TERMS.titled("Reactor's shared elastic scheduler"))))
                .makesPool("newElastic", unlimited, NAME)
                .makesPool("newElastic", unlimited, OTHER, OTHER)
                .makesPool("newElastic", unlimited, OTHER, OTHER, OTHER);
        Terms rx = new Terms(
                "RxJava's shared io scheduler",
                "",
                "use Schedulers.from with a bounded pool, such as SafePools.cached(\"NAME\", THREADS)",
                "",
                "");
        facts.type("io.reactivex.rxjava3.schedulers.Schedulers", "io.reactivex.schedulers.Schedulers")
                .extend()
                .makesPool("io", shared(unlimited(rx)));
        facts.type("io.reactivex.*").does("scheduleDirect/1", TaskRole.EXECUTES);
        LibraryPool elastic = elastic(TERMS);
        LibraryPool parallel = fixed(Size.perCpu(1), TERMS);
        LibraryPool single = fixed(Size.ONE, TERMS);
        schedulers
                .makesPool("newBoundedElastic", elastic, MAX, CAPACITY, NAME)
                .makesPool("newBoundedElastic", elastic, MAX, CAPACITY, NAME, OTHER)
                .makesPool(
                        "newBoundedElastic", elastic.with(PoolTrait.MAY_BE_DAEMONS), MAX, CAPACITY, NAME, OTHER, OTHER)
                .makesPool("newParallel", parallel, NAME)
                .makesPool("newParallel", parallel, NAME, THREADS)
                .makesPool("newParallel", parallel, THREADS, FACTORY)
                .makesPool("newParallel", parallel.with(PoolTrait.MAY_BE_DAEMONS), NAME, THREADS, OTHER)
                .makesPool("newSingle", single, NAME)
                .makesPool("newSingle", single.with(PoolTrait.MAY_BE_DAEMONS), NAME, OTHER);
    }

    private static LibraryPool elastic(Terms terms) {
        return LibraryPool.of(Size.NONE, Size.perCpu(10), Size.of(100_000), terms)
                .with(
                        PoolTrait.GROWS_FIRST,
                        PoolTrait.QUEUE_FOR_EACH_THREAD,
                        PoolTrait.KEEPS_A_THREAD,
                        PoolTrait.NAMED);
    }

    private static LibraryPool fixed(Size threads, Terms terms) {
        return LibraryPool.of(threads, threads, Size.UNLIMITED, terms).with(PoolTrait.PACED, PoolTrait.NAMED);
    }

    private static LibraryPool unlimited(Terms terms) {
        return LibraryPool.of(Size.NONE, Size.UNLIMITED, Size.NONE, terms).with(PoolTrait.NAMED, PoolTrait.PACED);
    }

    private static LibraryPool shared(LibraryPool pool) {
        return pool.with(PoolTrait.SHARED, PoolTrait.MAY_BE_DAEMONS);
    }
}
