package dev.safepool.spring;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Boot's builder beans, which hold the {@code spring.task.*} properties, the customizers and the decorator. Their classes
 * were renamed in Boot 3.2.
 */
enum BootBuilder {
    EXECUTOR("TaskExecutorBuilder", ThreadPoolTaskExecutor.class),
    SCHEDULER("TaskSchedulerBuilder", ThreadPoolTaskScheduler.class);

    private static final String PACKAGE = "org.springframework.boot.task.";

    private final String oldName;
    private final Class<?> product;

    BootBuilder(String oldName, Class<?> product) {
        this.oldName = oldName;
        this.product = product;
    }

    /** False if the application has excluded Boot's auto-configuration. */
    boolean isPresent(ListableBeanFactory beans) {
        return typeIn(beans).isPresent();
    }

    void configure(ListableBeanFactory beans, Object target) {
        Class<?> type = typeIn(beans).orElseThrow(IllegalStateException::new);
        ReflectionUtils.invokeMethod(ClassUtils.getMethod(type, "configure", product), beans.getBean(type), target);
    }

    /** What Boot would have made for virtual threads, from Boot 3.2 on. */
    Object buildSimple(ListableBeanFactory beans) {
        Class<?> type =
                ClassUtils.resolveClassName(PACKAGE + "SimpleAsync" + oldName, BootBuilder.class.getClassLoader());
        return requireNonNull(ReflectionUtils.invokeMethod(ClassUtils.getMethod(type, "build"), beans.getBean(type)));
    }

    private Optional<Class<?>> typeIn(ListableBeanFactory beans) {
        ClassLoader loader = BootBuilder.class.getClassLoader();
        return Stream.of(PACKAGE + "ThreadPool" + oldName, PACKAGE + oldName)
                .filter(name -> ClassUtils.isPresent(name, loader))
                .<Class<?>>map(name -> ClassUtils.resolveClassName(name, loader))
                .filter(type ->
                        BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, type, true, false).length > 0)
                .findFirst();
    }
}
