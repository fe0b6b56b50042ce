package dev.safepool.spring;

import dev.safepool.SafePool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/**
 * Defines the pools' beans. It runs once all conditions are decided, so Boot chooses as it would without the starter, and
 * no pool that is added here can displace another.
 */
final class PoolBeans implements BeanDefinitionRegistryPostProcessor {
    static final String EXECUTOR = TaskExecutionAutoConfiguration.APPLICATION_TASK_EXECUTOR_BEAN_NAME;
    static final String SCHEDULER = "taskScheduler";

    private final Binder binder;

    PoolBeans(Binder binder) {
        this.binder = binder;
    }

    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        DefaultListableBeanFactory beans = (DefaultListableBeanFactory) registry;
        GuestBeans.install(beans);
        if (BootBuilder.EXECUTOR.isPresent(beans)) {
            RootBeanDefinition executor = madeBy("executor", ThreadPoolTaskExecutor.class);
            if (isBoots(beans, EXECUTOR)) {
                replace(beans, EXECUTOR, executor);
            } else if (!beans.containsBean(EXECUTOR)) {
                GuestBeans.register(beans, EXECUTOR, executor);
            }
            beans.addBeanPostProcessor(new AsyncRouting(beans));
        }
        if (BootBuilder.SCHEDULER.isPresent(beans)) {
            RootBeanDefinition scheduler = madeBy("scheduler", ThreadPoolTaskScheduler.class);
            if (isBoots(beans, SCHEDULER)) {
                replace(beans, SCHEDULER, scheduler);
            } else if (schedulesWithoutScheduler(beans)) {
                GuestBeans.register(beans, SCHEDULER, scheduler);
            }
        }
        binder.bindOrCreate(SafePoolProperties.PREFIX, SafePoolProperties.class)
                .getPools()
                .keySet()
                .forEach(name -> declare(beans, name));
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {}

    private static boolean isBoots(DefaultListableBeanFactory beans, String name) {
        String configuration = beans.containsBeanDefinition(name)
                ? beans.getBeanDefinition(name).getFactoryBeanName()
                : null;
        return configuration != null && configuration.startsWith("org.springframework.boot.");
    }

    /** The bean keeps its aliases, and a primary one stays so. */
    private static void replace(DefaultListableBeanFactory beans, String name, RootBeanDefinition definition) {
        definition.setPrimary(beans.getBeanDefinition(name).isPrimary());
        beans.removeBeanDefinition(name);
        beans.registerBeanDefinition(name, definition);
    }

    /** Boot 2.7 makes none beside a {@code SchedulingConfigurer}, whose jobs then get a private, unbounded one. */
    private static boolean schedulesWithoutScheduler(DefaultListableBeanFactory beans) {
        return beans.containsLocalBean(TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME)
                && !beans.containsBean(SCHEDULER)
                && Stream.of(TaskScheduler.class, ScheduledExecutorService.class)
                        .allMatch(type ->
                                BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, type, true, false).length
                                        == 0);
    }

    private static void declare(DefaultListableBeanFactory beans, String name) {
        if (beans.containsLocalBean(name)) {
            throw new PoolPropertyException(
                    "The pool \"" + name + "\" has the name of another bean.",
                    "Rename or remove that bean, or rename " + PoolFactory.propertiesOf(name) + ".");
        }
        // A child context inherits its parent's properties, and shares the pools that they declare.
        if (!beans.containsBean(name) || !beans.isTypeMatch(name, SafePool.class)) {
            RootBeanDefinition pool = madeBy("pool", SafePool.class);
            pool.getConstructorArgumentValues().addGenericArgumentValue(name);
            GuestBeans.register(beans, name, pool);
        }
    }

    private static RootBeanDefinition madeBy(String factoryMethod, Class<?> type) {
        RootBeanDefinition definition = new RootBeanDefinition();
        definition.setFactoryBeanName(PoolFactory.BEAN_NAME);
        definition.setFactoryMethodName(factoryMethod);
        definition.setTargetType(type);
        definition.setLazyInit(false); // A missing bound must show at the start, even under lazy initialization.
        definition.setDestroyMethodName(""); // PoolLifecycle ends the pools together.
        return definition;
    }
}
