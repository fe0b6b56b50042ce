package library;

import java.util.concurrent.*;

/** Stands for a jar: it runs, and is not checked. */
public final class Client {
    public static void flood(int many, Runnable task) {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        for (int i = 0; i < many; i++) {
            pool.execute(task);
        }
    }
}
