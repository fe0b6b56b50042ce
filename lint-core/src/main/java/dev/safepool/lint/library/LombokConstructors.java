package dev.safepool.lint.library;

import static dev.safepool.lint.library.LombokAnnotations.access;
import static dev.safepool.lint.library.LombokAnnotations.has;
import static dev.safepool.lint.library.LombokAnnotations.on;
import static dev.safepool.lint.library.LombokAnnotations.text;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Modifiers.Annotation;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lombok's constructors, and the static factories that stand in for them. */
final class LombokConstructors {
    private final TypeDecl type;
    private final Synthesizer make;
    private final List<Method> made = new ArrayList<>();

    private LombokConstructors(TypeDecl type) {
        this.type = type;
        this.make = new Synthesizer(type.start);
    }

    static List<Method> of(TypeDecl type) {
        LombokConstructors constructors = new LombokConstructors(type);
        if (type.kind != TypeDecl.Kind.RECORD) {
            constructors.addAll();
        }
        return constructors.made;
    }

    private void addAll() {
        on(type, "NoArgsConstructor").ifPresent(request -> addRequested(request, List.of()));
        on(type, "RequiredArgsConstructor").ifPresent(request -> addRequested(request, requiredFields()));
        on(type, "AllArgsConstructor").ifPresent(request -> addRequested(request, allFields(type)));
        if (has(type, "experimental.SuperBuilder")) {
            // The real one takes the builder. What matters is that it may set any field.
            add(Modifiers.of("protected"), "", allFields(type));
        } else if (has(type, Lombok.UTILITY_CLASS)) {
            add(Modifiers.of("private"), "", List.of());
        } else if (!has(type, "NoArgsConstructor")
                && !has(type, "RequiredArgsConstructor")
                && !has(type, "AllArgsConstructor")) {
            addImplied();
        }
    }

    private void addRequested(Annotation request, List<Variable> fields) {
        access(request, "access")
                .ifPresent(level -> add(level, text(request, "staticName").orElse(""), fields));
    }

    private void addImplied() {
        Optional<Annotation> bundle = on(type, "Value").or(() -> on(type, "Data"));
        boolean builds = has(type, "Builder");
        if ((bundle.isEmpty() && !builds)
                || !type.writtenMethods(Method.CONSTRUCTOR).isEmpty()) {
            return;
        }
        if (builds) {
            add(Modifiers.NONE, "", allFields(type));
        } else {
            String factory =
                    bundle.flatMap(found -> text(found, "staticConstructor")).orElse("");
            add(Modifiers.of("public"), factory, has(type, "Value") ? allFields(type) : requiredFields());
        }
    }

    private void add(Modifiers level, String factory, List<Variable> fields) {
        boolean hidden = !factory.isEmpty() || type.kind == TypeDecl.Kind.ENUM;
        made.add(make.assigner(hidden ? Modifiers.of("private") : level, Method.CONSTRUCTOR, fields, null));
        if (!factory.isEmpty()) {
            List<Expr> arguments =
                    fields.stream().map(field -> make.name(field.name())).toList();
            made.add(make.factory(level.with("static"), Lombok.typeOf(type), factory, fields, arguments));
        }
    }

    static List<Variable> allFields(TypeDecl type) {
        return type.writtenFields().stream()
                .filter(field -> Lombok.isProperty(field)
                        && (!field.isFinal() || field.initializer == null || has(field, "Builder.Default")))
                .toList();
    }

    private List<Variable> requiredFields() {
        return allFields(type).stream()
                .filter(field -> field.initializer == null && (field.isFinal() || isNonNull(field)))
                .toList();
    }

    /** Lombok honours many libraries' annotations, but not Bean Validation's {@code @NotNull}. */
    private static boolean isNonNull(Variable field) {
        return field.modifiers().annotated("NonNull", "Nonnull")
                || (field.modifiers().annotated("NotNull") && field.unit().importsFrom("org.jetbrains.annotations"));
    }
}
