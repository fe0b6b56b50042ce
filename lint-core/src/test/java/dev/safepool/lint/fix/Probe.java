package dev.safepool.lint.fix;

import java.lang.reflect.InvocationTargetException;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What a generated program can observe. Its tasks wait until all are submitted, so a bound that is too low shows. */
public final class Probe {
    private static final int PATIENCE_SECONDS = 20;

    private final CompletableFuture<Void> gate = new CompletableFuture<>();
    private final AtomicInteger expected = new AtomicInteger();
    private final AtomicInteger sizesAsked = new AtomicInteger();
    private final Semaphore finished = new Semaphore(0);
    private final Set<Thread> workers = ConcurrentHashMap.newKeySet();
    private final Set<String> notes = new ConcurrentSkipListSet<>();
    private volatile boolean threadsShouldEnd;

    /** Runs the program of each package, and prints a line for it. */
    public static void main(String[] packages) throws Exception {
        for (String name : packages) {
            System.out.println(name + " " + new Probe().observe(Class.forName(name + ".Program")));
        }
        System.exit(0);
    }

    public Runnable task() {
        expected.incrementAndGet();
        return () -> {
            Thread worker = Thread.currentThread();
            workers.add(worker);
            note("daemon " + worker.isDaemon() + ", priority " + worker.getPriority() + ", group "
                    + worker.getThreadGroup().getName());
            gate.join();
            finished.release();
        };
    }

    public Callable<Object> callable() {
        return Executors.callable(task());
    }

    /** A number that the analysis can't know. How often it is asked for is a part of the outcome. */
    public int size(int size) {
        sizesAsked.incrementAndGet();
        return size;
    }

    public void open() {
        gate.complete(null);
    }

    public void dropped(int tasks) {
        expected.addAndGet(-tasks);
        note("dropped " + tasks);
    }

    public void expectThreadsToEnd() {
        threadsShouldEnd = true;
    }

    /** Numbers in the names of threads count the pools of the whole JVM. */
    public void noteName(Object name) {
        note(name.toString().replaceAll("\\d+", "N"));
    }

    public void note(Object fact) {
        notes.add(String.valueOf(fact));
    }

    /** The program runs on a daemon of low priority, in a group of its own, none of which new threads may get wrong. */
    private String observe(Class<?> program) throws InterruptedException {
        @SuppressWarnings("ThreadPriorityCheck")
        Runnable run = () -> {
            Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
            try {
                program.getMethod("run", Probe.class).invoke(null, this);
            } catch (InvocationTargetException e) {
                note("threw " + e.getCause().getClass().getName() + " <"
                        + e.getCause().getMessage() + ">");
                expected.set(0);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(program.getName(), e);
            }
        };
        Thread starter = new Thread(new ThreadGroup("program"), run, "starter");
        starter.setDaemon(true);
        starter.start();
        starter.join(TimeUnit.SECONDS.toMillis(PATIENCE_SECONDS));
        note("returned " + !starter.isAlive());
        open();
        note("all ran " + finished.tryAcquire(expected.get(), PATIENCE_SECONDS, TimeUnit.SECONDS));
        for (Thread worker : threadsShouldEnd ? workers : Set.<Thread>of()) {
            worker.join(20);
            for (int round = 0; round < 100 && worker.isAlive(); round++) {
                System.gc();
                worker.join(20);
            }
        }
        return expected + " tasks, " + sizesAsked + " sizes, alive "
                + workers.stream().anyMatch(Thread::isAlive) + " " + notes;
    }
}
