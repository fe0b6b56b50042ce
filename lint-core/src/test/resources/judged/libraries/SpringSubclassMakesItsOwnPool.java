// A subclass that makes the pool inside does not have Spring's queue.
import dev.safepool.SafePools;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

// quiet: UnboundedQueue, UnboundedScheduler, UnboundedThreads
class SpringSubclassMakesItsOwnPool {
    @Bean
    ThreadPoolTaskExecutor executor() {
        return new ThreadPoolTaskExecutor() {
            @Override
            protected ExecutorService initializeExecutor(ThreadFactory factory, RejectedExecutionHandler handler) {
                return SafePools.fixed("work", 4, 100);
            }
        };
    }

    @Bean
    ThreadPoolTaskScheduler scheduler() {
        return new ThreadPoolTaskScheduler() {
            @Override
            protected ScheduledExecutorService createExecutor(int size, ThreadFactory factory, RejectedExecutionHandler handler) {
                return SafePools.scheduled("jobs", size, 100);
            }
        };
    }
}
