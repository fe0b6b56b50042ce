package dev.safepool.spring;

import dev.safepool.PoolFullException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.Order;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.WebExceptionHandler;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import reactor.core.publisher.Mono;

/** Answers 503 where a full pool has refused a request's task, and the application has not handled that. */
final class OverloadResponses {
    private static final int SERVICE_UNAVAILABLE = 503;

    private OverloadResponses() {}

    private static boolean isUnhandledRefusal(Throwable failure) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            if (cause instanceof ResponseStatusException
                    || AnnotatedElementUtils.hasAnnotation(cause.getClass(), ResponseStatus.class)) {
                return false;
            } else if (cause instanceof PoolFullException) {
                return true;
            }
        }
        return false;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    @ConditionalOnClass(name = "org.springframework.web.servlet.HandlerExceptionResolver")
    static class Mvc {
        /** Having no order, it is asked last. It is a proxy because the servlet API's package differs between Boot's versions. */
        @Bean
        HandlerExceptionResolver safePoolOverloadResolver() {
            Object identity = new Object();
            return (HandlerExceptionResolver) Proxy.newProxyInstance(
                    Mvc.class.getClassLoader(),
                    new Class<?>[] {HandlerExceptionResolver.class},
                    (self, method, arguments) -> {
                        if (method.getDeclaringClass() != Object.class) {
                            return resolve(method.getParameterTypes()[1], arguments[1], (Throwable) arguments[3]);
                        }
                        return method.getName().equals("equals") ? self == arguments[0] : method.invoke(identity);
                    });
        }

        private static @Nullable ModelAndView resolve(Class<?> responseType, Object response, Throwable failure) {
            Method isCommitted = ClassUtils.getMethod(responseType, "isCommitted");
            if (!isUnhandledRefusal(failure)
                    || Boolean.TRUE.equals(ReflectionUtils.invokeMethod(isCommitted, response))) {
                return null;
            }
            ReflectionUtils.invokeMethod(
                    ClassUtils.getMethod(responseType, "sendError", int.class), response, SERVICE_UNAVAILABLE);
            return new ModelAndView();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    static class WebFlux {
        /** Just before Boot's handler, which writes the response. */
        @Bean
        @Order(-2)
        WebExceptionHandler safePoolOverloadHandler() {
            return (exchange, failure) -> Mono.error(
                    isUnhandledRefusal(failure)
                            ? new ResponseStatusException(SERVICE_UNAVAILABLE, null, failure)
                            : failure);
        }
    }
}
