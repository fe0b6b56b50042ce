package dev.safepool.lint.library;

import static dev.safepool.lint.library.LifecycleRole.COMPONENT;
import static dev.safepool.lint.library.LifecycleRole.ON_MESSAGE;
import static dev.safepool.lint.library.LifecycleRole.ON_REQUEST;
import static dev.safepool.lint.library.LifecycleRole.SETS_UP;
import static dev.safepool.lint.library.LifecycleRole.STARTS;

/** The entry points, life cycles and pools of Dropwizard, Micronaut, Quarkus and Flink. */
final class ServiceFrameworks implements LibraryModel {
    @Override
    public void describe(Facts facts) {
        dropwizard(facts, "io.dropwizard.");
        dropwizard(facts, "io.dropwizard.core.");
        micronaut(facts);
        facts.type("io.quarkus.runtime.Startup").is(COMPONENT, SETS_UP);
        facts.type("io.quarkus.runtime.Shutdown").is(LifecycleRole.STOPS);
        facts.type("io.quarkus.vertx.ConsumeEvent", "org.eclipse.microprofile.reactive.messaging.Incoming")
                .is(ON_MESSAGE);
        facts.type("io.quarkus.runtime.QuarkusApplication").does("run/1", SETS_UP);
        facts.type("*SourceFunction").does("run/1", STARTS);
        facts.type("*SinkFunction").does("invoke", ON_MESSAGE);
        facts.type("org.apache.flink.*").does("processElement* asyncInvoke/2 flatMap/2 map/1 write/2", ON_MESSAGE);
    }

    /** The environment and its life cycle are taken for one type, since no file that uses them names the second. */
    private static void dropwizard(Facts facts, String root) {
        String environment = root + "setup.Environment";
        String builder = "io.dropwizard.lifecycle.setup.ExecutorServiceBuilder";
        LibraryPool.Terms terms = new LibraryPool.Terms(
                "",
                "call workQueue(new ArrayBlockingQueue<>(CAPACITY)) on the builder",
                "call maxThreads(THREADS)",
                "",
                "");
        LibraryPool pool = LibraryPool.of(
                        LibraryPool.Size.NONE, LibraryPool.Size.ONE, LibraryPool.Size.UNLIMITED, terms)
                .with(PoolTrait.SIZED_BY_STEPS, PoolTrait.NAMED, PoolTrait.MANAGED);
        facts.type(root + "Application").does("run/2 initialize/1", SETS_UP);
        facts.type(environment)
                .extend()
                .returns("lifecycle", environment)
                .returns("executorService", builder)
                .makesPool("executorService", pool, Setting.OTHER)
                .makesPool("executorService", pool, Setting.OTHER, Setting.FACTORY);
        facts.type(builder)
                .extend()
                .returns("*", builder)
                .returns("build", Types.EXECUTOR_SERVICE)
                .does(
                        "minThreads maxThreads allowCoreThreadTimeOut keepAliveTime shutdownTime workQueue rejectedExecutionHandler threadFactory build",
                        PoolRole.BUILDS)
                .does("build/0", PoolRole.FINISHES_BUILDER)
                .sets("minThreads/1", Setting.CORE)
                .sets("maxThreads/1", Setting.MAX)
                .sets("workQueue/1", Setting.QUEUE)
                .sets("rejectedExecutionHandler/1", Setting.HANDLER);
    }

    private static void micronaut(Facts facts) {
        String root = "io.micronaut.";
        facts.types(root, "http.annotation.Controller context.annotation.Factory context.annotation.Context")
                .is(COMPONENT);
        facts.type(root + "context.annotation.Prototype").is(LifecycleRole.SHORT_SCOPE);
        facts.type(root + "context.annotation.Primary").is(AnnotationRole.PRIMARY);
        facts.types(root + "http.annotation.", "Get Post Put Delete Patch").is(ON_REQUEST);
        facts.types(root, "configuration.kafka.annotation.Topic rabbitmq.annotation.Queue")
                .is(ON_MESSAGE);
        facts.type(root + "runtime.server.event.ServerStartupEvent").is(LifecycleRole.START_UP_EVENT);
    }
}
