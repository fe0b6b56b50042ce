package dev.safepool.agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Finds the classes that are to report {@link Event}s. It loads none of them: a later agent may need to see them load. */
final class Weaver implements ClassFileTransformer {
    private final Fuse fuse;

    Weaver(Fuse fuse) {
        this.fuse = fuse;
    }

    void install(Instrumentation instrumentation) throws UnmodifiableClassException {
        Set<String> woven = Probes.CLASSES; // Loaded now, or the transformer would have to load it while it loads.

        instrumentation.addTransformer(this, true);
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (woven.contains(loaded.getName().replace('.', '/'))) {
                instrumentation.retransformClasses(loaded);
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (name == null || !Probes.CLASSES.contains(name)) {
            return null;
        }
        try {
            ClassReader reader = new ClassReader(bytes);
            ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
            reader.accept(
                    new ClassVisitor(Opcodes.ASM9, writer) {
                        private boolean hasBeanName;

                        @Override
                        public FieldVisitor visitField(
                                int access, String field, String type, String generic, Object value) {
                            hasBeanName |= field.equals("beanName") && type.equals("Ljava/lang/String;");
                            return super.visitField(access, field, type, generic, value);
                        }

                        @Override
                        public MethodVisitor visitMethod(
                                int access, String method, String type, String generic, String[] thrown) {
                            return new Probes(
                                    super.visitMethod(access, method, type, generic, thrown),
                                    name,
                                    method,
                                    hasBeanName);
                        }
                    },
                    0);
            return writer.toByteArray();
        } catch (Throwable fault) {
            fuse.blow("it cannot change " + name, fault);
            return null;
        }
    }
}
