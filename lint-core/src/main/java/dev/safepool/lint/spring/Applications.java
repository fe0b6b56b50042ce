package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the Spring applications of a project. */
final class Applications {
    private static final List<String> CONTEXTS = List.of(
            "AnnotationConfigApplicationContext",
            "AnnotationConfigWebApplicationContext",
            "ClassPathXmlApplicationContext",
            "FileSystemXmlApplicationContext",
            "GenericXmlApplicationContext");
    private static final List<String> WEB_STARTS =
            List.of("WebApplicationInitializer", "AbstractAnnotationConfigDispatcherServletInitializer");

    /** The modules that name Spring, in their code or their build file. */
    final List<BuildModule> modules;

    final List<Application> whole = new ArrayList<>();
    private final ConfigFiles files;
    private final Map<Path, BuildModule> byFolder = new HashMap<>();
    private final Map<BuildModule, Application> libraries = new HashMap<>();

    Applications(Project project, List<BuildModule> modules, Annotations annotations, ConfigFiles files) {
        this.modules = modules;
        this.files = files;
        project.files()
                .forEach(file -> byFolder.putIfAbsent(
                        file.source().module().folder(), file.source().module()));
        Map<BuildModule, List<Annotated>> starts = annotations.all(SpringAnnotation.BOOT_APPLICATION).stream()
                .collect(Collectors.groupingBy(
                        start -> start.declaration().unit().source.file().module()));
        Set<BuildModule> plain = Stream.concat(
                        CONTEXTS.stream().map(name -> project.filesWith(Mention.CREATED, name)),
                        WEB_STARTS.stream().map(name -> project.filesWith(Mention.ANY, name)))
                .flatMap(List::stream)
                .map(file -> file.source().module())
                .collect(Collectors.toSet());
        for (BuildModule module : modules) {
            List<Annotated> inModule = starts.getOrDefault(module, List.of());
            inModule.forEach(start -> whole.add(
                    new Application(classPath(module), true, Optional.of(start), foreignPackages(start, inModule))));
            if (inModule.isEmpty() && (plain.contains(module) || hasWebXml(files.in(module)))) {
                whole.add(new Application(classPath(module), true, Optional.empty(), List.of()));
            }
        }
    }

    private static boolean hasWebXml(List<SourceFile> files) {
        return files.stream().anyMatch(file -> file.path().endsWith("WEB-INF/web.xml"));
    }

    /** Each of several applications in one module scans its own package. */
    private static List<String> foreignPackages(Annotated start, List<Annotated> inModule) {
        String own = start.declaration().unit().packageName + ".";
        return inModule.stream()
                .map(other -> other.declaration().unit().packageName + ".")
                .filter(other -> !other.startsWith(own) && !own.startsWith(other))
                .toList();
    }

    private List<BuildModule> classPath(BuildModule module) {
        Stream<BuildModule> others =
                module.runsWith().stream().map(folder -> byFolder.computeIfAbsent(folder, files::moduleIn));
        return Stream.concat(Stream.of(module), others).toList();
    }

    /** The whole applications that include the code, or else its module as a library. */
    List<Application> around(Node code) {
        List<Application> found =
                whole.stream().filter(application -> application.includes(code)).toList();
        return !found.isEmpty()
                ? found
                : List.of(libraries.computeIfAbsent(
                        code.unit().source.file().module(),
                        module -> new Application(classPath(module), false, Optional.empty(), List.of())));
    }
}
