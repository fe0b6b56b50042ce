package dev.safepool.agent;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Says where in a method each {@link Event} is reported. No probe branches, so the method's frames stay valid. */
final class Probes extends MethodVisitor {
    static final String SPRING_EXECUTOR = "org/springframework/scheduling/concurrent/ExecutorConfigurationSupport";
    private static final String JDK = "java/util/concurrent/";
    static final Set<String> CLASSES = new HashSet<>(Arrays.asList(
            JDK + "ThreadPoolExecutor",
            JDK + "ScheduledThreadPoolExecutor",
            JDK + "ForkJoinPool",
            JDK + "FutureTask",
            JDK + "CompletableFuture$AsyncRun",
            JDK + "CompletableFuture$AsyncSupply",
            SPRING_EXECUTOR));

    private final String owner;
    private final String method;
    private final boolean hasBeanName;
    private boolean delegates;

    Probes(MethodVisitor next, String owner, String method, boolean hasBeanName) {
        super(Opcodes.ASM9, next);
        this.owner = owner;
        this.method = owner.substring(owner.lastIndexOf('/') + 1) + "." + method;
        this.hasBeanName = hasBeanName;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        switch (method) {
            case "ThreadPoolExecutor.reject":
                report(Event.TASK_REFUSED);
                break;
            case "ThreadPoolExecutor.runWorker":
                report(Event.WORKER_STARTED);
                break;
            case "ThreadPoolExecutor.processWorkerExit":
                Bridge.report(mv, Event.WORKER_ENDED, () -> {
                    mv.visitVarInsn(Opcodes.ILOAD, 2);
                    mv.visitMethodInsn(
                            Opcodes.INVOKESTATIC, "java/lang/Boolean", "valueOf", "(Z)Ljava/lang/Boolean;", false);
                });
                break;
            case "FutureTask.setException":
                Bridge.report(mv, Event.FUTURE_FAILED, () -> mv.visitVarInsn(Opcodes.ALOAD, 1));
                break;
            case "ExecutorConfigurationSupport.initialize":
                if (hasBeanName) {
                    Bridge.report(mv, Event.OWNER_STARTS, () -> {
                        mv.visitVarInsn(Opcodes.ALOAD, 0);
                        mv.visitFieldInsn(Opcodes.GETFIELD, owner, "beanName", "Ljava/lang/String;");
                    });
                }
                break;
            default:
        }
    }

    @Override
    public void visitMethodInsn(int opcode, String type, String name, String descriptor, boolean onInterface) {
        delegates |= type.equals(owner) && name.equals("<init>");
        if (method.equals("ThreadPoolExecutor.tryTerminate") && name.equals("terminated")) {
            report(Event.POOL_TERMINATED);
        } else if (name.equals("completeThrowable") && descriptor.equals("(Ljava/lang/Throwable;)Z")) {
            // The exception is on the stack. A copy goes above the listener and the subject.
            mv.visitInsn(Opcodes.DUP);
            Bridge.report(mv, Event.FUTURE_FAILED, () -> {
                mv.visitInsn(Opcodes.DUP2_X1);
                mv.visitInsn(Opcodes.POP2);
            });
        }
        super.visitMethodInsn(opcode, type, name, descriptor, onInterface);
    }

    @Override
    public void visitInsn(int opcode) {
        Event event = opcode == Opcodes.RETURN ? atReturn() : null;
        if (event != null) {
            report(event);
        }
        super.visitInsn(opcode);
    }

    private @Nullable Event atReturn() {
        switch (method) {
            case "ThreadPoolExecutor.<init>":
            case "ForkJoinPool.<init>":
                return delegates ? null : Event.POOL_MADE;
            case "ExecutorConfigurationSupport.<init>":
                return Event.OWNER_MADE;
            case "ThreadPoolExecutor.execute":
            case "ScheduledThreadPoolExecutor.delayedExecute":
                return Event.TASK_ARRIVED;
            default:
                return null;
        }
    }

    private void report(Event event) {
        Bridge.report(mv, event, () -> mv.visitInsn(Opcodes.ACONST_NULL));
    }
}
