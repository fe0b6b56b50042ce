package dev.safepool;

import java.util.concurrent.RejectedExecutionException;

/**
 * Every worker of a pool would be waiting for that same pool, and it can add no thread. Thrown to the last worker to
 * wait, from {@code Future.get()} or from a submission that would block, and only where nothing but a time-out
 * could end the wait.
 */
public final class PoolDeadlockException extends RejectedExecutionException {
    private static final long serialVersionUID = 1L;

    PoolDeadlockException(String message) {
        super(message);
    }
}
