package dev.safepool;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import javax.management.DynamicMBean;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/**
 * Stands between the platform's MBean server and an MBean. The server lives as long as the JVM, and any object of a class
 * of ours in it would hold our class loader. So it gets a proxy that is put together from the JDK's classes alone, and
 * that reaches this object through a weak reference. Once this is collected, the proxy's next use unregisters it.
 */
final class WeakMBean implements InvocationHandler {
    private static final MethodHandles.Lookup JDK = MethodHandles.publicLookup();

    private final DynamicMBean target;

    WeakMBean(DynamicMBean target) {
        this.target = target;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** Returns what to register under that name. It works for as long as the caller keeps this object. */
    DynamicMBean proxy(MBeanServer server, ObjectName name) throws ReflectiveOperationException {
        MethodHandle referent = JDK.findVirtual(Reference.class, "get", methodType(Object.class))
                .bindTo(new WeakReference<>(this));
        MethodHandle orGone = MethodHandles.guardWithTest(
                JDK.findStatic(Objects.class, "isNull", methodType(boolean.class, Object.class)),
                MethodHandles.dropArguments(unregisterAndThrow(server, name), 0, Object.class),
                MethodHandles.identity(Object.class));
        MethodHandle handler =
                MethodHandles.filterReturnValue(referent, orGone).asType(methodType(InvocationHandler.class));
        MethodHandle invoke = JDK.findVirtual(
                InvocationHandler.class,
                "invoke",
                methodType(Object.class, Object.class, Method.class, Object[].class));
        return (DynamicMBean) Proxy.newProxyInstance(
                ClassLoader.getSystemClassLoader(),
                new Class<?>[] {DynamicMBean.class},
                implement(InvocationHandler.class, MethodHandles.foldArguments(invoke, handler)));
    }

    private static MethodHandle unregisterAndThrow(MBeanServer server, ObjectName name)
            throws ReflectiveOperationException {
        MethodHandle unregister = MethodHandles.insertArguments(
                JDK.findVirtual(MBeanServer.class, "unregisterMBean", methodType(void.class, ObjectName.class)),
                0,
                server,
                name);
        // A future runs only once, even if unregistering calls the proxy again.
        MethodHandle once = JDK.findVirtual(Runnable.class, "run", methodType(void.class))
                .bindTo(new FutureTask<@Nullable Void>(implement(Runnable.class, unregister), null));
        MethodHandle refusal = MethodHandles.filterReturnValue(
                JDK.findConstructor(IllegalStateException.class, methodType(void.class, String.class))
                        .bindTo("the pool's application has been undeployed"),
                MethodHandles.throwException(Object.class, IllegalStateException.class));
        return MethodHandles.foldArguments(refusal, once);
    }

    /** Older JDKs define the class in the thread's context loader, which may be the very one to keep free. */
    private static <T> T implement(Class<T> type, MethodHandle body) {
        Thread thread = Thread.currentThread();
        ClassLoader context = thread.getContextClassLoader();
        thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
        try {
            return MethodHandleProxies.asInterfaceInstance(type, body);
        } finally {
            thread.setContextClassLoader(context);
        }
    }
}
