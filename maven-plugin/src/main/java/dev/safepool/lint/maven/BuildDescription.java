package dev.safepool.lint.maven;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;

/** Writes down what Maven knows of the build, in the shape of the linter's {@code GoalRequest}. */
final class BuildDescription {
    static final String PREFIX = "threadpool-lint.";

    private final MavenSession session;
    private final MojoExecution execution;
    private final MavenProject root;
    private final MavenProject lead;

    BuildDescription(MavenSession session, MojoExecution execution) {
        this.session = session;
        this.execution = execution;
        this.root = session.getAllProjects().stream()
                .filter(MavenProject::isExecutionRoot)
                .findFirst()
                .orElse(session.getTopLevelProject());
        this.lead = lead(session, execution, root);
    }

    /** The properties that are meant for this plugin. */
    static JsonObject ours(Properties properties) {
        JsonObject json = new JsonObject();
        properties.stringPropertyNames().stream()
                .filter(name -> name.startsWith(PREFIX))
                .forEach(name -> json.addProperty(name, properties.getProperty(name)));
        return json;
    }

    /** The model knows the user's own file, even after a plugin has swapped in a flattened one. */
    static String pomOf(MavenProject module) {
        return absolute(module.getModel().getPomFile()).toString();
    }

    /** Decided here, since a build that skips the check needs no JDK for it. */
    boolean isSkipped() throws MojoFailureException {
        for (MavenProject module : session.getProjects()) {
            if (!Boolean.parseBoolean(configurationOf(module).value("skip"))) {
                return false;
            }
        }
        return true;
    }

    Optional<File> javaHome() throws MojoFailureException {
        String home = configurationOf(lead).value("javaHome");
        return home.isEmpty()
                ? Optional.empty()
                : Optional.of(folderOf(lead).resolve(home).toFile());
    }

    /** In the root's output, unless {@code clean} has yet to come to it. */
    Path reportFolder() {
        List<MavenProject> order = session.getProjects();
        MavenProject current = session.getCurrentProject();
        boolean cleanedLater =
                session.getGoals().stream().anyMatch(goal -> goal.equals("clean") || goal.endsWith(":clean"))
                        && order.indexOf(root) > order.indexOf(current);
        return Paths.get((cleanedLater ? current : root).getBuild().getDirectory(), "threadpool-lint");
    }

    JsonObject toRequest() throws MojoFailureException {
        boolean prefixResolves = ModuleConfiguration.declaration(session.getTopLevelProject(), execution)
                .isPresent();
        JsonObject build = new JsonObject();
        build.addProperty(
                "plugin",
                prefixResolves
                        ? "threadpool-lint"
                        : String.join(":", execution.getGroupId(), execution.getArtifactId(), execution.getVersion()));
        build.add("goals", toJson(session.getGoals()));
        build.addProperty("recursive", session.getRequest().isRecursive());
        build.addProperty("root", folderOf(root).toString());
        build.addProperty("top", outermostFolder(root).toString());
        build.addProperty("reportFolder", reportFolder().toString());
        build.addProperty("lead", session.getAllProjects().indexOf(lead));
        JsonArray modules = new JsonArray();
        JsonObject written = new JsonObject();
        for (MavenProject module : session.getAllProjects()) {
            modules.add(describe(module, written));
        }
        build.add("modules", modules);
        build.add("writtenPoms", written);
        JsonObject request = new JsonObject();
        request.add("build", build);
        return request;
    }

    private JsonObject describe(MavenProject module, JsonObject written) throws MojoFailureException {
        ModuleConfiguration configuration = configurationOf(module);
        JsonArray lineage = new JsonArray();
        for (MavenProject each = module; each != null; each = each.getParent()) {
            if (each.getOriginalModel() != null) {
                lineage.add(each.getId());
                if (!written.has(each.getId())) {
                    written.addProperty(each.getId(), toXml(each.getOriginalModel()));
                }
            }
        }
        // The compiler's parameter has the first as its property, and the second as its default.
        String encoding = configuration.evaluate("${encoding}");
        JsonObject json = new JsonObject();
        json.addProperty("folder", folderOf(module).toString());
        json.addProperty("pom", pomOf(module));
        json.addProperty("effectivePom", toXml(withoutUnusedManagement(module.getModel())));
        json.add("lineage", lineage);
        json.add("mainRoots", toJson(module.getCompileSourceRoots()));
        json.add("testRoots", toJson(module.getTestCompileSourceRoots()));
        json.addProperty(
                "encoding", encoding.isEmpty() ? configuration.evaluate("${project.build.sourceEncoding}") : encoding);
        json.addProperty("selected", session.getProjects().contains(module));
        json.addProperty("skip", configuration.value("skip"));
        json.add("parameters", configuration.parameters());
        json.add("parameterNames", configuration.parameterNames());
        return json;
    }

    private ModuleConfiguration configurationOf(MavenProject module) {
        return new ModuleConfiguration(session, execution, module, lead);
    }

    /** BOMs give each module thousands of entries, which Maven has already applied to its dependencies. */
    private static Model withoutUnusedManagement(Model effective) {
        Model copy = effective.clone();
        DependencyManagement management = copy.getDependencyManagement();
        if (management != null) {
            management.setDependencies(management.getDependencies().stream()
                    .filter(Replies::isSafePool)
                    .collect(Collectors.toList()));
        }
        return copy;
    }

    private static String toXml(Model model) {
        StringWriter xml = new StringWriter();
        try {
            new MavenXpp3Writer().write(xml, model);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return xml.toString();
    }

    private static JsonArray toJson(List<String> texts) {
        JsonArray array = new JsonArray();
        texts.forEach(array::add);
        return array;
    }

    /** The module whose settings hold for the run. It does not depend on which thread came first. */
    private static MavenProject lead(MavenSession session, MojoExecution execution, MavenProject root) {
        boolean bound = execution.getSource() != MojoExecution.Source.CLI;
        return session.getProjects().stream()
                .filter(project -> ModuleConfiguration.declaration(project, execution)
                        .filter(plugin -> !bound || plugin.getExecutionsAsMap().containsKey(execution.getExecutionId()))
                        .isPresent())
                .min(Comparator.comparing(project -> !project.equals(root)))
                .orElse(root);
    }

    /** A run inside one module still belongs to the build around it, and shares its baseline. */
    private static Path outermostFolder(MavenProject project) {
        MavenProject parent = project.getParent();
        Path folder = folderOf(project);
        if (parent == null || parent.getBasedir() == null) {
            return folder;
        }
        Path parentFolder = folderOf(parent);
        boolean listed = parent.getModules().stream()
                .anyMatch(module -> parentFolder.resolve(module).normalize().equals(folder));
        return listed || folder.startsWith(parentFolder) ? outermostFolder(parent) : folder;
    }

    private static Path folderOf(MavenProject module) {
        return absolute(module.getBasedir());
    }

    private static Path absolute(File file) {
        return file.toPath().toAbsolutePath().normalize();
    }
}
