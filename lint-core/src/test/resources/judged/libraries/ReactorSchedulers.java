// Operators pace what they queue, so only tasks that the code schedules itself can flood a scheduler without a cap.
import java.util.List;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

// quiet: UnnamedThreads, UnboundedScheduler, UnreachableMaxThreads, InvalidPoolConfig, UnclosedPool
class ReactorSchedulers {
    public static final Scheduler CPU = Schedulers.newParallel("cpu", 4);
    public static final Scheduler IO = Schedulers.newBoundedElastic(20, 1_000, "io");
    public static final Scheduler NO_CAP = Schedulers.newBoundedElastic(20, Integer.MAX_VALUE, "io"); // expect: UnboundedQueue
    public static final Scheduler NO_LIMIT = Schedulers.newBoundedElastic(Integer.MAX_VALUE, 10, "io"); // expect: UnboundedThreads

    public Flux<String> paced(Flux<String> lines) {
        return lines.subscribeOn(Schedulers.boundedElastic()).publishOn(Schedulers.parallel()).publishOn(CPU);
    }

    public void floods(List<Runnable> jobs) {
        for (Runnable job : jobs) {
            Schedulers.parallel().schedule(job); // expect: UnboundedQueue=error
            Schedulers.boundedElastic().schedule(job);
        }
    }

    public Mono<String> leaks(Mono<String> call) {
        return call.subscribeOn(Schedulers.newBoundedElastic(4, 100, "call")); // expect: LeakedPool
    }

    public String disposes(Mono<String> call) {
        Scheduler scheduler = Schedulers.newSingle("call");
        try {
            return call.subscribeOn(scheduler).block();
        } finally {
            scheduler.dispose();
        }
    }

    public Mono<String> disposesAtTheEnd(Mono<String> call) {
        Scheduler scheduler = Schedulers.newSingle("call");
        return call.subscribeOn(scheduler).doFinally(signal -> scheduler.dispose());
    }
}
