package dev.safepool.spring;

import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanCreationNotAllowedException;
import org.springframework.beans.factory.config.DestructionAwareBeanPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;

/**
 * Ends the pools before the first bean is destroyed, if the context fails to start. Spring then publishes no event and may
 * stop no life cycle, so that destruction is the first sign of it.
 */
final class FailedStart implements DestructionAwareBeanPostProcessor {
    private static final String PROBE = FailedStart.class.getName();

    private final DefaultListableBeanFactory beans;

    FailedStart(DefaultListableBeanFactory beans) {
        this.beans = beans;
    }

    @Override
    public boolean requiresDestruction(Object bean) {
        PoolLifecycle lifecycle = lifecycle();
        return lifecycle == null || !lifecycle.isRunning();
    }

    @Override
    public void postProcessBeforeDestruction(Object bean, String name) {
        PoolLifecycle lifecycle = lifecycle();
        if (lifecycle != null && !lifecycle.isClosing() && allSingletonsAreBeingDestroyed()) {
            lifecycle.abort();
        }
    }

    private @Nullable PoolLifecycle lifecycle() {
        return (PoolLifecycle) beans.getSingleton(PoolLifecycle.BEAN_NAME);
    }

    /** A healthy context may destroy single beans too. Only one that is going down refuses a new singleton. */
    private boolean allSingletonsAreBeingDestroyed() {
        try {
            beans.getSingleton(PROBE, Object::new);
            beans.destroySingleton(PROBE);
            return false;
        } catch (BeanCreationNotAllowedException goingDown) {
            return true;
        }
    }
}
