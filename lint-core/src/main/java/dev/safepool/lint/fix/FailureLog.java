package dev.safepool.lint.fix;

import dev.safepool.lint.library.LoggerApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Logs a failure as the code around a place does: through its class's own logger, if it has one. */
final class FailureLog {
    /** @param owner the class around the place that has or inherits the field */
    private record Found(Variable field, LoggerApi api, TypeDecl owner) {}

    private final Resolver resolver;
    private final Node place;
    private final @Nullable Found logger;

    FailureLog(Resolver resolver, Node place) {
        this.resolver = resolver;
        this.place = place;
        this.logger = Stream.iterate(place.enclosingType(), Objects::nonNull, type -> type.enclosing(TypeDecl.class))
                .flatMap(this::loggersOf)
                .findFirst()
                .orElse(null);
    }

    private Stream<Found> loggersOf(TypeDecl owner) {
        return resolver.types().ancestors(Type.of(owner)).stream()
                .flatMap(type -> Stream.ofNullable(type.declaration()))
                .flatMap(FailureLog::fieldsNamedLikeLoggers)
                .filter(field -> isUsable(field, owner))
                .flatMap(field -> apiOf(field).map(api -> new Found(field, api, owner)).stream());
    }

    /** Plain names come first, since a class's other loggers are for audits, metrics and the like. */
    private static Stream<Variable> fieldsNamedLikeLoggers(TypeDecl type) {
        return Stream.concat(
                Stream.of("log", "LOG", "logger", "LOGGER").flatMap(name -> Stream.ofNullable(type.field(name))),
                Stream.of(type)
                        .flatMap(same -> same.writtenFields().stream())
                        .filter(field ->
                                field.isFinal() && field.type.simpleName().matches("\\w*Log(ger)?")));
    }

    private boolean isUsable(Variable field, TypeDecl owner) {
        Method method = place.enclosing(Method.class);
        // An initializer or a constructor may come before the field is set, and the compiler refuses that.
        boolean isSet = (method != null && !method.isConstructorOrInitializer())
                || field.enclosingType() != owner
                || (field.initializer != null && field.start < place.start);
        // Nor may the code that makes an enum's constants read its static fields.
        boolean isTooEarly = field.isStatic()
                && field.enclosingType().kind == TypeDecl.Kind.ENUM
                && makesConstants(field.enclosingType());
        return isSet
                && !isTooEarly
                && resolver.variable(field.name(), place) == field
                && (field.isStatic() || !Statements.isStaticIn(owner, place))
                && (!field.isLimitedToPackage() || field.unit().packageName.equals(place.unit().packageName));
    }

    private boolean makesConstants(TypeDecl enumeration) {
        Node member = place;
        while (enumeration.contains(member.parent()) && member.parent() != enumeration) {
            member = member.parent();
        }
        return member instanceof Method method
                ? method.isConstructorOrInitializer() && !method.modifiers().isStatic()
                : member instanceof Variable field ? !field.isStatic() : member instanceof TypeDecl.Header;
    }

    private Optional<LoggerApi> apiOf(Variable field) {
        Type type = resolver.typeOf(field);
        return resolver.types().ancestors(type).stream()
                .flatMap(ancestor -> LoggerApi.of(ancestor.name()).stream())
                .findFirst()
                .or(() -> Optional.of(LoggerApi.ERROR).filter(api -> takesFailure(field, type)));
    }

    /** A facade of the project's shows it in its declaration, and an unseen one in how the file calls it. */
    private boolean takesFailure(Variable field, Type type) {
        return resolver.methods(type, LoggerApi.ERROR_METHOD).stream()
                        .anyMatch(method -> method.parameters.size() == 2
                                && resolver.isA(method.parameters.get(0), Types.STRING)
                                && resolver.typeOf(method.parameters.get(1))
                                        .name()
                                        .equals(Types.THROWABLE))
                || (type.declaration() == null
                        && place.unit().named(LoggerApi.ERROR_METHOD, place.unit()).stream()
                                .anyMatch(node -> node instanceof Expr.Call call
                                        && resolver.variable(call.target()) == field
                                        && call.arguments.size() == 2
                                        && resolver.isA(call.arguments.get(0), Types.STRING)
                                        && resolver.isA(call.arguments.get(1), Types.THROWABLE)));
    }

    /** For advice. */
    String name() {
        return logger == null ? "a logger" : Expressions.quote(logger.field);
    }

    String statement(TypeSpeller types, String message, String failure) {
        return logger == null
                ? NeighbourLogger.statement(resolver, place, types, Literals.of(message), failure)
                : logger.api.statement(logger.field.name(), Literals.of(message), failure, types::qualifier);
    }
}
