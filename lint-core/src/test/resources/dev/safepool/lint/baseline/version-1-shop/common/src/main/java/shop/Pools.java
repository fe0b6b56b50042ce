package shop;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public class Pools {
    public static ExecutorService workers() {
        return Executors.newFixedThreadPool(4);
    }
}
