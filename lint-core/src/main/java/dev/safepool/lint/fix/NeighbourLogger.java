package dev.safepool.lint.fix;

import dev.safepool.lint.library.LoggerApi;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.tree.Import;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Gets a logger in place, for a class that has none, from the library that the code around it can use. */
final class NeighbourLogger {
    private NeighbourLogger() {}

    /** As {@link FailureLog#statement}. */
    static String statement(Resolver resolver, Node place, TypeSpeller types, String message, String failure) {
        Unit unit = place.unit();
        TypeDecl host = HelperMethod.staticHost(place);
        String owner = host.isImplicit() ? Literals.of(host.name()) : host.name() + ".class";
        Optional<String> factory = slf4jFactory(resolver, unit);
        if (factory.isPresent()) {
            return LoggerApi.ERROR.statement(getter(types, factory.get(), owner), message, failure, types::qualifier);
        }
        // A named module can use only what it requires.
        return Files.exists(sourceRoot(unit).resolve("module-info.java")) && !unit.importsFrom("java.util.logging.")
                ? failure + ".printStackTrace();"
                : LoggerApi.JDK.statement(
                        getter(types, LoggerApi.JDK_LOGGER, host.isImplicit() ? owner : owner + ".getName()"),
                        message,
                        failure,
                        types::qualifier);
    }

    private static String getter(TypeSpeller types, String factory, String argument) {
        return types.qualifier(factory) + "." + LoggerApi.GET_LOGGER + "(" + argument + ")\n\t\t";
    }

    /** In a Maven or Gradle module, one source root has one class path. Some projects shade SLF4J into a package of their own. */
    private static Optional<String> slf4jFactory(Resolver resolver, Unit unit) {
        if (unit.source.file().module().equals(BuildModule.NONE)) {
            return Optional.empty();
        }
        Path root = sourceRoot(unit);
        return resolver.references()
                .unitsCalling(
                        LoggerApi.GET_LOGGER, Types.simpleName(LoggerApi.SLF4J_FACTORY), file -> file.startsWith(root))
                .filter(other -> sourceRoot(other).equals(root))
                .flatMap(other -> other.imports.stream().map(Import::name))
                .filter(imported -> imported.endsWith(LoggerApi.SLF4J_FACTORY))
                .findFirst();
    }

    static Path sourceRoot(Unit unit) {
        int depth = unit.packageName.isEmpty() ? 0 : unit.packageName.split("\\.", -1).length;
        return unit.source
                .file()
                .path()
                .resolveSibling("./" + "../".repeat(depth))
                .normalize();
    }
}
