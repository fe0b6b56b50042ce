package dev.safepool.spring;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.task.TaskDecorator;

/** The application's {@link TaskDecorator} beans, for the pools to which Boot gives none. */
final class TaskDecorators {
    private static final Log log = LogFactory.getLog(TaskDecorators.class);

    private TaskDecorators() {}

    /** The primary one, or else all, nested as Boot 4 nests them: the first is innermost. */
    static TaskDecorator all(BeanFactory beans) {
        ObjectProvider<TaskDecorator> provider = beans.getBeanProvider(TaskDecorator.class);
        TaskDecorator primary = provider.getIfUnique();
        return (primary != null ? Stream.of(primary) : provider.orderedStream())
                .map(TaskDecorators::forgiving)
                .reduce(TaskDecorators::nest)
                .orElse(task -> task);
    }

    static TaskDecorator nest(TaskDecorator inner, TaskDecorator outer) {
        return task -> outer.decorate(inner.decorate(task));
    }

    /** It may have been written for another executor, and throw outside a request. That must not cost the task. */
    private static TaskDecorator forgiving(TaskDecorator decorator) {
        AtomicBoolean hasFailed = new AtomicBoolean();
        return task -> {
            try {
                return decorator.decorate(task);
            } catch (RuntimeException failure) {
                if (!hasFailed.getAndSet(true)) {
                    log.warn(
                            decorator.getClass().getName() + " has thrown. Whenever it does, the task runs without it.",
                            failure);
                }
                return task;
            }
        };
    }

    static Runnable apply(@Nullable TaskDecorator decorator, Runnable task) {
        return decorator == null ? task : decorator.decorate(task);
    }
}
