package dev.safepool.spring;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.springframework.beans.BeanUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Virtual threads, as Spring 6.1 offers them on Java 21. */
final class VirtualThreads {
    private static final String SOURCE = "org.springframework.core.task.VirtualThreadTaskExecutor";
    private static final String SINCE_JAVA_21 = "java.util.SequencedCollection";

    static final boolean AVAILABLE = Stream.of(SOURCE, SINCE_JAVA_21)
            .allMatch(type -> ClassUtils.isPresent(type, VirtualThreads.class.getClassLoader()));

    private VirtualThreads() {}

    static ThreadFactory named(String prefix) {
        Class<?> type = ClassUtils.resolveClassName(SOURCE, VirtualThreads.class.getClassLoader());
        Object source = BeanUtils.instantiateClass(
                requireNonNull(ClassUtils.getConstructorIfAvailable(type, String.class)), prefix);
        return (ThreadFactory) requireNonNull(
                ReflectionUtils.invokeMethod(ClassUtils.getMethod(type, "getVirtualThreadFactory"), source));
    }
}
