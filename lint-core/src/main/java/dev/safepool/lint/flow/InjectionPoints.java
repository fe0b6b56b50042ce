package dev.safepool.lint.flow;

import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a container injects the executors that the project's bean methods make: by qualifier, by type, and then by name. */
public final class InjectionPoints {
    private final Values values;
    private final Resolver resolver;
    private final Roles roles;
    private final Memo<String, List<Declaration>> byType;
    private @Nullable List<Type> executorTypes;

    InjectionPoints(Values values) {
        this.values = values;
        this.resolver = values.resolver;
        this.roles = resolver.roles();
        this.byType = resolver.memos().add();
    }

    /** The fields and parameters that get the method's result. Empty unless it makes an executor for a container. */
    public List<Variable> of(Method bean) {
        return !roles.isAnnotated(bean, AnnotationRole.BEAN)
                ? List.of()
                : among(executorTypesOf(bean))
                        .filter(point -> beansFor(point).contains(bean))
                        .toList();
    }

    /** All the fields and parameters that get an executor from a container, wherever that is made. */
    public List<Variable> all() {
        return among(executorTypes()).toList();
    }

    private Stream<Variable> among(List<Type> types) {
        return types.stream()
                .flatMap(type -> declaredAs(type).stream())
                .filter(Variable.class::isInstance)
                .map(Variable.class::cast)
                .filter(this::isInjected);
    }

    /** Whether a container gives the field or parameter its value. */
    private boolean isInjected(Variable variable) {
        if (roles.isAnnotated(variable, AnnotationRole.INJECTS)) {
            return true;
        } else if (variable.parent() instanceof Method method) {
            return roles.isAnnotated(method, AnnotationRole.INJECTS)
                    || roles.isAnnotated(method, AnnotationRole.BEAN)
                    || (method.isConstructor() && roles.isAnnotated(method.enclosingType(), LifecycleRole.COMPONENT));
        }
        // Lombok's constructor takes the qualifier from the field.
        return variable.isField()
                && variable.isFinal()
                && variable.initializer == null
                && roles.isAnnotated(variable.enclosingType(), LifecycleRole.COMPONENT)
                && variable.enclosingType().writtenMethods(Method.CONSTRUCTOR).isEmpty();
    }

    /** The bean methods among which a container chooses. There are several where conditions decide. */
    public List<Method> beansFor(Variable point) {
        Type wanted = resolver.typeOf(point);
        List<Method> fitting = executorTypes().stream()
                .filter(type -> resolver.types().isA(type, wanted.name()))
                .flatMap(type -> declaredAs(type).stream())
                .filter(Method.class::isInstance)
                .map(Method.class::cast)
                .filter(bean -> roles.isAnnotated(bean, AnnotationRole.BEAN) && mayMeet(bean, point))
                .toList();
        List<String> asked = new ArrayList<>(qualifiers(point));
        if (asked.isEmpty()
                && point.parent() instanceof Method setter
                && !roles.isAnnotated(setter, AnnotationRole.BEAN)) {
            asked.addAll(qualifiers(setter));
        }
        if (!asked.isEmpty()) {
            return keep(fitting, bean -> names(bean).containsAll(asked));
        }
        List<Method> open =
                keep(fitting, bean -> qualifiers(bean).isEmpty() || !roles.isAnnotated(bean, LifecycleRole.UNSCOPED));
        List<Method> primary = keep(open, bean -> roles.isAnnotated(bean, AnnotationRole.PRIMARY));
        List<Method> named = keep(open, bean -> names(bean).contains(point.name()));
        boolean goesByName = roles.isAnnotated(point, AnnotationRole.QUALIFIES) && !named.isEmpty();
        return open.size() == 1 ? open : primary.isEmpty() || goesByName ? named : primary;
    }

    private static List<Method> keep(List<Method> beans, Predicate<Method> test) {
        return beans.stream().filter(test).toList();
    }

    /** One application has both if either module is built on the other. */
    private static boolean mayMeet(Node bean, Node point) {
        BuildModule one = bean.unit().source.file().module();
        BuildModule other = point.unit().source.file().module();
        return one.equals(other)
                || one.runsWith().contains(other.folder())
                || other.runsWith().contains(one.folder());
    }

    private List<String> names(Method bean) {
        List<String> names = new ArrayList<>(texts(bean, AnnotationRole.BEAN));
        if (names.isEmpty()) {
            names.add(bean.name());
        }
        names.addAll(qualifiers(bean));
        return names;
    }

    /** What it is named, and the project's own annotations on it that are qualifiers themselves. */
    private List<String> qualifiers(Declaration declaration) {
        List<String> found = new ArrayList<>(texts(declaration, AnnotationRole.QUALIFIES));
        for (Modifiers.Annotation annotation : declaration.modifiers().annotations()) {
            TypeDecl own = resolver.typeOf(annotation, declaration).declaration();
            if (own != null && roles.isAnnotated(own, AnnotationRole.QUALIFIES)) {
                found.add("@" + own.qualifiedName());
            }
        }
        return found;
    }

    private List<String> texts(Declaration declaration, Role role) {
        return roles.annotations(declaration, role).stream()
                .flatMap(
                        annotation -> new AnnotationTexts(values, declaration, annotation).of("value", "name").stream())
                .toList();
    }

    private List<Type> executorTypesOf(Method bean) {
        return resolver.types().ancestors(resolver.types().resolve(bean.signature.result(), bean)).stream()
                .filter(this::isExecutor)
                .toList();
    }

    private List<Type> executorTypes() {
        if (executorTypes == null) {
            List<Type> types = Stream.concat(
                            Types.POOLS.stream(),
                            resolver.libraries().outlinedTypes().stream().sorted())
                    .map(Type::named)
                    .filter(this::isExecutor)
                    .toList();
            executorTypes = Stream.concat(
                            types.stream(),
                            types.stream()
                                    .flatMap(type -> resolver.subtypes().of(type).stream())
                                    .map(Type::of))
                    .distinct()
                    .toList();
        }
        return executorTypes;
    }

    private boolean isExecutor(Type type) {
        return resolver.types().isA(type, Types.EXECUTOR) || resolver.types().isA(type, SpringTypes.TASK_SCHEDULER);
    }

    /** The methods, fields and parameters of exactly this type, in the files that a container has to do with. */
    private List<Declaration> declaredAs(Type type) {
        return byType.answer(
                type.name(),
                key -> resolver
                        .references()
                        .declarationsNaming(type, AnnotationRole.BEAN, AnnotationRole.INJECTS, LifecycleRole.COMPONENT)
                        .stream()
                        .filter(found -> type.isSameClass(
                                found instanceof Method method
                                        ? resolver.types().resolve(method.signature.result(), method)
                                        : resolver.typeOf(found)))
                        .toList());
    }
}
