package dev.safepool.spring;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** The application's properties, as they are whenever one is asked for. */
final class Settings {
    static final String EXECUTION = "spring.task.execution.";
    static final String SCHEDULING = "spring.task.scheduling.";
    static final int BOOT_CORE_SIZE = 8;

    /** Boot starts a virtual thread for each run of a job, so jobs that block must not come to share one. */
    static final int VIRTUAL_SCHEDULER_THREADS = 256;

    final boolean virtual;
    private final Environment environment;

    Settings(Environment environment) {
        this.environment = environment;
        this.virtual = VirtualThreads.AVAILABLE && isOn("spring.threads.virtual.enabled");
    }

    static String propertiesOf(String pool) {
        return SafePoolProperties.PREFIX + ".pools." + pool;
    }

    /** They are no bean, which Spring Cloud would bind again in place, and fail a whole refresh over one bad value. */
    SafePoolProperties own() {
        return Binder.get(environment)
                .bindOrCreate(
                        SafePoolProperties.PREFIX,
                        Bindable.of(SafePoolProperties.class),
                        new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
    }

    SafePoolProperties.Pool pool(String name) {
        return own().getPools().getOrDefault(name, new SafePoolProperties.Pool());
    }

    boolean boundsExecutor() {
        return get(EXECUTION + "pool.queue-capacity", Integer.class) != null;
    }

    /** What the properties alone say of the sizes of the starter's pool of this name. */
    Sizes sizes(String name) {
        if (name.equals(PoolBeans.SCHEDULER)) {
            Integer threads = virtual
                    ? orElse(concurrencyLimit(SCHEDULING), VIRTUAL_SCHEDULER_THREADS)
                    : orElse(get(SCHEDULING + "pool.size", Integer.class), 1);
            return new Sizes(threads, null, own().getScheduling().getQueueCapacity());
        } else if (name.equals(PoolBeans.EXECUTOR)) {
            Integer limit = concurrencyLimit(EXECUTION);
            return new Sizes(
                    orElse(limit, orElse(get(EXECUTION + "pool.core-size", Integer.class), BOOT_CORE_SIZE)),
                    limit != null ? limit : get(EXECUTION + "pool.max-size", Integer.class),
                    get(EXECUTION + "pool.queue-capacity", Integer.class));
        }
        SafePoolProperties.Pool given = pool(name);
        int usualCore = Math.min(BOOT_CORE_SIZE, orElse(given.getMaxSize(), BOOT_CORE_SIZE));
        return new Sizes(orElse(given.getCoreSize(), usualCore), given.getMaxSize(), given.getQueueCapacity());
    }

    Duration grace(String prefix) {
        return orElse(
                get(prefix + "shutdown.await-termination-period", Duration.class),
                orElse(get("spring.lifecycle.timeout-per-shutdown-phase", Duration.class), Duration.ofSeconds(30)));
    }

    ManagedPool.Backlog backlog(String prefix) {
        Boolean awaits = get(prefix + "shutdown.await-termination", Boolean.class);
        if (awaits == null) {
            return ManagedPool.Backlog.RUN;
        }
        return awaits ? ManagedPool.Backlog.RUN_WITH_TIMERS : ManagedPool.Backlog.CANCEL;
    }

    boolean isOn(String property) {
        return orElse(get(property, Boolean.class), false);
    }

    /** As in Boot, it counts only for virtual threads, and a negative one is none. */
    private @Nullable Integer concurrencyLimit(String prefix) {
        Integer limit = virtual ? get(prefix + "simple.concurrency-limit", Integer.class) : null;
        return limit == null || limit < 0 ? null : limit;
    }

    private <T> @Nullable T get(String property, Class<T> type) {
        return Binder.get(environment).bind(property, type).orElse(null);
    }

    static <T> T orElse(@Nullable T given, T absent) {
        return given != null ? given : absent;
    }
}
