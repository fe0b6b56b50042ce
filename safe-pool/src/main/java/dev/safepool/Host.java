package dev.safepool;

import javax.management.MBeanServerFactory;
import org.jspecify.annotations.Nullable;

/** What the library must know of the JVM that it runs in, so as not to get in its way. */
final class Host {
    /** Whether a container may discard the library's class loader, as it does that of an application it undeploys. */
    static final boolean MAY_UNLOAD_LIBRARY = mayUnloadLibrary();

    private Host() {}

    /** False where the user has said that the platform's MBean server must not be started. */
    static boolean wantsMBeans() {
        return !"false".equals(property("dev.safepool.jmx"));
    }

    /**
     * Whether to leave the platform's MBean server for somebody else to start. Starting it fixes the JVM's log manager, and
     * a static initializer may run before {@code main} has chosen one. Elsewhere a program counts on finding the MBean as
     * soon as it has built the pool.
     */
    static boolean isTooEarlyForMBeanServer() {
        if (hasMBeanServer() || property("java.util.logging.manager") != null) {
            return false;
        }
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getMethodName().equals("<clinit>")) {
                return true;
            }
        }
        return false;
    }

    /** It starts neither a server nor logging. */
    static boolean hasMBeanServer() {
        return !MBeanServerFactory.findMBeanServer(null).isEmpty();
    }

    private static @Nullable String property(String name) {
        try {
            return System.getProperty(name);
        } catch (SecurityException mayNotRead) {
            return null;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean mayUnloadLibrary() {
        ClassLoader own = Host.class.getClassLoader();
        try {
            ClassLoader lasting = ClassLoader.getSystemClassLoader();
            while (lasting != null && lasting != own) {
                lasting = lasting.getParent();
            }
            return lasting != own;
        } catch (SecurityException | IllegalStateException cannotTell) {
            return true;
        }
    }
}
