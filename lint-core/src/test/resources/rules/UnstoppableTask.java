import java.io.IOException;
import java.net.ServerSocket;
import java.util.concurrent.*;

class UnstoppableTask {
    private final BlockingQueue<String> jobs = new ArrayBlockingQueue<>(8);
    private final ExecutorService firm = Executors.newFixedThreadPool(8);
    private final ExecutorService gentle = Executors.newFixedThreadPool(8);
    private static final ExecutorService DAEMONS = Executors.newSingleThreadExecutor(worker -> {
        Thread thread = new Thread(worker, "daemon");
        thread.setDaemon(true);
        return thread;
    });
    private volatile boolean closed;
    private Future<?> reader;
    private long spins;

    void stop() {
        closed = true;
        reader.cancel(true);
        firm.shutdownNow();
        gentle.shutdown();
        DAEMONS.shutdown();
    }

    private static void nap() {
        try {
            Thread.sleep(10);
        } catch (InterruptedException ignored) {
        }
    }

    private void drain() {
        for (;;) { // expect: UnstoppableTask
            try {
                jobs.take();
            } catch (Exception e) {
                e.printStackTrace();
            }
        }
    }

    void interrupted() {
        firm.execute(this::drain);
        firm.execute(() -> {
            while (true) { // expect: UnstoppableTask
                try {
                    jobs.take();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        });
        firm.execute(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                try {
                    jobs.take();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
        });
        firm.execute(() -> {
            while (!Thread.currentThread().isInterrupted()) { // expect: UnstoppableTask
                nap();
            }
        });
        firm.execute(() -> {
            while (true) { // expect: UnstoppableTask
                spins++;
            }
        });
        firm.execute(() -> {
            while (true) {
                try {
                    jobs.take();
                } catch (InterruptedException e) {
                    break;
                } catch (Exception e) {
                    nap();
                }
            }
        });
        firm.execute(() -> {
            while (true) {
                try {
                    jobs.take();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
        });
        firm.submit(() -> {
            while (true) {
                jobs.take();
            }
        });
    }

    void notInterrupted(ServerSocket server) {
        gentle.execute(() -> {
            while (!Thread.interrupted()) { // expect: UnstoppableTask
                jobs.poll();
            }
        });
        gentle.execute(() -> {
            while (!closed) {
                nap();
            }
        });
        gentle.execute(() -> {
            while (!gentle.isShutdown()) {
                nap();
            }
        });
        gentle.submit(() -> {
            while (true) {
                if (jobs.take().isEmpty()) {
                    return null;
                }
            }
        });
        reader = gentle.submit(() -> {
            while (true) {
                jobs.take();
            }
        });
        gentle.execute(() -> {
            try {
                while (true) {
                    server.accept().close();
                }
            } catch (IOException closedByStop) {
            }
        });
        DAEMONS.execute(() -> {
            while (true) {
                nap();
            }
        });
    }
}
