package dev.safepool.spring;

import dev.safepool.SafePools;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.Pointcut;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.scheduling.annotation.AsyncAnnotationAdvisor;

/**
 * Tells the pools what Spring's lambda for an {@code @Async} call hides: which method it is, and whether that threw. One
 * interceptor stands before Spring's, in the caller's thread, and one after it, in the task's.
 */
final class AsyncCalls implements BeanPostProcessor {
    private static final ThreadLocal<Method> beingSubmitted = new ThreadLocal<>();

    /** Names the task, if it is that of an {@code @Async} call. It must be asked in the submitter's thread. */
    static Runnable named(Runnable task) {
        Method method = beingSubmitted.get();
        beingSubmitted.remove();
        return method == null
                ? task
                : new Labelled(task, () -> method.getDeclaringClass().getName() + "." + method.getName());
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof Advised && !((Advised) bean).isFrozen()) {
            Advised proxy = (Advised) bean;
            Advisor[] advisors = proxy.getAdvisors();
            for (int i = advisors.length - 1; i >= 0; i--) {
                if (advisors[i] instanceof AsyncAnnotationAdvisor) {
                    Pointcut asyncMethods = ((AsyncAnnotationAdvisor) advisors[i]).getPointcut();
                    proxy.addAdvisor(i + 1, advisor(asyncMethods, AsyncCalls::run));
                    proxy.addAdvisor(i, advisor(asyncMethods, AsyncCalls::submit));
                }
            }
        }
        return bean;
    }

    private static Advisor advisor(Pointcut methods, MethodInterceptor interceptor) {
        return new DefaultPointcutAdvisor(methods, interceptor);
    }

    private static @Nullable Object submit(MethodInvocation call) throws Throwable {
        beingSubmitted.set(call.getMethod());
        try {
            return call.proceed();
        } finally {
            beingSubmitted.remove();
        }
    }

    private static @Nullable Object run(MethodInvocation call) throws Throwable {
        beingSubmitted.remove(); // Another's executor may run the call in the caller's thread.
        boolean failed = true;
        try {
            Object result = call.proceed();
            failed = result instanceof CompletableFuture && ((CompletableFuture<?>) result).isCompletedExceptionally();
            return result;
        } finally {
            if (failed) {
                SafePools.countFailure();
            }
        }
    }
}
