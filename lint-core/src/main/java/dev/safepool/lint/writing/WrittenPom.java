package dev.safepool.lint.writing;

import dev.safepool.lint.discovery.PomFile;
import dev.safepool.lint.fix.Rewriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.maven.model.BuildBase;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Model;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.Profile;

/** A pom of the build that is being fixed, as it was on disk when the run began. */
record WrittenPom(Path path, PomFile file) {
    Model model() {
        return file.model();
    }

    String group() {
        Model model = model();
        return Objects.toString(
                model.getGroupId() == null && model.getParent() != null
                        ? model.getParent().getGroupId()
                        : model.getGroupId(),
                "");
    }

    String artifact() {
        return Objects.toString(model().getArtifactId(), "");
    }

    boolean isAggregator() {
        return model().getPackaging().equals("pom");
    }

    List<Dependency> dependencies() {
        return model().getDependencies();
    }

    List<Dependency> managed() {
        return model().getDependencyManagement() == null
                ? List.of()
                : model().getDependencyManagement().getDependencies();
    }

    /** Those of every profile, and the managed ones, included. */
    Stream<Plugin> plugins() {
        return Stream.<BuildBase>concat(
                        Stream.ofNullable(model().getBuild()),
                        model().getProfiles().stream().map(Profile::getBuild).filter(Objects::nonNull))
                .flatMap(build -> Stream.concat(Stream.of(build), Stream.ofNullable(build.getPluginManagement())))
                .flatMap(container -> container.getPlugins().stream());
    }

    Prerequisite needs(String what, UnaryOperator<String> editor) {
        Charset encoding = Charset.forName(Objects.requireNonNullElse(model().getModelEncoding(), "UTF-8"));
        return new Prerequisite(path, encoding, what, text -> Rewriter.difference(text, editor.apply(text)));
    }

    static Optional<WrittenPom> read(Path path) {
        return PomFile.read(path).map(file -> new WrittenPom(path, file));
    }
}
