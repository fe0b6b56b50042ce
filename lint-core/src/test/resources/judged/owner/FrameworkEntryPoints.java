// Each framework's entry point feeds its pool without end, and its start-up code does so once.
import io.micronaut.http.annotation.Get;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.vertx.ConsumeEvent;
import jakarta.enterprise.event.Observes;
import java.util.concurrent.*;
import org.apache.flink.streaming.api.functions.sink.RichSinkFunction;

class FrameworkEntryPoints {
    @Get
    void micronaut(Runnable job) {
        new ForkJoinPool(4).execute(job); // expect: LeakedPool
    }

    @ConsumeEvent
    void quarkus(Runnable job) {
        new ForkJoinPool(4).execute(job); // expect: LeakedPool
    }

    void cdi(@Observes Runnable job) {
        new ForkJoinPool(4).execute(job); // expect: LeakedPool
    }

    void atStart(@Observes StartupEvent event) {
        Executors.newFixedThreadPool(4).execute(System.out::flush);
    }

    static class Sink extends RichSinkFunction<Runnable> {
        @Override
        public void invoke(Runnable job, Context context) {
            new ForkJoinPool(4).execute(job); // expect: LeakedPool
        }
    }
}
