package dev.safepool;

import static java.util.Comparator.comparingInt;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.alibaba.ttl.TransmittableThreadLocal;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** Runs under an agent, and prints whether the submitter's context reached the worker by each way in. */
final class AgentProbe {
    private AgentProbe() {}

    public static void main(String[] args) throws Exception {
        SafePool pool =
                SafePool.builder("pool").threads(1).queueCapacity(10).daemon().build();
        SafePool decorated = SafePool.builder("decorated")
                .threads(1)
                .queueCapacity(10)
                .decorate(task -> task)
                .daemon()
                .build();
        SafeScheduler scheduler = SafePool.scheduler("scheduler")
                .threads(1)
                .queueCapacity(10)
                .daemon()
                .build();
        // Started now, so that their threads cannot simply inherit the context.
        List.of(pool, decorated, scheduler).forEach(SafePool::prestartAllCoreThreads);

        if (args[0].equals("ttl")) {
            ThreadLocal<String> context = new TransmittableThreadLocal<>();
            context.set("request");
            report(() -> context.get() != null, pool, decorated, scheduler);
            return;
        }
        Span span =
                GlobalOpenTelemetry.getTracer("probe").spanBuilder("request").startSpan();
        try (Scope scope = span.makeCurrent()) {
            report(() -> Span.current().getSpanContext().isValid(), pool, decorated, scheduler);
        }
    }

    private record Ranked(int rank, Runnable work) implements Runnable, Comparable<Ranked> {
        @Override
        public void run() {
            work.run();
        }

        @Override
        public int compareTo(Ranked other) {
            return Integer.compare(rank, other.rank);
        }
    }

    /** An agent's wrapper must hide a task's order, identity and failure no more than its context. */
    private static void reportWhatIsSeenThrough(Supplier<Boolean> hasContext) throws Exception {
        for (BlockingQueue<Runnable> queue : List.<BlockingQueue<Runnable>>of(
                BoundedQueues.priority(10), BoundedQueues.priority(10, comparingInt(task -> ((Ranked) task).rank())))) {
            SafePool pool = SafePool.builder("ordered").threads(1).queue(queue).build();
            Semaphore gate = new Semaphore(0);
            pool.execute(gate::acquireUninterruptibly);
            List<String> order = new ArrayList<>();
            IntFunction<Ranked> ranked = rank -> new Ranked(rank, () -> order.add(rank + " " + hasContext.get()));
            pool.execute(ranked.apply(3));
            Future<?> unused = pool.submit(ranked.apply(2));
            pool.execute(ranked.apply(1));
            Ranked unwanted = ranked.apply(0);
            pool.execute(unwanted);
            boolean removed = pool.remove(unwanted);
            gate.release();
            pool.close();
            System.out.println("removed " + removed + ", order " + order);
        }
        SafePool pool = SafePool.builder("failing")
                .threads(1)
                .queueCapacity(1)
                .onFailure((task, failure) -> System.out.println("seen " + failure.getMessage()))
                .build();
        pool.execute(new FutureTask<>(() -> {
            throw new IllegalStateException("held failure");
        }));
        pool.close();
    }

    private static void report(Supplier<Boolean> hasContext, SafePool... pools) throws Exception {
        Callable<Boolean> task = hasContext::get;
        for (SafePool pool : pools) {
            BlockingQueue<Boolean> executed = new ArrayBlockingQueue<>(1);
            pool.execute(() -> executed.add(hasContext.get()));
            List<Boolean> results = List.of(
                    executed.take(),
                    pool.submit(task).get(),
                    pool.invokeAll(List.of(task)).get(0).get(),
                    pool.invokeAny(List.of(task)),
                    CompletableFuture.supplyAsync(hasContext, pool).get());
            System.out.println(pool.stats().name() + " " + results);
            if (pool instanceof SafeScheduler scheduler) {
                System.out.println(
                        "delayed " + scheduler.schedule(task, 1, MILLISECONDS).get());
            }
        }
        reportWhatIsSeenThrough(hasContext);
        SafePool closed = pools[0];
        closed.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
        closed.shutdown();
        System.out.println("dropped future cancelled " + closed.submit(task).isCancelled());
    }
}
