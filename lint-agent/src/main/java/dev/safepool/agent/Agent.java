package dev.safepool.agent;

import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import org.jspecify.annotations.Nullable;

/** The JVM's way in. The rest runs in a class loader of its own, so the access that it gains is not the application's. */
public final class Agent {
    private Agent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            URL[] jar = {Agent.class.getProtectionDomain().getCodeSource().getLocation()};
            new URLClassLoader(jar, null)
                    .loadClass("dev.safepool.agent.Startup")
                    .getMethod("run", String.class, Instrumentation.class)
                    .invoke(null, options == null ? "" : options, instrumentation);
        } catch (Throwable fault) {
            new Fuse().blow("it cannot start", fault);
        }
    }
}
