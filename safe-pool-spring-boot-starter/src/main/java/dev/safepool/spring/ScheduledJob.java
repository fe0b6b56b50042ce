package dev.safepool.spring;

import dev.safepool.SafePools;
import java.util.regex.Pattern;
import org.springframework.scheduling.support.DelegatingErrorHandlingRunnable;

/** What is given to the scheduler, inside Spring's error handler, which would hide its failures from the pool. */
final class ScheduledJob implements Runnable {
    /** Spring's wrapper before the job's own text, and after it what tells one object of a class from another. */
    private static final Pattern NOISE =
            Pattern.compile("^DelegatingErrorHandlingRunnable for |\\$\\$Lambda.*|@\\p{XDigit}+$");

    private final Runnable job;

    private ScheduledJob(Runnable job) {
        this.job = job;
    }

    static Runnable counted(Runnable job) {
        return job instanceof ScheduledJob ? job : new ScheduledJob(job);
    }

    /** Spring's wrappers show a {@code @Scheduled} method only in their text. */
    static Runnable named(Runnable wrapper) {
        return wrapper instanceof DelegatingErrorHandlingRunnable
                ? new Labelled(wrapper, () -> NOISE.matcher(wrapper.toString()).replaceAll(""))
                : wrapper;
    }

    @Override
    public void run() {
        try {
            job.run();
        } catch (Throwable failure) {
            SafePools.countFailure();
            throw failure;
        }
    }

    @Override
    public String toString() {
        return job.toString();
    }
}
