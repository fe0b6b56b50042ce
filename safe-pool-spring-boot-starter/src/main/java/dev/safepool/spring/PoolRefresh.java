package dev.safepool.spring;

import java.util.HashMap;
import java.util.Map;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.event.SmartApplicationListener;
import org.springframework.core.NestedExceptionUtils;

/** Resizes the starter's pools when Spring Cloud changes their properties. */
final class PoolRefresh implements SmartApplicationListener, SmartInitializingSingleton {
    static final String EVENT = "org.springframework.cloud.context.environment.EnvironmentChangeEvent";

    private static final Log log = LogFactory.getLog(PoolRefresh.class);

    private final Settings settings;
    private final PoolLifecycle lifecycle;
    private final Map<ManagedPool, Sizes> applied = new HashMap<>();

    PoolRefresh(Settings settings, PoolLifecycle lifecycle) {
        this.settings = settings;
        this.lifecycle = lifecycle;
    }

    @Override
    public synchronized void afterSingletonsInstantiated() {
        lifecycle.pools().forEach(pool -> applied.put(pool, settings.sizes(pool.name)));
    }

    @Override
    public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
        return type.getName().equals(EVENT);
    }

    /** Before Spring Cloud's own listener, which throws if Boot cannot bind a value. */
    @Override
    public int getOrder() {
        return 0;
    }

    @Override
    public synchronized void onApplicationEvent(ApplicationEvent event) {
        applied.replaceAll(this::follow);
    }

    private Sizes follow(ManagedPool pool, Sizes before) {
        try {
            Sizes now = settings.sizes(pool.name);
            now.changedSince(before).applyTo(pool.pool());
            return now;
        } catch (BindException unreadable) {
            keep(
                    pool,
                    unreadable.getName() + " is unreadable: "
                            + NestedExceptionUtils.getMostSpecificCause(unreadable)
                                    .getMessage());
        } catch (IllegalArgumentException refusal) {
            keep(pool, String.valueOf(refusal.getMessage()));
        }
        return before;
    }

    private static void keep(ManagedPool pool, String why) {
        log.warn("Pool \"" + pool.name + "\" keeps its sizes, as " + why);
    }
}
