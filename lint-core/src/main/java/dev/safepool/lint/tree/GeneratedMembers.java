package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The members that a type gains when it is compiled, each made once and on demand. */
final class GeneratedMembers {
    private final TypeDecl owner;
    private final Unit unit;
    private final Processor processor;
    private final Map<String, Variable> fields = new ConcurrentHashMap<>();
    private final Map<String, List<Method>> methodsByName = new HashMap<>();
    private volatile @Nullable List<Method> methods;
    private volatile @Nullable List<TypeDecl> types;

    GeneratedMembers(TypeDecl owner) {
        this.owner = owner;
        this.unit = owner.unit();
        this.processor = unit.processor;
    }

    List<Method> methods() {
        List<Method> known = methods;
        if (known == null) {
            synchronized (unit) {
                known = Objects.requireNonNullElseGet(methods, this::makeMethods);
                methods = known;
            }
        }
        return known;
    }

    private List<Method> makeMethods() {
        List<Method> made = new ArrayList<>(processor.methods(owner));
        if (owner.kind == TypeDecl.Kind.RECORD) {
            made.addAll(Synthesizer.membersOfRecord(owner));
        }
        made.removeIf(method -> owner.writtenMethods(method.name()).stream().anyMatch(own -> displaces(own, method)));
        for (Method method : made) {
            owner.adopt(method);
            methodsByName
                    .computeIfAbsent(method.name(), key -> new ArrayList<>(1))
                    .add(method);
        }
        return List.copyOf(made);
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
        if (field == null) {
            return null;
        }
        owner.adopt(field);
        return Objects.requireNonNullElse(fields.putIfAbsent(name, field), field);
    }

    List<TypeDecl> types() {
        List<TypeDecl> known = types;
        if (known == null) {
            synchronized (unit) {
                known = Objects.requireNonNullElseGet(types, () -> processor.memberTypes(owner));
                known.forEach(owner::adopt);
                types = known;
            }
        }
        return known;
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
