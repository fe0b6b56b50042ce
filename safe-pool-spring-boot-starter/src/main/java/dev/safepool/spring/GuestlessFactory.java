package dev.safepool.spring;

import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ReflectionUtils;

/** The bean factory without the guest executor, for those of Boot's classes that look it up instead of having it injected. */
final class GuestlessFactory {
    private GuestlessFactory() {}

    /** MVC looks it up too, and is meant to find it. */
    static boolean isFor(String asker, Class<?> wanted) {
        return wanted == ListableBeanFactory.class
                && asker.startsWith("org.springframework.boot.")
                && Stream.of("$WebFluxConfig", ".JpaBaseConfiguration").anyMatch(asker::endsWith);
    }

    static Object of(BeanFactory beans) {
        return Proxy.newProxyInstance(
                GuestlessFactory.class.getClassLoader(),
                new Class<?>[] {ConfigurableListableBeanFactory.class},
                (self, method, arguments) -> {
                    if (method.getName().equals("containsBean") && PoolBeans.EXECUTOR.equals(arguments[0])) {
                        return false;
                    }
                    Object result = ReflectionUtils.invokeMethod(method, beans, arguments);
                    if (result instanceof Map && method.getName().equals("getBeansOfType")) {
                        Map<?, ?> others = new LinkedHashMap<>((Map<?, ?>) result);
                        others.remove(PoolBeans.EXECUTOR);
                        return others;
                    }
                    return result;
                });
    }
}
