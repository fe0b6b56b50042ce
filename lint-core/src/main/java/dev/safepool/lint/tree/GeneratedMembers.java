package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The members that a type gains when it is compiled, each made once and on demand. */
final class GeneratedMembers {
    private final TypeDecl owner;
    private final Processor processor;
    private final Map<String, Variable> fields = new HashMap<>();
    private final Map<String, List<Method>> methodsByName = new HashMap<>();
    private @Nullable List<Method> methods;
    private @Nullable List<TypeDecl> types;

    GeneratedMembers(TypeDecl owner, Processor processor) {
        this.owner = owner;
        this.processor = processor;
    }

    List<Method> methods() {
        if (methods == null) {
            List<Method> made = new ArrayList<>(processor.methods(owner));
            if (owner.kind == TypeDecl.Kind.RECORD) {
                made.addAll(Synthesizer.membersOfRecord(owner));
            }
            made.removeIf(
                    method -> owner.writtenMethods(method.name()).stream().anyMatch(own -> displaces(own, method)));
            for (Method method : made) {
                owner.adopt(method);
                methodsByName
                        .computeIfAbsent(method.name(), key -> new ArrayList<>(1))
                        .add(method);
            }
            methods = List.copyOf(made);
        }
        return methods;
    }

    List<Method> methods(String name) {
        return methods().isEmpty() ? List.of() : methodsByName.getOrDefault(name, List.of());
    }

    /** An accessor gives way to any method with as many parameters, and a constructor only to its exact like. */
    private static boolean displaces(Method written, Method generated) {
        return written.parameters.size() == generated.parameters.size()
                && (!generated.isConstructor() || parameterTypes(written).equals(parameterTypes(generated)));
    }

    private static List<String> parameterTypes(Method method) {
        return method.parameters.stream()
                .map(parameter -> parameter.type.simpleName())
                .toList();
    }

    @Nullable
    Variable field(String name) {
        Variable field = fields.containsKey(name) ? fields.get(name) : processor.field(owner, name);
        if (field != null) {
            owner.adopt(field);
            fields.put(name, field);
        }
        return field;
    }

    List<TypeDecl> types() {
        if (types == null) {
            types = processor.memberTypes(owner);
            types.forEach(owner::adopt);
        }
        return types;
    }

    @Nullable
    TypeDecl type(String name) {
        for (TypeDecl type : types()) {
            if (type.name().equals(name)) {
                return type;
            }
        }
        return null;
    }
}
