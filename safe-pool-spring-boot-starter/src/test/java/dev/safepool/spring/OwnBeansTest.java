package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.ORDERS;
import static dev.safepool.spring.Apps.asyncThread;
import static dev.safepool.spring.Apps.bootMajor;
import static dev.safepool.spring.Apps.get;
import static dev.safepool.spring.Apps.pool;
import static dev.safepool.spring.Apps.threadName;
import static dev.safepool.spring.Apps.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.Overload;
import dev.safepool.SafePool;
import dev.safepool.spring.Apps.Scheduling;
import dev.safepool.spring.Apps.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.aop.interceptor.AsyncUncaughtExceptionHandler;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Primary;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.core.task.TaskExecutor;
import org.springframework.scheduling.annotation.AsyncConfigurer;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Applications that have executors of their own, or inject Boot's. */
@Timeout(60)
class OwnBeansTest {

    @RegisterExtension
    final Apps apps = new Apps();

    private static ThreadPoolTaskExecutor springPool(String prefix) {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
        executor.setThreadNamePrefix(prefix);
        return executor;
    }

    static class JdkPool {
        @Bean
        ExecutorService reports() {
            return Executors.newSingleThreadExecutor(new CustomizableThreadFactory("reports-"));
        }
    }

    static class JdkTaskExecutor {
        @Bean
        ExecutorService taskExecutor() {
            return Executors.newSingleThreadExecutor(new CustomizableThreadFactory("named-"));
        }
    }

    static class SpringPool {
        @Bean
        ThreadPoolTaskExecutor mail() {
            return springPool("mail-");
        }
    }

    static class SecondSpringPool {
        @Bean
        ThreadPoolTaskExecutor audit() {
            return springPool("audit-");
        }
    }

    static class PrimarySpringPool {
        @Bean
        @Primary
        ThreadPoolTaskExecutor first() {
            return springPool("primary-");
        }
    }

    static class OwnScheduler {
        @Bean
        ThreadPoolTaskScheduler timers() {
            return new ThreadPoolTaskScheduler();
        }
    }

    static class ChoosingConfigurer implements AsyncConfigurer {
        @Override
        public Executor getAsyncExecutor() {
            return task -> new Thread(task, "configured-1").start();
        }
    }

    static class HandlerOnlyConfigurer implements AsyncConfigurer {
        static final BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();

        @Override
        public AsyncUncaughtExceptionHandler getAsyncUncaughtExceptionHandler() {
            return (failure, method, arguments) -> failures.add(failure);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "JdkPool, task-1",
        "JdkPool Scheduling, task-1",
        "JdkPool Scheduling HandlerOnlyConfigurer, task-1",
        "JdkTaskExecutor, named-1",
        "JdkTaskExecutor Scheduling, named-1",
        "SpringPool, mail-1",
        "SpringPool Scheduling, task-1",
        "SpringPool SecondSpringPool, task-1",
        "SpringPool PrimarySpringPool Scheduling, primary-1",
        "OwnScheduler Scheduling, task-1",
        "ChoosingConfigurer, configured-1"
    })
    void asyncKeepsAChosenExecutorAndOtherwiseGetsTheDefaultPool(String configurations, String thread)
            throws Exception {
        List<Object> parts = new ArrayList<>(List.of(BOUND, ORDERS));
        for (String name : configurations.split(" ", -1)) {
            parts.add(
                    name.equals("Scheduling")
                            ? Scheduling.class
                            : Class.forName(getClass().getName() + "$" + name));
        }

        assertThat(asyncThread(apps.start(parts.toArray()))).isEqualTo(thread);
    }

    @Test
    void aConfigurerKeepsItsExceptionHandler() throws InterruptedException {
        var context = apps.start(BOUND, HandlerOnlyConfigurer.class, Scheduling.class);

        context.getBean(Work.class).run(() -> {
            throw new IllegalStateException(threadName());
        });

        assertThat(HandlerOnlyConfigurer.failures.take()).hasMessage("task-1");
    }

