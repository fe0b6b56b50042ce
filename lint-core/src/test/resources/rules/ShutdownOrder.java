import java.io.*;
import java.net.ServerSocket;
import java.util.*;
import java.util.concurrent.*;

class ShutdownOrder {
    void injected(ExecutorService pool, ExecutorService other) throws InterruptedException {
        other.shutdown();
        pool.awaitTermination(1, TimeUnit.SECONDS); // expect: ShutdownOrder
        other.awaitTermination(1, TimeUnit.SECONDS);
        pool.shutdown();
    }

    void callerMayHaveShutItDown(ExecutorService pool) throws InterruptedException {
        if (!pool.awaitTermination(1, TimeUnit.SECONDS)) {
            pool.shutdownNow();
        }
    }

    void graceWithoutShutdown() throws InterruptedException {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        if (!pool.awaitTermination(1, TimeUnit.SECONDS)) { // expect: ShutdownOrder
            pool.shutdownNow();
        }
    }

    private static void await(ExecutorService pool) throws InterruptedException {
        pool.awaitTermination(1, TimeUnit.SECONDS);
    }

    void throughHelper() throws InterruptedException {
        ExecutorService early = Executors.newFixedThreadPool(2);
        ExecutorService late = Executors.newFixedThreadPool(2);
        await(early); // expect: ShutdownOrder
        early.shutdown();
        late.shutdown();
        await(late);
    }

    void resource(List<String> lines) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try (PrintWriter out = new PrintWriter("out")) { // expect: ShutdownOrder
            lines.forEach(line -> pool.execute(() -> out.println(line)));
        }
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.MINUTES);
    }

    void resourceOutlivesPool(List<String> lines) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        try (PrintWriter out = new PrintWriter("out")) {
            lines.forEach(line -> pool.execute(() -> out.println(line)));
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    void awaitedFirst() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        PrintWriter out = new PrintWriter("out");
        pool.submit(() -> out.println()).get();
        out.close();
        pool.shutdown();
    }

    static class Stages {
        private final ExecutorService parsers = Executors.newFixedThreadPool(2);
        private final ExecutorService writers = Executors.newFixedThreadPool(2);

        void accept(Runnable write) { parsers.execute(() -> writers.execute(write)); }

        void stop() throws InterruptedException {
            writers.shutdown(); // expect: ShutdownOrder
            parsers.shutdown();
            parsers.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    static class Log {
        private final ExecutorService pool = Executors.newSingleThreadExecutor();
        private final PrintWriter out;

        Log(PrintWriter out) { this.out = out; }

        void add(String line) { pool.execute(() -> write(line)); }

        private void write(String line) { out.println(line); }

        private void closeFile() { out.close(); }

        void stop() throws InterruptedException {
            pool.shutdown();
            closeFile(); // expect: ShutdownOrder
            pool.awaitTermination(1, TimeUnit.MINUTES);
        }

        void abort() {
            pool.shutdownNow();
            out.close();
        }
    }

    static class Server {
        private final ExecutorService pool = Executors.newSingleThreadExecutor();
        private final ServerSocket socket;

        Server(ServerSocket socket) {
            this.socket = socket;
            pool.submit(() -> this.socket.accept());
        }

        void stop() throws IOException {
            socket.close();
            pool.shutdown();
        }
    }
}
