package dev.safepool.spring;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshotFactory;
import org.apache.commons.logging.LogFactory;
import org.slf4j.MDC;
import org.springframework.core.task.TaskDecorator;
import org.springframework.security.concurrent.DelegatingSecurityContextRunnable;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.ClassUtils;

/** Carries a submitter's context to its task. Each library has a nested class, which is loaded only if that library is there. */
final class CallerContext {
    private CallerContext() {}

    static TaskDecorator carrier(boolean propagates) {
        TaskDecorator carrier = task -> task;
        if (isPresent("org.springframework.security.core.context.SecurityContextHolder")) {
            carrier = new Security(propagates);
        }
        if (!propagates) {
            return carrier;
        } else if (!isPresent("io.micrometer.context.ContextSnapshotFactory")) {
            LogFactory.getLog(CallerContext.class)
                    .warn("safe-pool.propagate-context carries neither the MDC nor traces until you add the dependency"
                            + " io.micrometer:context-propagation.");
            return carrier;
        }
        carrier = TaskDecorators.nest(carrier, Snapshots.ofRegistered());
        return isPresent("org.slf4j.MDC") ? TaskDecorators.nest(carrier, Mdc.carrier()) : carrier;
    }

    private static boolean isPresent(String type) {
        return ClassUtils.isPresent(type, CallerContext.class.getClassLoader());
    }

    /** An application that chooses the inheritable strategy means its tasks to run as their callers. */
    private static final class Security implements TaskDecorator {
        private final boolean always;

        Security(boolean always) {
            this.always = always;
        }

        @Override
        public Runnable decorate(Runnable task) {
            if (!always && !isInheritable()) {
                return task;
            }
            SecurityContext caller = SecurityContextHolder.getContext();
            if (caller.getAuthentication() != null) {
                return new DelegatingSecurityContextRunnable(task, caller);
            }
            // Asking has left an empty context here. If it were shared, a task that signs in would do so for all.
            SecurityContextHolder.clearContext();
            return () -> new DelegatingSecurityContextRunnable(task, SecurityContextHolder.createEmptyContext()).run();
        }

        /** Asked for each task, as an application may choose at any time. The strategy's class is not public. */
        private static boolean isInheritable() {
            return SecurityContextHolder.getContextHolderStrategy()
                    .getClass()
                    .getName()
                    .endsWith(".InheritableThreadLocalSecurityContextHolderStrategy");
        }
    }

    private static final class Snapshots {
        static TaskDecorator ofRegistered() {
            return of(ContextRegistry.getInstance());
        }

        static TaskDecorator of(ContextRegistry registry) {
            ContextSnapshotFactory snapshots = ContextSnapshotFactory.builder()
                    .contextRegistry(registry)
                    .clearMissing(true)
                    .build();
            return task -> snapshots.captureAll().wrap(task);
        }
    }

    /** In a registry of its own, since the shared one would change what Reactor and others carry. */
    private static final class Mdc {
        static TaskDecorator carrier() {
            return Snapshots.of(new ContextRegistry()
                    .registerThreadLocalAccessor("mdc", MDC::getCopyOfContextMap, MDC::setContextMap, MDC::clear));
        }
    }
}