    @Test
    void forceModeTakesAsyncFromAPrimaryBeanWhereBootKnowsIt() {
        var context = apps.start(BOUND, "spring.task.execution.mode=force", PrimarySpringPool.class);

        assertThat(asyncThread(context)).isEqualTo(bootMajor() == 2 ? "primary-1" : "task-1");
    }

    static class Injected {
        @Autowired
        Executor any;

        @Autowired
        TaskExecutor taskExecutorOfAnyName;

        @Autowired
        ThreadPoolTaskExecutor byClass;

        @Autowired
        @Qualifier("applicationTaskExecutor")
        AsyncTaskExecutor qualified;

        @Autowired
        Executor orders;

        @Autowired
        @Qualifier("orders")
        Executor qualifiedOrders;

        @Autowired
        SafePool onlySafePool;

        @Autowired
        Map<String, Executor> all;
    }

    @Test
    void aFurtherPoolIsInjectedOnlyWhereItIsAskedFor() {
        var context = apps.start(BOUND, ORDERS, Injected.class);
        Injected injected = context.getBean(Injected.class);

        assertThat(List.of(
                        injected.any,
                        injected.taskExecutorOfAnyName,
                        injected.byClass,
                        injected.qualified,
                        context.getBean(Executor.class)))
                .containsOnly(context.getBean("applicationTaskExecutor", SafeTaskExecutor.class));
        assertThat(List.of(injected.orders, injected.qualifiedOrders, injected.onlySafePool))
                .containsOnly(pool("orders"));
        assertThat(injected.all).containsOnlyKeys("applicationTaskExecutor", "orders");
        assertThat(get(context.getBean(Work.class).ordersThread())).isEqualTo("orders-1");
        assertThat(asyncThread(context)).isEqualTo("task-1");
    }

    @Test
    void anOwnExecutorIsStillTheOneThatIsInjectedByType() {
        var context = apps.start(BOUND, ORDERS, SpringPool.class, Injected.class);
        Injected injected = context.getBean(Injected.class);

        assertThat(List.of(
                        injected.any,
                        injected.taskExecutorOfAnyName,
                        injected.byClass,
                        context.getBean(ThreadPoolTaskExecutor.class)))
                .containsOnly(context.getBean("mail", TaskExecutor.class));
        assertThat(threadOf(injected.qualified)).isEqualTo("task-1");
    }

    @Test
    void aFurtherPoolTakesItsProperties() {
        String orders = "safe-pool.pools.orderMail.";
        var context = apps.start(
                BOUND,
                ORDERS,
                orders + "queue-capacity=9",
                orders + "max-size=3",
                orders + "keep-alive=2s",
                orders + "thread-name-prefix=om",
                orders + "when-full=caller-runs",
                orders + "allow-core-thread-timeout=false");

        SafePool pool = context.getBean("orderMail", SafePool.class);
        assertThat(List.of(
                        pool.getCorePoolSize(),
                        pool.getMaximumPoolSize(),
                        pool.stats().queueCapacity()))
                .containsExactly(3, 3, 9);
        assertThat(pool.getKeepAliveTime(TimeUnit.SECONDS)).isEqualTo(2);
        assertThat(pool.allowsCoreThreadTimeOut()).isFalse();
        assertThat(pool.getRejectedExecutionHandler())
                .hasToString(Overload.callerRuns().toString());
        assertThat(threadOf(pool)).isEqualTo("om1");
        assertThat(pool("orders").getMaximumPoolSize()).isEqualTo(8);
    }

    static class OwnDefault {
        @Bean
        ThreadPoolTaskExecutor applicationTaskExecutor() {
            return springPool("own-");
        }
    }

    @Test
    void anOwnBeanOfTheDefaultNameIsLeftAloneAndNeedsNoProperty() {
        assertThat(asyncThread(apps.start(OwnDefault.class, Scheduling.class))).isEqualTo("own-1");
    }
}
