package dev.safepool.lint.spring;

import dev.safepool.lint.flow.AnnotationTexts;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Injection;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what {@code @Value} and {@code @ConfigurationProperties} put into variables. */
final class Injections {
    private final Model model;
    private final Resolver resolver;
    private final Annotations annotations;
    private final Map<List<Object>, Expr> defaults = new HashMap<>();

    Injections(Model model, Annotations annotations) {
        this.model = model;
        this.resolver = model.resolver();
        this.annotations = annotations;
    }

    /** Whether configuration may decide about the variable. It reads no file. */
    boolean isInjected(Variable variable, @Nullable Value object) {
        return isScalar(variable)
                && (valueAnnotation(variable).isPresent()
                        || keyOf(variable, object).isPresent());
    }

    /** @param heard is told of each value that configuration, or the lack of it, decides */
    Injection in(Profile profile, Consumer<Node> heard) {
        return (variable, object) -> {
            Optional<Node> given = !isScalar(variable) || profile.isBroken
                    ? Optional.empty()
                    : valueAnnotation(variable)
                            .map(annotation -> placeholder(annotation, profile))
                            .or(() -> keyOf(variable, object).flatMap(key -> property(variable, key, profile)));
            given.ifPresent(heard);
            return given.map(node -> Value.of(node));
        };
    }

    private boolean isScalar(Variable variable) {
        Type type = resolver.typeOf(variable).unboxed();
        return type.isNumber() || type.name().equals("boolean");
    }

    /** Its own, or that of the setter through which it gets its value. */
    private Optional<Annotated> valueAnnotation(Variable variable) {
        if (!variable.isField()) {
            return annotations
                    .on(variable, SpringAnnotation.VALUE)
                    .or(() -> variable.parent() instanceof Method setter && setter.parameters.size() == 1
                            ? annotations.on(setter, SpringAnnotation.VALUE)
                            : Optional.empty());
        }
        Optional<Annotated> own = annotations.on(variable, SpringAnnotation.VALUE);
        if (own.isPresent()) {
            return own.filter(any -> !variable.isStatic() && !isSetByCode(variable));
        }
        List<Expr> writes = variable.unit().count("Value") == 0
                ? List.of()
                : resolver.references().writes(variable);
        return writes.size() == 1 ? parameterStoredBy(writes.get(0)).flatMap(this::valueAnnotation) : Optional.empty();
    }

    private Optional<Variable> parameterStoredBy(Expr write) {
        return Optional.ofNullable(write instanceof Expr.Assign assign ? resolver.variable(assign.value) : null)
                .filter(variable -> variable.parent() instanceof Method);
    }

    /** Setters and constructors that only Spring calls do not count. */
    private boolean isSetByCode(Variable field) {
        return resolver.references().writes(field).stream()
                .anyMatch(write -> parameterStoredBy(write)
                        .filter(parameter -> model.calls()
                                .callers((Method) parameter.parent())
                                .isEmpty())
                        .isEmpty());
    }

    private Node placeholder(Annotated annotation, Profile profile) {
        String text = annotations.string(annotation, "value");
        return profile.behind(text).map(profile::literal).orElseGet(() -> literal(annotation, profile.fill(text)));
    }

    private Expr literal(Annotated at, String text) {
        Object value = Profile.typed(text);
        Synthesizer make = new Synthesizer(at.annotation().extent());
        return defaults.computeIfAbsent(
                List.of(at, value), key -> Synthesizer.within(at.declaration(), make.literal(value)));
    }

