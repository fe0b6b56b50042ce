package dev.safepool.lint.spring;

import dev.safepool.lint.model.ContainerOrigin;

/** The executors that Spring makes although nobody wrote them. */
enum BuiltIn {
    BOOT_EXECUTOR("Boot's task executor", "task", "bean applicationTaskExecutor"),
    BOOT_SCHEDULER("Boot's task scheduler", "scheduling", "bean taskScheduler"),
    ASYNC_FALLBACK("Spring finds no executor for `@Async`, and its fallback", "SimpleAsyncTaskExecutor", "@Async"),
    MVC_FALLBACK("MVC has no executor for async requests, and its fallback", "MvcAsync", "Spring MVC"),
    SCHEDULER_FALLBACK("Spring's fallback scheduler", "pool", "@Scheduled");

    private final String title;
    private final String threads;
    private final String owner;

    BuiltIn(String title, String threads, String owner) {
        this.title = title;
        this.threads = threads;
        this.owner = owner;
    }

    ContainerOrigin containerOrigin() {
        return new ContainerOrigin(title, threads, owner, false);
    }
}
