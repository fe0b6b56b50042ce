package dev.safepool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.logging.Logger;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link SafePools#all()} and JMX show each live pool, and keep nothing alive. */
class RegistryTest extends PoolTestBase {
    private static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();
    private static final String[] TWO_INTS = {"int", "int"};

    private static Set<ObjectName> named(String pattern) throws Exception {
        return SERVER.queryNames(new ObjectName("dev.safepool:type=Pool,name=" + pattern), null);
    }

    @Test
    void poolIsListedUntilItTerminates() throws Exception {
        SafePool pool = busy(SafePool.builder("listed").threads(1).queueCapacity(1));
        SafeScheduler namesake = track(SafePools.scheduled("listed", 1, 1));
        pool.shutdown();
        assertThat(SafePools.all()).containsSubsequence(pool, namesake);
        assertThat(named("listed*")).hasSize(2);
        finish(pool);
        finish(namesake);
        assertThat(SafePools.all()).doesNotContain(pool, namesake);
        assertThat(named("listed*")).isEmpty();
    }

    @Test
    void mBeanShowsFiguresAndResizes() throws Exception {
        SafePool pool = busy(SafePool.builder("managed").threads(1).queueCapacity(5));
        pool.execute(NOTHING);
        ObjectName name = new ObjectName("dev.safepool:type=Pool,name=managed");
        assertThat(SERVER.getAttribute(name, "QueueSize")).isEqualTo(1);
        String[] all = Arrays.stream(SERVER.getMBeanInfo(name).getAttributes())
                .map(MBeanAttributeInfo::getName)
                .toArray(String[]::new);
        assertThat(SERVER.getAttributes(name, all)).hasSameSizeAs(all);
        assertThat(all).contains("Completed", "CompletedPerSecond", "RunTimeP99Millis", "Advice");
        assertThat(SERVER.getAttribute(name, "Stalled")).isEqualTo(false);
        assertThat(SERVER.getAttribute(name, "Stalls")).isEqualTo(0L);

        SERVER.invoke(name, "resize", new Object[] {2, 3}, TWO_INTS);
        SERVER.invoke(name, "setQueueCapacity", new Object[] {9}, new String[] {"int"});
        assertThat(pool.stats())
                .returns(2, PoolStats::corePoolSize)
                .returns(3, PoolStats::maximumPoolSize)
                .returns(9, PoolStats::queueCapacity);
        assertThat(notices).hasSize(2);
        assertThatThrownBy(() -> SERVER.invoke(name, "resize", new Object[] {3, 2}, TWO_INTS))
                .hasMessageContaining("core threads is 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,type=Other", "a*", "a?", "a:b", "a\"b\\", "a\nb", "a\\b", "订单 池"})
    void anyNameStaysText(String poolName) throws Exception {
        track(SafePools.single(poolName, 1));
        assertThat(named("*"))
                .map(name -> name.getKeyProperty("name"))
                .map(value -> value.startsWith("\"") ? ObjectName.unquote(value) : value)
                .contains(poolName);
    }

    @Test
    void nothingIsLeftBehind(@TempDir Path scratch) throws Exception {
        assertThat(Jvm.runMain(scratch, Container.class, "-XX:+UseSerialGC"))
                .containsSubsequence("starter unloaded while the watchdog runs", "pool collected", "library unloaded");
    }

    /** Deploys applications in class loaders of their own, and prints each thing that goes away. */
    public static final class Container {
        private static final InheritableThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();

        private static volatile SafePool survivor;

        private Container() {}

        public static void main(String[] args) throws Exception {
            // As in any container. On Java 8 the MBean server would start it, and its exit hook inherits thread-locals.
            Logger.getLogger("").getHandlers();
            WeakReference<ClassLoader> starter = deploy(/* withLibrary= */ false);
            survivor = SafePools.all().get(0);
            report(
                    () -> starter.get() == null && watchdogs() == 1 && !survivor.isShutdown(),
                    "starter unloaded while the watchdog runs");

            survivor = null;
            report(() -> watchdogs() == 0 && mBeans() == 0 && SafePools.all().isEmpty(), "pool collected");

            WeakReference<ClassLoader> library = deploy(/* withLibrary= */ true);
            report(() -> library.get() == null && mBeans() == 0, "library unloaded");
        }

        private static WeakReference<ClassLoader> deploy(boolean withLibrary) throws Exception {
            URL[] path = {locationOf(Application.class), locationOf(SafePool.class)};
            ClassLoader loader = new URLClassLoader(path, Container.class.getClassLoader()) {
                @Override
                protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                    synchronized (getClassLoadingLock(name)) {
                        boolean own = withLibrary ? name.startsWith("dev.safepool") : name.endsWith("$Application");
                        Class<?> loaded = findLoadedClass(name);
                        return loaded != null ? loaded : own ? findClass(name) : super.loadClass(name, resolve);
                    }
                }
            };
            Thread.currentThread().setContextClassLoader(loader);
            INHERITED.set(loader);
            loader.loadClass(Application.class.getName())
                    .getMethod("start", boolean.class)
                    .invoke(null, withLibrary);
            INHERITED.remove();
            Thread.currentThread().setContextClassLoader(null);
            return new WeakReference<>(loader);
        }

        private static URL locationOf(Class<?> type) {
            return type.getProtectionDomain().getCodeSource().getLocation();
        }

        private static void report(BooleanSupplier condition, String text) {
            while (!condition.getAsBoolean()) {
                System.gc();
                LockSupport.parkNanos(20_000_000);
            }
            System.out.println(text);
        }

        private static long watchdogs() {
            return Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getName().equals("safe-pool-watchdog") && thread.isDaemon())
                    .count();
        }

        private static long mBeans() {
            return ManagementFactory.getPlatformMBeanServer().queryNames(null, null).stream()
                    .filter(name -> name.getDomain().equals("dev.safepool"))
                    .count();
        }
    }

    public static final class Application {
        private static SafePool pool;

        private Application() {}

        public static void start(boolean useAndClose) throws Exception {
            pool = SafePools.single("app", 5);
            if (useAndClose) {
                pool.execute(() -> {});
                pool.submit(() -> {}).get();
                pool.close();
            }
        }
    }
}
