import java.util.*;
import java.util.concurrent.*;

/** Prints the median nanoseconds for each task, in bursts on a pool with a thread for each CPU. */
public class Cost {
    public static void main(String[] arguments) throws Exception {
        long work = Long.parseLong(arguments[0]);
        int tasks = Integer.parseInt(arguments[1]);
        ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        double[] rounds = new double[tasks == 1 ? 1 : 41];
        for (int round = 0; round < rounds.length; round++) {
            CountDownLatch done = new CountDownLatch(tasks);
            Runnable task = () -> {
                for (long end = work == 0 ? 0 : System.nanoTime() + work; work > 0 && System.nanoTime() < end; ) {}
                done.countDown();
            };
            long began = System.nanoTime();
            for (int i = 0; i < tasks; i++) {
                pool.execute(task);
            }
            done.await();
            rounds[round] = (double) (System.nanoTime() - began) / tasks;
        }
        pool.shutdown();
        double[] warm = Arrays.stream(rounds, rounds.length / 4, rounds.length).sorted().toArray();
        System.out.println(warm[warm.length / 2]);
    }
}
