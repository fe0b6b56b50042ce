package dev.safepool.agent;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A class with one static listener for each {@link Event}. It is defined in the JDK's own package, where all code sees
 * it whatever the jar is called. Adding the jar to the boot class path would make the JVM warn, and share fewer classes.
 */
final class Bridge {
    private static final String NAME = "java/util/concurrent/ThreadPoolLintEvents";
    private static final String LISTENER = "java/util/function/BiConsumer";

    private Bridge() {}

    static void define(Instrumentation instrumentation, Recorder recorder, Fuse fuse)
            throws ReflectiveOperationException {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, "java/lang/Object", null);
        for (Event event : Event.values()) {
            writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, event.name(), "L" + LISTENER + ";", null, null);
        }
        Class<?> bridge = System.getProperty("java.specification.version").equals("1.8")
                ? defineOnJava8(writer.toByteArray())
                : defineInModule(writer.toByteArray(), instrumentation);
        for (Event event : Event.values()) {
            BiConsumer<Object, Object> listener = (subject, detail) -> {
                try {
                    if (fuse.isIntact()) {
                        recorder.on(event, subject, detail);
                    }
                } catch (VirtualMachineError noRoom) {
                    // The heap or the stack is the application's to fill. That costs this event, and not the recording.
                } catch (Throwable fault) {
                    fuse.blow("it cannot follow a pool", fault);
                }
            };
            bridge.getField(event.name()).set(null, listener);
        }
    }

    /** Writes a call that reports the event about {@code this}. The detail's code pushes one reference. */
    static void report(MethodVisitor code, Event event, Runnable detail) {
        code.visitFieldInsn(Opcodes.GETSTATIC, NAME, event.name(), "L" + LISTENER + ";");
        code.visitVarInsn(Opcodes.ALOAD, 0);
        detail.run();
        code.visitMethodInsn(
                Opcodes.INVOKEINTERFACE, LISTENER, "accept", "(Ljava/lang/Object;Ljava/lang/Object;)V", true);
    }

    private static Class<?> defineOnJava8(byte[] bytes) throws ReflectiveOperationException {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        return (Class<?>) instance.getType()
                .getMethod(
                        "defineClass",
                        String.class,
                        byte[].class,
                        int.class,
                        int.class,
                        ClassLoader.class,
                        ProtectionDomain.class)
                .invoke(instance.get(null), null, bytes, 0, bytes.length, null, null);
    }

    /** Opens the package to the agent, which the gauges need too. By reflection, as this compiles for Java 8. */
    private static Class<?> defineInModule(byte[] bytes, Instrumentation instrumentation)
            throws ReflectiveOperationException {
        Method moduleOf = Class.class.getMethod("getModule");
        Instrumentation.class
                .getMethod(
                        "redefineModule",
                        moduleOf.getReturnType(),
                        Set.class,
                        Map.class,
                        Map.class,
                        Set.class,
                        Map.class)
                .invoke(
                        instrumentation,
                        moduleOf.invoke(Executor.class),
                        Collections.emptySet(),
                        Collections.emptyMap(),
                        Collections.singletonMap(
                                "java.util.concurrent", Collections.singleton(moduleOf.invoke(Bridge.class))),
                        Collections.emptySet(),
                        Collections.emptyMap());
        Object lookup = MethodHandles.class
                .getMethod("privateLookupIn", Class.class, MethodHandles.Lookup.class)
                .invoke(null, Executor.class, MethodHandles.lookup());
        return (Class<?>) MethodHandles.Lookup.class
                .getMethod("defineClass", byte[].class)
                .invoke(lookup, (Object) bytes);
    }
}
