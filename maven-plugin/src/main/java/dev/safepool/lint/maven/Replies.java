package dev.safepool.lint.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.launch.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/** Does in Maven what the linter says while it runs.  */
final class Replies implements BiConsumer<Reply, byte[]> {
    private static final String GROUP = "dev.safepool";
    private static final String ARTIFACT = "safe-pool";

    private final MavenSession session;
    private final String version;
    private final StandardOutput output;
    private final Log log;
    private boolean packagingChanged;

    Replies(MavenSession session, String version, StandardOutput output, Log log) {
        this.session = session;
        this.version = version;
        this.output = output;
        this.log = log;
    }

    static boolean isSafePool(Dependency dependency) {
        return dependency.getManagementKey().equals(GROUP + ":" + ARTIFACT + ":jar");
    }

    @Override
    public void accept(Reply kind, byte[] content) {
        String text = new String(content, UTF_8);
        switch (kind) {
            case OUTPUT:
                output.write(content);
                break;
            case INFO:
                log.info(text);
                break;
            case DEPENDENCY_ADDED:
                session.getAllProjects().stream()
                        .filter(module -> LoadedModule.pomOf(module).equals(text))
                        .forEach(this::addSafePool);
                break;
            case PACKAGING_CHANGED:
                packagingChanged = true;
                break;
            case WARNING:
                log.warn(text);
                break;
            default: // A goal runs whenever it is asked, whatever it read the last time.
        }
    }

    /** Maven configured the shade plugin before the fix changed its settings. */
    boolean wouldShadeWithoutSafePool() {
        return packagingChanged
                && session.getGoals().stream()
                        .anyMatch(goal -> goal.matches("package|.*integration-test|verify|install|deploy"));
    }

    /** Maven has read the old pom, and this very run may go on to compile the module. */
    @SuppressWarnings("deprecation") // There is no other way to make Maven resolve the dependencies again.
    private void addSafePool(MavenProject module) {
        List<Dependency> dependencies = new ArrayList<>(module.getDependencies());
        DependencyManagement management = module.getDependencyManagement();
        Dependency added = new Dependency();
        added.setGroupId(GROUP);
        added.setArtifactId(ARTIFACT);
        added.setVersion(Stream.concat(
                        dependencies.stream(),
                        management == null ? Stream.empty() : management.getDependencies().stream())
                .filter(Replies::isSafePool)
                .map(Dependency::getVersion)
                .findFirst()
                .orElse(version));
        added.setScope("compile");
        dependencies.removeIf(Replies::isSafePool);
        dependencies.add(added);
        module.setDependencies(dependencies);
        module.setDependencyArtifacts(null);
    }
}