    /** A default in the code is evidence only where the files that could replace it are in sight. */
    private Optional<Node> property(Variable field, String key, Profile profile) {
        if (isSetByCode(field)) {
            return Optional.empty();
        }
        Stream<Variable> parameters =
                resolver.references().writes(field).stream().flatMap(write -> parameterStoredBy(write).stream());
        return profile.entry(key)
                .<Node>map(profile::literal)
                .or(() -> Stream.concat(Stream.of(field), parameters)
                        .flatMap(variable -> annotations.allOn(variable, SpringAnnotation.DEFAULT_VALUE))
                        .findFirst()
                        .<Node>map(annotation -> literal(annotation, annotations.string(annotation, "value")))
                        .or(() -> Optional.ofNullable(field.initializer))
                        .filter(any -> profile.application.isWhole));
    }

    /** The key that {@code @ConfigurationProperties} binds to the field. */
    private Optional<String> keyOf(Variable field, @Nullable Value object) {
        return keyOf(field, object, new HashSet<>());
    }

    private Optional<String> keyOf(Variable field, @Nullable Value object, Set<Variable> seen) {
        if (!field.isField() || field.isStatic() || !seen.add(field)) {
            return Optional.empty();
        }
        TypeDecl declaring = field.enclosingType();
        TypeDecl actual = object == null ? null : resolver.typeOf(object.node()).declaration();
        return Optional.ofNullable(actual)
                .flatMap(this::prefixOf)
                .or(() -> prefixOf(declaring))
                .or(() -> holderOf(declaring, object).flatMap(holder -> keyOf(holder.field, holder.object, seen)))
                .map(prefix -> prefix.isEmpty() ? field.name() : prefix + "." + field.name());
    }

    /** The prefix that the class, or the only bean of it, is bound to. */
    private Optional<String> prefixOf(TypeDecl type) {
        return annotations
                .on(type, SpringAnnotation.PROPERTIES)
                .or(() -> only(annotations.inFilesWith(SpringAnnotation.PROPERTIES, List.of(type.name())).stream()
                        .filter(bean -> bean.declaration() instanceof Method method
                                && resolver.types()
                                                .resolve(method.signature.result(), method)
                                                .declaration()
                                        == type)))
                .flatMap(this::prefixOf);
    }

    Optional<String> prefixOf(Annotated properties) {
        return Optional.of(annotations.string(properties, "value", "prefix"))
                .filter(prefix -> !prefix.contains(AnnotationTexts.UNKNOWN));
    }

    private record Holder(Variable field, @Nullable Value object) {}

    /** The field that a nested object of properties is read from, or else the only one that could hold it. */
    private Optional<Holder> holderOf(TypeDecl type, @Nullable Value object) {
        TypeDecl outer = type.enclosing(TypeDecl.class);
        return Optional.ofNullable(object)
                .flatMap(read -> fieldBehind(read, new HashSet<>()))
                .filter(holder -> holder.field.enclosingType() != type)
                .or(() -> only(Stream.ofNullable(outer)
                        .flatMap(around -> around.writtenFields().stream())
                        .filter(field -> resolver.typeOf(field).declaration() == type)
                        .map(field -> new Holder(field, null))));
    }

    private Optional<Holder> fieldBehind(Value read, Set<Node> seen) {
        Node node = read.node();
        Variable variable = resolver.variable(node);
        if (node instanceof Expr.Call call) {
            Method getter = resolver.callee(call).method();
            Expr target = call.target();
            return only(getter == null ? Stream.<Expr>empty() : Functions.results(getter).stream())
                    .map(resolver::variable)
                    .map(field -> new Holder(field, target == null ? null : new Value(target, read.frame())));
        } else if (variable == null || !seen.add(node)) {
            return Optional.empty();
        } else if (variable.isField()) {
            return Optional.of(new Holder(
                    variable, node instanceof Expr.Select select ? new Value(select.target, read.frame()) : null));
        }
        return Optional.ofNullable(read.frame().argument(variable))
                .or(() -> Optional.ofNullable(variable.initializer).map(first -> new Value(first, read.frame())))
                .flatMap(earlier -> fieldBehind(earlier, seen));
    }

    private static <T> Optional<T> only(Stream<T> candidates) {
        List<T> found = candidates.limit(2).toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }
}
