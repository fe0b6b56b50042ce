package dev.safepool;

/** Tells whether the JVM is running its shutdown hooks. It registers none, which would keep this class's loader alive. */
final class JvmExit {
    private JvmExit() {}

    static boolean hasBegun() {
        try {
            // A running thread is no registered hook, so this removes nothing.
            Runtime.getRuntime().removeShutdownHook(Thread.currentThread());
            return false;
        } catch (IllegalStateException shutdownInProgress) {
            return true;
        } catch (SecurityException mayNotAsk) {
            return false;
        }
    }
}
