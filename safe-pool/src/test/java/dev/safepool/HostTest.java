package dev.safepool;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.LogManager;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.io.TempDir;

/** Each in a JVM of its own: a pool leaves its host's logging, class loaders and security policy as they are. */
class HostTest {
    @TempDir
    Path scratch;

    @Test
    void mainChoosesTheLogManagerAfterAStaticPool() throws Exception {
        assertThat(Jvm.runMain(scratch, StaticPool.class))
                .containsSubsequence("manager " + StaticPool.Bridge.class.getName(), "MBean appeared");
    }

    @Test
    void fullHeapDoesNotBreakLoggingThatHasYetToStart() throws Exception {
        assertThat(Jvm.runMain(
                        scratch,
                        FullHeapTest.Application.class,
                        "-Xmx16m",
                        "-XX:+UseSerialGC",
                        "-XX:-UseTLAB",
                        "-Ddev.safepool.jmx=false"))
                .contains("WARNING: Pool \"fifo\": a submitted task failed", "all pools ended")
                .doesNotContain("dev.safepool WARNING");
    }

    @Test
    void idlePoolIsWatchedAndShownAndStillFreesItsClassLoader() throws Exception {
        assertThat(Jvm.runMain(scratch, Container.class, "-XX:+UseSerialGC"))
                .containsSubsequence("is stalled", "Stalls 1", "unloaded", "is stalled", "Stalls 1", "unloaded")
                .doesNotContain("could not be");
    }

    @Test
    @EnabledForJreRange(max = JRE.JAVA_17)
    void poolNeedsNoPermission() throws Exception {
        assertThat(Jvm.runMain(scratch, Sandboxed.class, "-Djava.security.manager"))
                .containsSubsequence("is stalled", "result 42", "terminated true")
                .doesNotContain("Exception");
    }

    private static void awaitThat(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            LockSupport.parkNanos(MILLISECONDS.toNanos(10));
        }
    }

    /** Returns once the pool's listener has heard of a stall, and the pool has moved again. */
    private static void stall(SafePool pool, CompletableFuture<String> heard) throws Exception {
        pool.execute(heard::join);
        pool.submit(() -> {}).get();
    }

    private static SafePool buildWatched(String name, CompletableFuture<String> heard) {
        return SafePool.builder(name)
                .threads(1)
                .queueCapacity(5)
                .keepAlive(Duration.ofMillis(1))
                .allowCoreTimeout()
                .stallAfter(Duration.ofMillis(50))
                .listener(new PoolListener() {
                    @Override
                    public void stalled(PoolStats stats, String report) {
                        heard.complete(report);
                    }
                })
                .build();
    }

    static final class StaticPool {
        private static final SafePool POOL = buildWatched("static", new CompletableFuture<>());

        public static final class Bridge extends LogManager {}

        private StaticPool() {}

        public static void main(String[] args) throws Exception {
            POOL.submit(() -> {}).get();
            System.setProperty("java.util.logging.manager", Bridge.class.getName());
            System.out.println(
                    "manager " + LogManager.getLogManager().getClass().getName());
            MBeanServer server = ManagementFactory.getPlatformMBeanServer();
            awaitThat(() -> server.isRegistered(new ObjectName("dev.safepool:type=Pool,name=static")));
            System.out.println("MBean appeared");
        }
    }

    static final class Container {
        private Container() {}

        public static void main(String[] args) throws Exception {
            LogManager.getLogManager().getLogger("").getHandlers(); // As in any container.
            ManagementFactory.getPlatformMBeanServer();
            // The second deployment must get the name that the first has left behind.
            for (int deployment = 0; deployment < 2; deployment++) {
                WeakReference<ClassLoader> loader = deploy();
                awaitThat(() -> {
                    System.gc();
                    return loader.get() == null;
                });
                System.out.println("unloaded");
            }
        }

        private static WeakReference<ClassLoader> deploy() throws Exception {
            URL[] path = {locationOf(Application.class), locationOf(SafePool.class)};
            try (URLClassLoader loader =
                    new URLClassLoader(path, ClassLoader.getSystemClassLoader().getParent())) {
                Thread.currentThread().setContextClassLoader(loader);
                loader.loadClass(Application.class.getName()).getMethod("start").invoke(null);
                Thread.currentThread().setContextClassLoader(null);
                return new WeakReference<>(loader);
            }
        }

        private static URL locationOf(Class<?> type) {
            return type.getProtectionDomain().getCodeSource().getLocation();
        }
    }

    public static final class Application {
        private static final CompletableFuture<String> HEARD = new CompletableFuture<>();
        private static final SafePool POOL = buildWatched("app", HEARD);

        private Application() {}

        public static void start() throws Exception {
            awaitThat(() -> Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().equals("safe-pool-watchdog")));
            stall(POOL, HEARD);
            awaitThat(() -> POOL.getPoolSize() == 0);
            System.gc();
            System.out.println("Stalls "
                    + ManagementFactory.getPlatformMBeanServer()
                            .getAttribute(new ObjectName("dev.safepool:type=Pool,name=app"), "Stalls"));
        }
    }

    static final class Sandboxed {
        private Sandboxed() {}

        public static void main(String[] args) throws Exception {
            CompletableFuture<String> heard = new CompletableFuture<>();
            SafePool pool = buildWatched("sandboxed", heard);
            stall(pool, heard);
            try (SafeScheduler timers = SafePools.scheduled("timers", 1, 1)) {
                System.out.println(
                        "result " + timers.schedule(() -> 42, 1, MILLISECONDS).get());
            }
            pool.resize(2, 2);
            pool.close();
            System.out.println("terminated " + pool.isTerminated());
        }
    }
}
