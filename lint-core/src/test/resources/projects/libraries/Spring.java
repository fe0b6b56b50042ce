import java.util.concurrent.*;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.scheduling.concurrent.*;

class Spring {
    @Bean
    Executor defaults() {
        return new ThreadPoolTaskExecutor(); // expect: UnboundedQueue
    }

    @Bean
    Executor noMaximum() {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor(); // expect: UnboundedThreads
        executor.setQueueCapacity(10);
        executor.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy()); // expect: SilentRejection
        return executor;
    }

    @Bean
    Executor sound() {
        return make(2, 4);
    }

    @Bean
    Executor swapped() {
        return make(4, 2); // expect: InvalidPoolConfig
    }

    private static Executor make(int core, int max) {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();
        executor.setCorePoolSize(core);
        executor.setMaxPoolSize(max);
        bound(executor);
        return executor;
    }

    private static void bound(ThreadPoolTaskExecutor executor) {
        executor.setQueueCapacity(100);
    }

    @Bean
    Executor limited() {
        SimpleAsyncTaskExecutor executor = new SimpleAsyncTaskExecutor("limited-");
        executor.setConcurrencyLimit(8);
        return executor;
    }

    @Bean
    ThreadPoolTaskScheduler scheduler() {
        return new ThreadPoolTaskScheduler(); // expect: UnboundedScheduler
    }

    static Executor notABean() {
        ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor(); // expect: UnnamedThreads
        executor.setMaxPoolSize(2);
        executor.setQueueCapacity(2);
        return executor;
    }

    void use(ThreadPoolTaskExecutor executor, ThreadPoolTaskScheduler scheduler, Runnable job) {
        sound().execute(job);
        executor.submit(job); // expect: IgnoredFuture
        scheduler.scheduleAtFixedRate(() -> Integer.parseInt("x"), 1000);
    }

    void resize(ThreadPoolTaskExecutor live, int size) {
        live.setCorePoolSize(size); // expect: UnsafeResize
        live.setMaxPoolSize(size);
    }
}
