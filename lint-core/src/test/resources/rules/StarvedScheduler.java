import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

@EnableAsync
@EnableScheduling
class StarvedScheduler {
    static class Uploads {
        @Async
        public void upload() throws InterruptedException {
            Thread.sleep(1_000);
        }
    }

    BlockingQueue<String> inbox;
    CompletableFuture<String> answer;
    Uploads uploads;

    @Scheduled(fixedDelay = 1_000) // expect: StarvedScheduler
    void drain() throws InterruptedException {
        next();
    }

    private String next() throws InterruptedException {
        return inbox.take();
    }

    @Scheduled(cron = "0 * * * * *") // expect: StarvedScheduler
    void await() {
        answer.join();
    }

    @Scheduled(cron = "-")
    void switchedOff() {
        answer.join();
    }

    @Async
    @Scheduled(fixedRate = 1_000)
    public void elsewhere() {
        answer.join();
    }

    @Scheduled(fixedRate = 1_000)
    void handsOver() throws InterruptedException {
        uploads.upload();
    }
}
