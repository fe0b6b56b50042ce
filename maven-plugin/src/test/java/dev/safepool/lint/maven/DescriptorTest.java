package dev.safepool.lint.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.Option;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.stream.Stream;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DescriptorTest {
    @ParameterizedTest
    @EnumSource(names = {"CHECK", "FIX", "BASELINE"})
    void declaresEveryOptionOfTheCommandAsAParameterAndAProperty(Command command) throws Exception {
        MojoDescriptor goal;
        try (Reader xml =
                new InputStreamReader(CheckMojo.class.getResourceAsStream("/META-INF/maven/plugin.xml"), UTF_8)) {
            goal = new PluginDescriptorBuilder().build(xml).getMojo(command.label());
        }

        assertThat(goal.getParameters().stream().filter(Parameter::isEditable).map(Parameter::getName))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(command.options().stream().map(Option::key), Stream.of("skip", "javaHome"))
                                .toList())
                .allSatisfy(name -> assertThat(
                                goal.getMojoConfiguration().getChild(name).getValue())
                        .isEqualTo("${threadpool-lint." + name + "}"));
    }
}
