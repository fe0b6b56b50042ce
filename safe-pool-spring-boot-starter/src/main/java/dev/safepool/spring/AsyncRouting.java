package dev.safepool.spring;

import java.util.Arrays;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.task.TaskExecutor;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.AbstractAsyncConfiguration;
import org.springframework.scheduling.annotation.AsyncAnnotationBeanPostProcessor;

/**
 * Sends a bare {@code @Async} to the default pool where Spring would give it a new thread for each call, or a scheduler's.
 * An executor that the application has chosen keeps its work.
 *
 * <p>There may be only one {@code AsyncConfigurer}, and the application's often gives just an exception handler. So this
 * completes that one's answer, in the configuration class that asks for it.
 */
final class AsyncRouting implements BeanPostProcessor {
    private static final String EXECUTOR_FIELD = "executor";
    private static final String CONVENTIONAL_NAME = AsyncAnnotationBeanPostProcessor.DEFAULT_TASK_EXECUTOR_BEAN_NAME;

    /** How the names begin of the beans through which Boot hands its executor to {@code @Async}. */
    private static final String BOOTS_CONFIGURER = "applicationTaskExecutorAsyncConfigurer";

    private final BeanFactory beans;

    AsyncRouting(BeanFactory beans) {
        this.beans = beans;
    }

    /** Whether Spring alone may find no executor for {@code @Async}, although Boot has made one. */
    static boolean mayLackExecutor(ListableBeanFactory beans) {
        return !beans.containsBean(CONVENTIONAL_NAME)
                && Arrays.stream(beans.getBeanDefinitionNames()).noneMatch(name -> name.startsWith(BOOTS_CONFIGURER))
                && beans.getBeanNamesForType(TaskExecutor.class, true, false).length > 1;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof AbstractAsyncConfiguration) {
            DirectFieldAccessor fields = new DirectFieldAccessor(bean);
            Supplier<?> configured = (Supplier<?>) fields.getPropertyValue(EXECUTOR_FIELD);
            fields.setPropertyValue(EXECUTOR_FIELD, (Supplier<Executor>) () -> choose(configured));
        }
        return bean;
    }

    private Executor choose(@Nullable Supplier<?> configured) {
        Object chosen = configured == null ? null : configured.get();
        if (chosen != null) {
            return (Executor) chosen;
        }
        TaskExecutor only = beans.getBeanProvider(TaskExecutor.class).getIfUnique();
        if (only != null && !(only instanceof TaskScheduler) && !(only instanceof SafeTaskExecutor)) {
            return only;
        }
        boolean hasConventional =
                beans.containsBean(CONVENTIONAL_NAME) && beans.isTypeMatch(CONVENTIONAL_NAME, Executor.class);
        return beans.getBean(hasConventional ? CONVENTIONAL_NAME : PoolBeans.EXECUTOR, Executor.class);
    }
}
