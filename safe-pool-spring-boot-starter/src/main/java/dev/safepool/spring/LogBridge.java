package dev.safepool.spring;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Takes the pools' log to the application's, whenever nobody else does. Boot's bridge from {@code java.util.logging} is
 * shared by all contexts of a JVM, and the first one to close removes it.
 */
final class LogBridge extends Handler {
    private static final String NAME = "dev.safepool";
    private static final Logger POOLS = Logger.getLogger(NAME);
    private static final LogBridge INSTANCE = new LogBridge();

    /** The application's log may itself be {@code java.util.logging}. */
    private static final ThreadLocal<Boolean> isForwarding = new ThreadLocal<>();

    @GuardedBy("LogBridge.class")
    private static int contexts;

    private LogBridge() {}

    static synchronized void acquire() {
        if (contexts++ == 0) {
            POOLS.addHandler(INSTANCE);
        }
    }

    static synchronized void release() {
        if (--contexts == 0) {
            POOLS.removeHandler(INSTANCE);
        }
    }

    @Override
    public void publish(LogRecord record) {
        if (Logger.getLogger("").getHandlers().length > 0 || isForwarding.get() != null) {
            return;
        }
        isForwarding.set(true);
        try {
            Log log = LogFactory.getLog(NAME);
            if (record.getLevel().intValue() >= Level.WARNING.intValue()) {
                log.warn(record.getMessage(), record.getThrown());
            } else {
                log.info(record.getMessage(), record.getThrown());
            }
        } finally {
            isForwarding.remove();
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
