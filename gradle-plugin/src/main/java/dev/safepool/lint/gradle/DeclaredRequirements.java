package dev.safepool.lint.gradle;

import dev.safepool.lint.launch.Requirement;
import dev.safepool.lint.launch.Requirement.Use;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.ModuleDependency;
import org.gradle.api.artifacts.ProjectDependency;
import org.gradle.api.attributes.Category;
import org.gradle.api.initialization.dsl.ScriptHandler;
import org.gradle.api.tasks.SourceSet;
import org.gradle.util.GradleVersion;

/** Gathers what one project declares, through scripts, catalogs or convention plugins. It resolves nothing. */
final class DeclaredRequirements {
    private static final String BOOT = "org.springframework.boot";

    private final Project project;
    private final Map<String, Requirement> byCoordinates = new LinkedHashMap<>();

    DeclaredRequirements(Project project) {
        this.project = project;
    }

    List<Requirement> of(List<SourceSet> sourceSets) {
        for (SourceSet set : sourceSets) {
            if (LoadedProject.isTest(set)) {
                add(set.getCompileClasspathConfigurationName(), Use.TEST);
            } else {
                add(set.getCompileClasspathConfigurationName(), Use.COMPILE);
                add(set.getRuntimeClasspathConfigurationName(), Use.RUN);
            }
        }
        add("apiElements", Use.USERS_COMPILE);
        add("runtimeElements", Use.USERS_RUN);
        for (Project each = project; each != null; each = each.getParent()) {
            Configuration plugins =
                    each.getBuildscript().getConfigurations().getByName(ScriptHandler.CLASSPATH_CONFIGURATION);
            plugins.getAllDependencies().stream()
                    .filter(this::givesVersions)
                    .forEach(plugin -> add(plugin, Use.VERSIONS));
        }
        addBootsVersion();
        return new ArrayList<>(byCoordinates.values());
    }

    /** Under a convention plugin, only its jar tells which version of Boot's plugin is applied. */
    private void addBootsVersion() {
        Plugin<?> boot = project.getPlugins().findPlugin(BOOT);
        String version = boot == null ? null : boot.getClass().getPackage().getImplementationVersion();
        if (version != null) {
            byCoordinates.put(BOOT, Requirement.of(BOOT, BOOT + ".gradle.plugin", version, EnumSet.of(Use.VERSIONS)));
        }
    }

    /** A plugin such as Spring Boot's settles the versions of its own group's libraries. */
    private boolean givesVersions(Dependency plugin) {
        return byCoordinates.values().stream()
                .anyMatch(library -> library.group.equals(plugin.getGroup()) && library.uses.contains(Use.COMPILE));
    }

    private void add(String configurationName, Use use) {
        Configuration configuration = project.getConfigurations().findByName(configurationName);
        if (configuration != null) {
            for (ModuleDependency dependency :
                    configuration.getAllDependencies().withType(ModuleDependency.class)) {
                if (!isPlatform(dependency)) {
                    add(dependency, use);
                } else if (use != Use.TEST) {
                    add(dependency, Use.VERSIONS);
                }
            }
        }
    }

    private void add(Dependency dependency, Use use) {
        Requirement declared = dependency instanceof ProjectDependency
                ? Requirement.of("", pathOf((ProjectDependency) dependency), "", EnumSet.of(use))
                : Requirement.of(
                        Objects.toString(dependency.getGroup(), ""),
                        dependency.getName(),
                        Objects.toString(dependency.getVersion(), ""),
                        EnumSet.of(use));
        if (dependency instanceof ModuleDependency && !((ModuleDependency) dependency).isTransitive()) {
            declared.exclusions.add("*:*");
        }
        byCoordinates
                .computeIfAbsent(String.join(":", declared.group, declared.artifact, declared.version), key -> declared)
                .uses
                .add(use);
    }

    private static boolean isPlatform(ModuleDependency dependency) {
        Category category = dependency.getAttributes().getAttribute(Category.CATEGORY_ATTRIBUTE);
        return category != null && category.getName().endsWith(Category.REGULAR_PLATFORM);
    }

    @SuppressWarnings("deprecation") // Gradle 9 has only the first way, and those before 8.11 only the second.
    private static String pathOf(ProjectDependency dependency) {
        return GradleVersion.current().compareTo(GradleVersion.version("8.11")) >= 0
                ? dependency.getPath()
                : dependency.getDependencyProject().getPath();
    }
}
