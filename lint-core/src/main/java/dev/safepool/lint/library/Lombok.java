package dev.safepool.lint.library;

import static dev.safepool.lint.library.LombokAnnotations.access;
import static dev.safepool.lint.library.LombokAnnotations.has;
import static dev.safepool.lint.library.LombokAnnotations.isSet;
import static dev.safepool.lint.library.LombokAnnotations.means;
import static dev.safepool.lint.library.LombokAnnotations.on;
import static dev.safepool.lint.library.LombokAnnotations.text;

import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Modifiers.Annotation;
import dev.safepool.lint.tree.Processor;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Lombok makes of a class, with its default configuration. */
public final class Lombok implements Processor {
    /** It leaves alone every file that lacks this word. */
    public static final String PACKAGE = "lombok";

    static final String UTILITY_CLASS = "experimental.UtilityClass";

    private record Logger(String annotation, String type, String factory, String method) {}

    private static final List<Logger> LOGGERS = List.of(
            new Logger("extern.slf4j.Slf4j", "org.slf4j.Logger", "org.slf4j.LoggerFactory", "getLogger"),
            new Logger("extern.slf4j.XSlf4j", "org.slf4j.ext.XLogger", "org.slf4j.ext.XLoggerFactory", "getXLogger"),
            new Logger("extern.log4j.Log4j", "org.apache.log4j.Logger", "org.apache.log4j.Logger", "getLogger"),
            new Logger(
                    "extern.log4j.Log4j2",
                    "org.apache.logging.log4j.Logger",
                    "org.apache.logging.log4j.LogManager",
                    "getLogger"),
            new Logger("extern.java.Log", "java.util.logging.Logger", "java.util.logging.Logger", "getLogger"),
            new Logger(
                    "extern.apachecommons.CommonsLog",
                    "org.apache.commons.logging.Log",
                    "org.apache.commons.logging.LogFactory",
                    "getLog"),
            new Logger("extern.jbosslog.JBossLog", "org.jboss.logging.Logger", "org.jboss.logging.Logger", "getLogger"),
            new Logger(
                    "extern.flogger.Flogger",
                    "com.google.common.flogger.FluentLogger",
                    "com.google.common.flogger.FluentLogger",
                    "forEnclosingClass"));

    @Override
    public Modifiers modifiers(Declaration declaration) {
        Modifiers modifiers = declaration.writtenModifiers();
        if (declaration instanceof TypeDecl type) {
            boolean utility = has(type, UTILITY_CLASS);
            boolean closed = utility || (has(type, "Value") && !has(type, "experimental.NonFinal"));
            modifiers = closed ? modifiers.with("final") : modifiers;
            modifiers = utility && type.parent() instanceof TypeDecl ? modifiers.with("static") : modifiers;
        }
        if (!(declaration.parent() instanceof TypeDecl owner)) {
            return declaration instanceof Variable local && means(local.type.name(), "val", local.unit())
                    ? modifiers.with("final")
                    : modifiers;
        } else if (has(owner, UTILITY_CLASS)) {
            boolean staysAsItIs = declaration instanceof Method method && method.isConstructorOrInitializer();
            return staysAsItIs ? modifiers : modifiers.with("static");
        }
        return declaration instanceof Variable field && isProperty(field) ? withDefaults(field, owner) : modifiers;
    }

    private static Modifiers withDefaults(Variable field, TypeDecl owner) {
        Modifiers modifiers = field.writtenModifiers();
        Optional<Annotation> defaults = on(owner, "experimental.FieldDefaults");
        boolean asValue = defaults.isEmpty() && has(owner, "Value");
        if (modifiers.isPackagePrivate() && !has(field, "experimental.PackagePrivate")) {
            Modifiers level = defaults.filter(found -> text(found, "level").isPresent())
                    .flatMap(found -> access(found, "level"))
                    .orElse(asValue ? Modifiers.of("private") : Modifiers.NONE);
            for (String keyword : level.keywords()) {
                modifiers = modifiers.with(keyword);
            }
        }
        boolean makeFinal =
                asValue || defaults.filter(found -> isSet(found, "makeFinal")).isPresent();
        return makeFinal && !has(field, "experimental.NonFinal") ? modifiers.with("final") : modifiers;
    }

    /** Whether the annotations on its class apply to the field. */
    static boolean isProperty(Variable field) {
        return !field.writtenModifiers().isStatic()
                && !field.name().startsWith("$")
                && !has(field.enclosingType(), UTILITY_CLASS);
    }

    static TypeRef typeOf(TypeDecl type) {
        return new TypeRef(
                type.name(),
                type.header().typeParameters.stream()
                        .map(parameter -> TypeRef.named(parameter.name()))
                        .toList());
    }

    @Override
    public boolean infersType(Variable variable) {
        return means(variable.type.name(), "val", variable.unit())
                || variable.type.name().equals("lombok.var");
    }

    @Override
    public Method rewrite(Method method) {
        return LombokLocks.guarded(method);
    }

    @Override
    public List<Method> methods(TypeDecl type) {
        List<Method> methods = new ArrayList<>(LombokAccessors.of(type));
        methods.addAll(LombokConstructors.of(type));
        methods.addAll(LombokBuilder.methods(type));
        return methods;
    }

    @Override
    public @Nullable Variable field(TypeDecl type, String name) {
        for (Logger logger : name.equals("log") ? LOGGERS : List.<Logger>of()) {
            if (has(type, logger.annotation())) {
                Synthesizer make = new Synthesizer(type.start);
                Expr value = make.call(make.name(logger.factory()), logger.method());
                return make.variable(
                        Modifiers.of("private", "static", "final"), TypeRef.named(logger.type()), name, value);
            }
        }
        Variable lock = LombokLocks.field(type, name);
        return lock != null ? lock : LombokBuilder.field(type, name);
    }

    @Override
    public List<TypeDecl> memberTypes(TypeDecl type) {
        return LombokBuilder.classes(type);
    }
}
