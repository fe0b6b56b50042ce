package dev.safepool.lint.fix;

import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.syntax.Tokens;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The one class of a source root that names threads, for a run in which several of its classes need that. */
final class SharedNames {
    static final String METHOD = "numbered";

    private static final String CLASS = "ThreadNames";
    private static final String TEXT = """
            import java.util.concurrent.Executors;
            import java.util.concurrent.ThreadFactory;
            import java.util.concurrent.atomic.AtomicLong;

            /** Gives the threads of a pool a name and a number, and changes nothing else about them. */
            public final class ThreadNames {
            \tprivate ThreadNames() {
            \t}

            \tpublic static ThreadFactory numbered(String name) {
            \t\treturn numbered(name, Executors.defaultThreadFactory());
            \t}

            \tpublic static ThreadFactory numbered(String name, ThreadFactory factory) {
            \t\tAtomicLong count = new AtomicLong();
            \t\treturn task -> {
            \t\t\tThread thread = factory.newThread(task);
            \t\t\tif (thread != null) {
            \t\t\t\tthread.setName(name + "-" + count.incrementAndGet());
            \t\t\t}
            \t\t\treturn thread;
            \t\t};
            \t}
            }
            """;

    /** @param text empty if the project has the file already */
    record Home(String type, Path file, String text) {}

    private final Resolver resolver;
    private final Map<Path, Optional<String>> packages = new HashMap<>();

    SharedNames(Resolver resolver) {
        this.resolver = resolver;
    }

    /** Empty outside a build, where files may belong to different programs, and where the class's name is taken. */
    Optional<Home> homeFor(Node user) {
        Unit unit = user.unit();
        Path root = NeighbourLogger.sourceRoot(unit);
        if (unit.source.file().module().equals(BuildModule.NONE) || unit.packageName.isEmpty()) {
            return Optional.empty();
        }
        return packages.computeIfAbsent(root, this::topPackage).flatMap(name -> {
            String type = name + "." + CLASS;
            Path file = root.resolve(type.replace('.', '/') + ".java");
            TypeDecl existing = resolver.types().resolve(type, user).declaration();
            if (existing != null) {
                return Optional.of(new Home(type, file, ""))
                        .filter(any -> existing.methods(METHOD).size() == 2);
            }
            // A licence check may insist on the comment above the package.
            String notice = unit.source
                    .text()
                    .substring(0, unit.code.writtenOffset(new Tokens(unit.code.chars(), 0, unit.end).firstToken()));
            return Optional.of(new Home(
                            type, file, notice + CodeStyle.at(user).render("package " + name + ";\n\n" + TEXT, "")))
                    .filter(any -> !Files.exists(file));
        });
    }

    /** One that has classes already, so that no package comes to be split between modules. */
    private Optional<String> topPackage(Path root) {
        return resolver.references()
                .packagesBelow(root)
                .filter(name -> !name.isEmpty() && Files.isDirectory(root.resolve(name.replace('.', '/'))))
                .min(Comparator.comparingInt((String name) -> name.split("\\.", -1).length)
                        .thenComparing(Comparator.naturalOrder()));
    }
}
