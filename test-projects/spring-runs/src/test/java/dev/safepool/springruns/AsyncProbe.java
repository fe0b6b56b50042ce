package dev.safepool.springruns;

import java.lang.reflect.Method;
import org.springframework.aop.Advisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.interceptor.AsyncExecutionAspectSupport;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.util.ReflectionUtils;

/** Starts a case's application, and prints the executor that Spring gives its {@code Mailer}, in the inventory's words. */
public final class AsyncProbe {
    static final String MARK = "executor: ";

    private AsyncProbe() {}

    public static void main(String[] arguments) throws Exception {
        try (ConfigurableApplicationContext context =
                SpringApplication.run(Class.forName("app.App"), "--spring.main.web-application-type=none")) {
            Class<?> mailer = Class.forName("app.Mailer");
            Method lookUp = AsyncExecutionAspectSupport.class.getDeclaredMethod("determineAsyncExecutor", Method.class);
            lookUp.setAccessible(true);
            for (Advisor advisor : ((Advised) context.getBean(mailer)).getAdvisors()) {
                Object executor = lookUp.invoke(
                        advisor.getAdvice(), ReflectionUtils.findMethod(mailer, "send", (Class<?>[]) null));
                System.out.println(MARK + describe(executor));
            }
        }
        System.exit(0);
    }

    /** Its class, threads and queue. */
    private static String describe(Object executor) {
        if (executor instanceof ThreadPoolTaskExecutor pool) {
            int core = pool.getCorePoolSize();
            int max = pool.getMaxPoolSize();
            return "ThreadPoolTaskExecutor|"
                    + (max == Integer.MAX_VALUE ? "unlimited" : core == max ? "" + max : core + " to " + max) + "|"
                    + (pool.getQueueCapacity() == Integer.MAX_VALUE
                            ? "unbounded"
                            : "capacity " + pool.getQueueCapacity());
        } else if (executor instanceof ThreadPoolTaskScheduler scheduler) {
            return "ThreadPoolTaskScheduler|"
                    + scheduler.getScheduledThreadPoolExecutor().getCorePoolSize() + "|unbounded";
        }
        return "SimpleAsyncTaskExecutor|"
                + (((SimpleAsyncTaskExecutor) executor).isThrottleActive() ? "limited" : "unlimited") + "|hand-off";
    }
}
