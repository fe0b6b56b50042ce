package dev.safepool;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** A pool's place in the platform's MBean server. Its MBean works for as long as somebody keeps this. */
final class MBeanEntry {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,=:\"*?\n]");
    private static final AtomicLong NAMESAKES = new AtomicLong(1);

    private final MBeanServer server;
    private final ObjectName name;
    private final PoolMBean mBean;
    private final WeakMBean weak;

    private MBeanEntry(MBeanServer server, ObjectName name, PoolMBean mBean) {
        this.server = server;
        this.name = name;
        this.mBean = mBean;
        this.weak = new WeakMBean(mBean);
    }

    /** A second pool of one name is told apart by a number. */
    static MBeanEntry register(String poolName, Reference<SafePool> pool) throws JMException {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        for (String name = poolName; ; name = poolName + "#" + NAMESAKES.incrementAndGet()) {
            MBeanEntry entry = new MBeanEntry(server, objectName(name), new PoolMBean(pool));
            if (entry.tryRegister() || (entry.evictUndeployed() && entry.tryRegister())) {
                return entry;
            }
        }
    }

    void unregister() {
        try {
            server.unregisterMBean(name);
        } catch (JMException | RuntimeException | Error goneOrListenerFailed) {
            // The pool must terminate all the same.
        }
    }

    private static ObjectName objectName(String name) throws MalformedObjectNameException {
        return new ObjectName(
                "dev.safepool:type=Pool,name=" + (NEEDS_QUOTES.matcher(name).find() ? ObjectName.quote(name) : name));
    }

    private boolean tryRegister() throws JMException {
        try {
            server.registerMBean(shown(), name);
            return true;
        } catch (InstanceAlreadyExistsException taken) {
            return false;
        }
    }

    private DynamicMBean shown() {
        try {
            return Host.MAY_UNLOAD_LIBRARY ? weak.proxy(server, name) : mBean;
        } catch (ReflectiveOperationException | SecurityException noProxyHere) {
            return mBean; // It holds the class loader until the pool ends.
        }
    }

    /** Returns whether the name is free. What an undeployed application has left there goes at a touch. */
    private boolean evictUndeployed() {
        try {
            server.getMBeanInfo(name);
            return false;
        } catch (JMException | RuntimeException gone) {
            return !server.isRegistered(name);
        }
    }
}
