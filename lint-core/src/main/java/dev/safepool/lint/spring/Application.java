package dev.safepool.lint.spring;

import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.Coordinates;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The code and the files that make up one Spring context: a module, and those that it depends on. */
final class Application {
    /** The artifacts that fetch configuration from a server. */
    private static final Pattern SERVER_CLIENT = Pattern.compile(
            ".*(alibaba-nacos-config|nacos-config-spring|nacos-spring-context|apollo-client|starter-config|config-client|(consul|zookeeper|vault|polaris)-config).*");

    static final Pattern MODULITH_EVENTS =
            Pattern.compile("spring-modulith-(events-(?!api).*|starter-(jdbc|jpa|mongodb|neo4j))");
    static final Pattern MODULITH_MOMENTS =
            Pattern.compile("spring-modulith-(moments|starter-(core|jdbc|jpa|mongodb|neo4j))");
    static final Pattern INTEGRATION = Pattern.compile("spring-boot-starter-integration|spring-integration-(?!bom).*");

    private static final int FIRST_JAVA_WITH_VIRTUAL_THREADS = 21;

    /** Its own first. */
    final List<BuildModule> modules;

    /** False for a library, of which only the application that uses it knows the beans and the settings. */
    final boolean isWhole;

    /** The annotation that makes it a Boot application. */
    final Optional<Annotated> start;

    final Optional<Boot> boot;
    private final List<Coordinates> libraries;

    /** Those of the other applications in its module, with a dot at their end. */
    private final List<String> foreignPackages;

    Application(List<BuildModule> modules, boolean isWhole, Optional<Annotated> start, List<String> foreignPackages) {
        this.modules = modules;
        this.isWhole = isWhole;
        this.start = start;
        this.foreignPackages = foreignPackages;
        this.libraries =
                modules.stream().flatMap(module -> module.libraries().stream()).toList();
        this.boot = start.isPresent() || (!isWhole && Boot.isAmong(libraries))
                ? Optional.of(Boot.of(libraries))
                : Optional.empty();
    }

    boolean includes(Node code) {
        Unit unit = code.unit();
        return modules.contains(unit.source.file().module())
                && foreignPackages.stream().noneMatch((unit.packageName + ".")::startsWith);
    }

    /** Those that it includes, the ones in its own module first. */
    List<Annotated> own(List<Annotated> all) {
        return all.stream()
                .filter(each -> includes(each.declaration()))
                .sorted(Comparator.comparing(each ->
                        modules.indexOf(each.declaration().unit().source.file().module())))
                .toList();
    }

    boolean hasStarter() {
        return boot.isPresent()
                && start.filter(main -> main.mentions("SafePoolAutoConfiguration", "exclude", "excludeName"))
                        .isEmpty()
                && libraries.stream()
                        .anyMatch(library -> (library.group() + ":" + library.artifact()).equals(SpringTypes.STARTER));
    }

    boolean hasConfigurationClient() {
        return has(SERVER_CLIENT);
    }

    boolean has(Pattern artifact) {
        return libraries.stream()
                .anyMatch(library -> artifact.matcher(library.artifact()).matches());
    }

    /** Only Spring Cloud reads them, and a starter or parent that is not Boot's may bring that in. */
    boolean mayReadBootstrapFiles() {
        return libraries.isEmpty()
                || !isWhole
                || libraries.stream()
                        .anyMatch(library -> library.group().contains("cloud")
                                || (!Boot.isAmong(List.of(library))
                                        && !library.group().equals("dev.safepool")
                                        && library.artifact().matches(".*(starter|parent).*")));
    }

    /** Whoever asks for virtual threads and states no release means a JDK that has them. */
    boolean mayUseVirtualThreads() {
        return boot.filter(Boot::knowsVirtualThreads).isPresent()
                && modules.get(0).release().orElse(FIRST_JAVA_WITH_VIRTUAL_THREADS) >= FIRST_JAVA_WITH_VIRTUAL_THREADS;
    }
}
