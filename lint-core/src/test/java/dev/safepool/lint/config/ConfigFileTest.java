package dev.safepool.lint.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Expr;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConfigFileTest {
    @Test
    void twoKeysThatShareAnAliasedValueHaveANodeEach() {
        SourceFile yaml = new SourceFile(Path.of("a.yml"), "a.yml", UTF_8, BuildModule.NONE, true);
        ConfigFile file = ConfigFile.parse(new SourceText(yaml, "mail: &pool\n  size: 4\nsms: *pool\n"));

        List<Expr> values = file.documents().get(0).stream()
                .map(entry -> file.literal(entry, 4))
                .toList();

        assertThat(values)
                .extracting(value -> file.entryAt(value).orElseThrow().key())
                .containsExactly("mail.size", "sms.size");
    }
}
