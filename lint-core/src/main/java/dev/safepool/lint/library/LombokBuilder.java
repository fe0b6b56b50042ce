package dev.safepool.lint.library;

import static dev.safepool.lint.library.LombokAnnotations.on;
import static dev.safepool.lint.library.LombokAnnotations.text;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Modifiers.Annotation;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@code @Builder} on a class or on one of its constructors.
 *
 * @param inputs what the builder collects, in the order in which it hands it to the constructor
 */
record LombokBuilder(TypeDecl product, Annotation request, List<Variable> inputs) {
    private static final Modifiers PUBLIC = Modifiers.of("public");

    /** The builder classes, still empty. A class of the same name that is written gets the members instead. */
    static List<TypeDecl> classes(TypeDecl product) {
        return of(product)
                .map(builder ->
                        List.of(new Synthesizer(product.start).emptyClass(PUBLIC.with("static"), builder.className())))
                .orElse(List.of());
    }

    /** What the type gains as a product, and what as a builder. */
    static List<Method> methods(TypeDecl type) {
        List<Method> methods = new ArrayList<>();
        Synthesizer make = new Synthesizer(type.start);
        of(type).ifPresent(builder -> methods.add(make.factory(
                PUBLIC.with("static"),
                TypeRef.named(builder.className()),
                text(builder.request, "builderMethodName").orElse("builder"),
                List.of(),
                List.of())));
        implementedBy(type).ifPresent(builder -> {
            List<Expr> arguments = new ArrayList<>();
            for (Variable input : builder.inputs) {
                methods.add(
                        make.assigner(PUBLIC, builder.setterName(input), List.of(input), TypeRef.named(type.name())));
                arguments.add(make.select(make.self(), input.name()));
            }
            String name = text(builder.request, "buildMethodName").orElse("build");
            methods.add(make.factory(PUBLIC, TypeRef.named(builder.product.name()), name, List.of(), arguments));
        });
        return methods;
    }

    static @Nullable Variable field(TypeDecl type, String name) {
        for (Variable input : implementedBy(type).map(LombokBuilder::inputs).orElse(List.of())) {
            if (input.name().equals(name)) {
                return new Synthesizer(type.start).variable(Modifiers.of("private"), input.type, name, null);
            }
        }
        return null;
    }

    private static Optional<LombokBuilder> implementedBy(TypeDecl type) {
        return type.parent() instanceof TypeDecl product
                ? of(product).filter(builder -> builder.className().equals(type.name()))
                : Optional.empty();
    }

    private static Optional<LombokBuilder> of(TypeDecl type) {
        Optional<Annotation> onType = on(type, "Builder");
        if (onType.isPresent()) {
            List<Variable> fields =
                    type.kind == TypeDecl.Kind.RECORD ? type.header().fields : LombokConstructors.allFields(type);
            return Optional.of(new LombokBuilder(type, onType.get(), fields));
        } else if (type.unit().count("Builder") == 0) {
            return Optional.empty();
        }
        return type.writtenMethods(Method.CONSTRUCTOR).stream()
                .flatMap(constructor -> on(constructor, "Builder").stream()
                        .map(request -> new LombokBuilder(type, request, constructor.parameters)))
                .findFirst();
    }

    private String className() {
        return text(request, "builderClassName").orElse(product.name() + "Builder");
    }

    private String setterName(Variable input) {
        String property = Optional.ofNullable(input.isField() ? LombokAccessors.property(input) : null)
                .orElse(input.name());
        return text(request, "setterPrefix")
                .map(prefix -> prefix + Character.toUpperCase(property.charAt(0)) + property.substring(1))
                .orElse(property);
    }
}
