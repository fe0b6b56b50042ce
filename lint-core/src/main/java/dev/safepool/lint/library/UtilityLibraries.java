package dev.safepool.lint.library;

import static dev.safepool.lint.library.ContainerRole.STANDS_FOR_ARGUMENT;

/** Commons Lang, Hutool, and the libraries that wrap pools and tasks to carry a context along. */
final class UtilityLibraries implements LibraryModel {
    private static final String COMMONS_FACTORY = "org.apache.commons.lang3.concurrent.BasicThreadFactory";
    private static final String HUTOOL = "cn.hutool.core.thread.";
    private static final String TTL = "com.alibaba.ttl.";

    @Override
    public void describe(Facts facts) {
        facts.type("org.apache.commons.lang3.Validate").does("notNull", STANDS_FOR_ARGUMENT);
        facts.type(COMMONS_FACTORY)
                .extend(Types.THREAD_FACTORY)
                .returns("builder", COMMONS_FACTORY + ".Builder")
                .does("builder", ThreadRole.STARTS_BUILDER);
        facts.type(COMMONS_FACTORY + ".Builder")
                .buildsFactories(".namingPattern(\"NAME-%d\")")
                .does("wrappedFactory", ThreadRole.DELEGATES);

        facts.type(HUTOOL + "ThreadFactoryBuilder")
                .buildsFactories(".setNamePrefix(\"NAME-\")")
                .does("create", ThreadRole.STARTS_BUILDER)
                .does("setThreadFactory", ThreadRole.DELEGATES);
        facts.type(HUTOOL + "NamedThreadFactory").extend(Types.THREAD_FACTORY).is(TypeRole.USER_THREADS_UNLESS_TOLD);
        facts.type(HUTOOL + "ThreadUtil").does("sleep safeSleep", EffectRole.BLOCKS);

        facts.type(TTL + "threadpool.TtlExecutors")
                .extend()
                .does(
                        "getTtlExecutor getTtlExecutorService getTtlScheduledExecutorService"
                                + " getDisableInheritableThreadFactory unwrap",
                        STANDS_FOR_ARGUMENT);
        facts.type(TTL + "TtlRunnable").extend(Types.RUNNABLE).does("get", STANDS_FOR_ARGUMENT);
        facts.type(TTL + "TtlCallable").extend(Types.CALLABLE).does("get", STANDS_FOR_ARGUMENT);
        facts.type("io.opentelemetry.context.Context").does("taskWrapping", STANDS_FOR_ARGUMENT);
    }
}
