package dev.safepool.spring;

import dev.safepool.SafePool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.config.TaskManagementConfigUtils;

/**
 * Defines the pools' beans. It runs once all conditions are decided, so Boot chooses as it would without the starter, and
 * no pool that is added here can displace another. Under AOT it runs again at the start, and finds its own definitions.
 */
final class PoolBeans implements BeanDefinitionRegistryPostProcessor {
    static final String EXECUTOR = TaskExecutionAutoConfiguration.APPLICATION_TASK_EXECUTOR_BEAN_NAME;
    static final String SCHEDULER = "taskScheduler";

    /** A qualifier that matches no injection. Unlike an attribute, it survives AOT. */
    private static final String OURS = PoolBeans.class.getName();

    /** {@code @EnableIntegration} defines it. */
    private static final String INTEGRATION =
            "org.springframework.integration.internalMessagingAnnotationPostProcessor";

    private final Settings settings;

    /** A test slice may have neither the application's properties, nor a wish for its real pools. */
    private final boolean isSlice;

    PoolBeans(Environment environment) {
        this.settings = new Settings(environment);
        this.isSlice = !environment.getProperty(EnableAutoConfiguration.ENABLED_OVERRIDE_PROPERTY, Boolean.class, true);
    }

    static boolean isOurs(BeanDefinition definition) {
        return definition instanceof AbstractBeanDefinition && ((AbstractBeanDefinition) definition).hasQualifier(OURS);
    }

    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        DefaultListableBeanFactory beans = (DefaultListableBeanFactory) registry;
        GuestBeans.install(beans);
        beans.addBeanPostProcessor(new FailedStart(beans));
        if (BootBuilder.EXECUTOR.isPresent(beans) && (!isSlice || settings.boundsExecutor())) {
            RootBeanDefinition executor = madeBy("executor", ThreadPoolTaskExecutor.class);
            if (isBoots(beans, EXECUTOR)) {
                replace(beans, EXECUTOR, executor);
            } else if (!beans.containsBean(EXECUTOR)) {
                GuestBeans.register(beans, EXECUTOR, executor);
            }
            beans.addBeanPostProcessor(new AsyncRouting(beans));
        }
        // Spring Integration keeps a timer for each message that it delays or groups, in the bean of this name.
        if (BootBuilder.SCHEDULER.isPresent(beans) && !beans.containsBean(INTEGRATION)) {
            RootBeanDefinition scheduler = madeBy("scheduler", ThreadPoolTaskScheduler.class);
            if (isBoots(beans, SCHEDULER)) {
                replace(beans, SCHEDULER, scheduler);
            } else if (schedulesWithoutScheduler(beans)) {
                GuestBeans.register(beans, SCHEDULER, scheduler);
            }
        }
        settings.own().getPools().keySet().forEach(name -> declare(beans, name));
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

    private void declare(DefaultListableBeanFactory beans, String name) {
        if (beans.containsLocalBean(name)) {
            if (isSlice || wasDeclaredAheadOfTime(beans, name)) {
                return;
            }
            throw new PoolPropertyException(
                    "The pool \"" + name + "\" has the name of another bean.",
                    "Rename or remove that bean, or rename " + Settings.propertiesOf(name) + ".");
        }
        // A child context inherits its parent's properties, and shares the pools that they declare.
        if (!beans.containsBean(name) || !beans.isTypeMatch(name, SafePool.class)) {
            RootBeanDefinition pool = madeBy("pool", SafePool.class);
            pool.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
            GuestBeans.register(beans, name, pool);
        }
    }

    private static boolean wasDeclaredAheadOfTime(DefaultListableBeanFactory beans, String name) {
        return beans.containsBeanDefinition(name)
                && isOurs(beans.getBeanDefinition(name))
                && beans.getBeanDefinition(name).hasConstructorArgumentValues();
    }

    private static RootBeanDefinition madeBy(String factoryMethod, Class<?> type) {
        RootBeanDefinition definition = new RootBeanDefinition();
        definition.setFactoryBeanName(PoolFactory.BEAN_NAME);
        definition.setFactoryMethodName(factoryMethod);
        definition.setTargetType(type);
        definition.addQualifier(new AutowireCandidateQualifier(OURS));
        definition.setLazyInit(false); // A missing bound must show at the start, even under lazy initialization.
        definition.setDestroyMethodName(""); // PoolLifecycle ends the pools together.
        return definition;
    }
}
