package dev.safepool;

import java.lang.ref.Reference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.ReflectionException;
import org.jspecify.annotations.Nullable;

/** A pool in JMX. It is dynamic so that it needs no public interface, and it holds its pool weakly. */
final class PoolMBean implements DynamicMBean {
    private static final Map<String, Function<PoolStats, ?>> READERS = new LinkedHashMap<>();
    private static final MBeanInfo INFO = describe();

    private final Reference<SafePool> pool;

    PoolMBean(Reference<SafePool> pool) {
        this.pool = pool;
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        return INFO;
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException {
        Function<PoolStats, ?> reader = READERS.get(name);
        if (reader == null) {
            throw new AttributeNotFoundException(name);
        }
        return reader.apply(pool().stats());
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        PoolStats stats = pool().stats();
        AttributeList values = new AttributeList();
        for (String name : names) {
            Function<PoolStats, ?> reader = READERS.get(name);
            if (reader != null) {
                values.add(new Attribute(name, reader.apply(stats)));
            }
        }
        return values;
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException(attribute.getName() + " cannot be set; use resize or setQueueCapacity");
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return new AttributeList();
    }

    @Override
    public @Nullable Object invoke(String operation, Object @Nullable [] arguments, String @Nullable [] signature)
            throws ReflectionException {
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            if (!(arguments[i] instanceof Integer)) {
                throw new ReflectionException(new NoSuchMethodException(operation), "arguments are of type int");
            }
            numbers.add((Integer) arguments[i]);
        }
        if (operation.equals("resize") && numbers.size() == 2) {
            pool().resize(numbers.get(0), numbers.get(1));
        } else if (operation.equals("setQueueCapacity") && numbers.size() == 1) {
            pool().setQueueCapacity(numbers.get(0));
        } else {
            throw new ReflectionException(
                    new NoSuchMethodException(operation), "use resize(core, max) or setQueueCapacity(capacity)");
        }
        return null;
    }

    private SafePool pool() {
        SafePool live = pool.get();
        if (live == null) {
            throw new IllegalStateException("the pool was abandoned, and has been garbage-collected");
        }
        return live;
    }

    private static MBeanInfo describe() {
        Attributes all = new Attributes();
        all.add("Name", String.class, "The pool's name", PoolStats::name);
        all.add("State", String.class, "running, shutting down or stopping", PoolStats::state);
        all.add("PoolSize", int.class, "Threads that it has", PoolStats::poolSize);
        all.add("PeakPoolSize", int.class, "The most threads that it has had", PoolStats::peakPoolSize);
        all.add("CorePoolSize", int.class, "Threads that it starts before it queues", PoolStats::corePoolSize);
        all.add("MaximumPoolSize", int.class, "The most threads that it may have", PoolStats::maximumPoolSize);
        all.add("ActiveCount", int.class, "Threads that are running tasks", PoolStats::activeCount);
        all.add("QueueSize", int.class, "Tasks that wait", PoolStats::queueSize);
        all.add("PeakQueueSize", int.class, "The most tasks that have waited", PoolStats::peakQueueSize);
        all.add("QueueCapacity", int.class, "The most tasks that may wait", PoolStats::queueCapacity);
        all.add("Completed", long.class, "Runs that have finished", PoolStats::completed);
        all.add("Failed", long.class, "Runs that ended with an exception", PoolStats::failed);
        all.add("Rejected", long.class, "Tasks that it did not take", PoolStats::rejected);
        all.add("Dropped", long.class, "Tasks that a policy threw away", PoolStats::dropped);
        all.add("Stalled", boolean.class, "Whether tasks wait and none finishes", PoolStats::isStalled);
        all.add("Stalls", long.class, "Stalls that have been reported", PoolStats::stalls);
        all.addRate("Submitted", RecentStats::submittedPerSecond);
        all.addRate("Completed", RecentStats::completedPerSecond);
        all.addRate("Failed", RecentStats::failedPerSecond);
        all.addRate("Rejected", RecentStats::rejectedPerSecond);
        all.addRate("Dropped", RecentStats::droppedPerSecond);
        all.addPercentiles("QueueWait", RecentStats::queueWait);
        all.addPercentiles("RunTime", RecentStats::runTime);
        all.add(
                "Advice",
                String.class,
                "Sizes for the last minute's load",
                stats -> stats.advice().toString());
        MBeanOperationInfo[] operations = {
            operation(
                    "resize", "Sets both thread limits", number("core", "The core size"), number("max", "The maximum")),
            operation("setQueueCapacity", "Sets how many tasks may wait", number("capacity", "At least 1"))
        };
        MBeanAttributeInfo[] attributes = all.infos.toArray(new MBeanAttributeInfo[0]);
        return new MBeanInfo(SafePool.class.getName(), "A thread pool", attributes, null, operations, null);
    }

    private static MBeanOperationInfo operation(String name, String description, MBeanParameterInfo... parameters) {
        return new MBeanOperationInfo(name, description, parameters, "void", MBeanOperationInfo.ACTION);
    }

    private static MBeanParameterInfo number(String name, String description) {
        return new MBeanParameterInfo(name, "int", description);
    }

    private static final class Attributes {
        final List<MBeanAttributeInfo> infos = new ArrayList<>();

        <T> void add(String name, Class<T> type, String description, Function<PoolStats, T> reader) {
            infos.add(new MBeanAttributeInfo(name, type.getName(), description, true, false, false));
            READERS.put(name, reader);
        }

        void addRate(String name, Function<RecentStats, Double> rate) {
            add(name + "PerSecond", double.class, "In the last minute", stats -> rate.apply(stats.recent()));
        }

        void addPercentiles(String name, Function<RecentStats, RecentStats.Percentiles> times) {
            addTime(name + "P50", times.andThen(RecentStats.Percentiles::p50));
            addTime(name + "P90", times.andThen(RecentStats.Percentiles::p90));
            addTime(name + "P99", times.andThen(RecentStats.Percentiles::p99));
            addTime(name + "Max", times.andThen(RecentStats.Percentiles::max));
        }

        private void addTime(String name, Function<RecentStats, Duration> time) {
            add(
                    name + "Millis",
                    double.class,
                    "In the last minute",
                    stats -> time.apply(stats.recent()).toNanos() / 1e6);
        }
    }
}
