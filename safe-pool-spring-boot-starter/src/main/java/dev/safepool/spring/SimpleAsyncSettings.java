package dev.safepool.spring;

import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;
import org.springframework.util.ErrorHandler;

/**
 * What Boot's properties and {@code SimpleAsync} customizers make of its executor or scheduler for virtual threads. They take
 * only that class, so one is built to be read. It has few getters, and starts no thread until it is given a task.
 */
final class SimpleAsyncSettings {
    private final SimpleAsyncTaskExecutor model;

    SimpleAsyncSettings(BootBuilder builder, ListableBeanFactory beans) {
        model = (SimpleAsyncTaskExecutor) builder.buildSimple(beans);
    }

    Optional<Integer> concurrencyLimit() {
        return Optional.of(model.getConcurrencyLimit()).filter(limit -> limit >= 0);
    }

    /** At its limit, Boot's executor makes the submitter wait unless told otherwise. */
    boolean blocks() {
        return concurrencyLimit().isPresent()
                && !field("rejectTasksWhenLimitReached", Boolean.class).orElse(false);
    }

    boolean cancelsOnClose() {
        return field("cancelRemainingTasksOnClose", Boolean.class).orElse(false);
    }

    /** Returns a factory with its own numbering, unless a customizer has given one. */
    ThreadFactory threads() {
        if (field("virtualThreadDelegate", Object.class).isPresent()) {
            return VirtualThreads.named(model.getThreadNamePrefix());
        }
        CustomizableThreadFactory platform = new CustomizableThreadFactory(model.getThreadNamePrefix());
        platform.setDaemon(model.isDaemon());
        platform.setThreadPriority(model.getThreadPriority());
        return Settings.orElse(model.getThreadFactory(), platform);
    }

    void applyTo(SafeTaskExecutor executor) {
        applyThreads(executor);
        field("taskDecorator", TaskDecorator.class).ifPresent(executor::setTaskDecorator);
        concurrencyLimit().ifPresent(executor::setMaxPoolSize);
        concurrencyLimit().ifPresent(executor::setCorePoolSize);
    }

    void applyTo(SafeTaskScheduler scheduler) {
        applyThreads(scheduler);
        field("taskDecorator", TaskDecorator.class).ifPresent(scheduler::setTaskDecorator);
        field("errorHandler", ErrorHandler.class).ifPresent(scheduler::setErrorHandler);
        field("clock", Clock.class).ifPresent(scheduler::setClock);
        scheduler.setPoolSize(concurrencyLimit().orElse(Settings.VIRTUAL_SCHEDULER_THREADS));
    }

    private void applyThreads(ExecutorConfigurationSupport target) {
        target.setThreadNamePrefix(model.getThreadNamePrefix());
        target.setThreadFactory(threads());
    }

    /** Empty too where this version of Spring has no such setting. */
    private <T> Optional<T> field(String name, Class<T> type) {
        DirectFieldAccessor fields = new DirectFieldAccessor(model);
        return Optional.ofNullable(fields.isReadableProperty(name) ? type.cast(fields.getPropertyValue(name)) : null);
    }
}
