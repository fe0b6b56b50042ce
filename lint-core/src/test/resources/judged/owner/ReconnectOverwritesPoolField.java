// Each reconnect puts a new pool in the field, and close stops only the last one.
import java.util.concurrent.*;

class ReconnectOverwritesPoolField implements AutoCloseable {
    private ExecutorService readers = Executors.newFixedThreadPool(2);

    public void reconnect(Runnable reader) {
        readers = Executors.newFixedThreadPool(2); // expect: UnclosedPool
        readers.execute(reader);
    }

    @Override public void close() {
        readers.shutdownNow();
    }
}

class StopsTheOldOne implements AutoCloseable {
    private ExecutorService readers = Executors.newFixedThreadPool(2);

    public void reconnect(Runnable reader) {
        readers.shutdownNow();
        readers = Executors.newFixedThreadPool(2);
        readers.execute(reader);
    }

    @Override public void close() {
        readers.shutdownNow();
    }
}
