package dev.safepool.lint.library;

import static dev.safepool.lint.library.LombokAnnotations.access;
import static dev.safepool.lint.library.LombokAnnotations.has;
import static dev.safepool.lint.library.LombokAnnotations.on;

import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Modifiers.Annotation;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lombok's getters and setters. */
final class LombokAccessors {
    private LombokAccessors() {}

    static List<Method> of(TypeDecl type) {
        List<Method> accessors = new ArrayList<>();
        boolean data = has(type, "Data");
        boolean readable = data || has(type, "Value");
        if (!readable && type.unit().count("Getter") + type.unit().count("Setter") == 0) {
            return accessors;
        }
        for (Variable field : type.writtenFields()) {
            String property = property(field);
            if (property == null) {
                continue;
            }
            String getter = name(field, property, isBoolean(field) ? "is" : "get");
            modifiers(field, "Getter", readable)
                    .ifPresent(level -> accessors.add(Synthesizer.getter(level, getter, field)));
            modifiers(field, "Setter", data)
                    .filter(level -> !field.isFinal())
                    .ifPresent(level -> accessors.add(setter(level, field, property)));
        }
        return accessors;
    }

    private static Method setter(Modifiers modifiers, Variable field, String property) {
        List<String> chain = setting(field, "chain");
        boolean chains = !field.isStatic() && (chain.isEmpty() ? isFluent(field) : chain.contains("true"));
        return new Synthesizer(field.start)
                .assigner(
                        modifiers,
                        name(field, property, "set"),
                        List.of(field),
                        chains ? Lombok.typeOf(field.enclosingType()) : null);
    }

    /** Empty if the field gets no such accessor. */
    private static Optional<Modifiers> modifiers(Variable field, String kind, boolean implied) {
        boolean property = Lombok.isProperty(field);
        Optional<Annotation> request =
                on(field, kind).or(() -> property ? on(field.enclosingType(), kind) : Optional.empty());
        if (request.isEmpty()) {
            return property && implied ? Optional.of(Modifiers.of("public")) : Optional.empty();
        }
        return access(request.get(), "value").map(level -> field.isStatic() ? level.with("static") : level);
    }

    private static String name(Variable field, String property, String verb) {
        if (isFluent(field)) {
            return property;
        } else if (isBoolean(field)
                && property.startsWith("is")
                && property.length() > 2
                && !Character.isLowerCase(property.charAt(2))) {
            return verb + property.substring(2);
        }
        return verb + Character.toUpperCase(property.charAt(0)) + property.substring(1);
    }

    /** The field's name without its prefix; null if prefixes are listed and it has none of them. */
    static @Nullable String property(Variable field) {
        String name = field.name();
        List<String> prefixes = setting(field, "prefix");
        for (String prefix : prefixes) {
            if (prefix.isEmpty()) {
                return name;
            } else if (name.length() > prefix.length() && name.startsWith(prefix)) {
                char first = name.charAt(prefix.length());
                if (!Character.isLetter(prefix.charAt(prefix.length() - 1)) || !Character.isLowerCase(first)) {
                    return Character.toLowerCase(first) + name.substring(prefix.length() + 1);
                }
            }
        }
        return prefixes.isEmpty() ? name : null;
    }

    private static boolean isBoolean(Variable field) {
        return field.type.name().equals("boolean");
    }

    private static boolean isFluent(Variable field) {
        return setting(field, "fluent").contains("true");
    }

    /** From the nearest {@code @Accessors} that gives it. */
    private static List<String> setting(Variable field, String attribute) {
        for (Declaration at = field; at != null; at = at.enclosing(TypeDecl.class)) {
            List<String> values = on(at, "experimental.Accessors")
                    .map(found -> found.values(attribute))
                    .orElse(List.of());
            if (!values.isEmpty()) {
                return values;
            }
        }
        return List.of();
    }
}
