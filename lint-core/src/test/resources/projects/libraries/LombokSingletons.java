// @UtilityClass makes every field static, and a private generated constructor closes a singleton.
// Those two daemon pools live as long as the process. Only the one that each Channel makes outlives its owner.
import java.util.concurrent.*;
import lombok.AccessLevel;
import lombok.NoArgsConstructor;
import lombok.experimental.UtilityClass;

public class LombokSingletons {
    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "background");
        thread.setDaemon(true);
        return thread;
    }

    @UtilityClass
    public static class Audit {
        private final ExecutorService pool = Executors.newFixedThreadPool(2, LombokSingletons::daemon); // expect: UnboundedQueue

        public void record(Runnable entry) {
            pool.execute(entry);
        }
    }

    @NoArgsConstructor(access = AccessLevel.PRIVATE)
    public static final class Metrics {
        public static final Metrics INSTANCE = new Metrics();

        private final ExecutorService pool = Executors.newFixedThreadPool(2, LombokSingletons::daemon); // expect: UnboundedQueue

        public void push(Runnable sample) {
            pool.execute(sample);
        }
    }

    @NoArgsConstructor
    public static final class Channel {
        private final ExecutorService pool = Executors.newFixedThreadPool(2, LombokSingletons::daemon); // expect: UnboundedQueue, UnclosedPool

        public void send(Runnable message) {
            pool.execute(message);
        }
    }
}
