package dev.safepool.lint.maven;

import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.InvocationSyntax;
import dev.safepool.lint.options.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;

/** Spells options as parameters, and commands as Maven's command lines. */
record MavenSyntax(MavenSession session, MojoExecution execution) implements InvocationSyntax {
    @Override
    public String name(Option option) {
        return option.key();
    }

    @Override
    public String line(Command command, List<Option> flags) {
        boolean prefixResolves = ModuleSettings.declaration(session.getTopLevelProject(), execution)
                .isPresent();
        String plugin = prefixResolves
                ? "threadpool-lint"
                : String.join(":", execution.getGroupId(), execution.getArtifactId(), execution.getVersion());
        List<String> words = new ArrayList<>(List.of("mvn", plugin + ":" + command.label()));
        flags.forEach(flag -> words.add("-D" + ModuleSettings.PREFIX + flag.key()));
        for (Option option : command.options()) {
            String value = session.getUserProperties().getProperty(ModuleSettings.PREFIX + option.key());
            if (value != null && InvocationSyntax.carriesOver(option) && !flags.contains(option)) {
                words.add("-D" + ModuleSettings.PREFIX + option.key() + "=" + value);
            }
        }
        MavenExecutionRequest request = session.getRequest();
        if (!request.isRecursive()) {
            words.add("-N");
        } else if (session.getProjects().size() < session.getAllProjects().size()) {
            words.add("-pl");
            words.add(session.getProjects().stream()
                    .map(MavenProject::getArtifactId)
                    .collect(Collectors.joining(",:", ":", "")));
        }
        return words.stream().map(InvocationSyntax::quoted).collect(Collectors.joining(" "));
    }
}
