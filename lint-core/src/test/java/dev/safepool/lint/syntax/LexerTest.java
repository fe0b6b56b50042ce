package dev.safepool.lint.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LexerTest {
    @ParameterizedTest
    @ValueSource(strings = {"größe", "Ünï", "a池b", "池", "a𝒳b", "𝒳"})
    void aWordBeyondAsciiIsOneTokenWithItsOwnHash(String word) {
        Lexer lexer = new Lexer("/* 😀? */ a?" + word + "?\"😀\":b");
        List<String> tokens = new ArrayList<>();
        while (lexer.next() != Lexer.END) {
            tokens.add(lexer.text());
            assertThat(lexer.kind != Lexer.WORD || lexer.hash == lexer.text().hashCode())
                    .isTrue();
        }

        assertThat(tokens).containsExactly("a", "?", word, "?", "\"😀\"", ":", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/* ; */", "// ;\n", "\"\"\"\n;\"\"\"", "f(';')", "word"})
    void theEndOfAStatementIsFoundAtAnyDistance(String filler) {
        for (int spaces = 240; spaces < 260; spaces++) {
            String statement = " ".repeat(spaces) + filler + ";";
            String text = statement + " next();".repeat(500);

            assertThat(new Tokens(text, 0, text.length()).endOfStatement()).isEqualTo(statement.length());
        }
    }

    @Test
    void aCommentEndsAtItsFirstClosingMark() {
        Random random = new Random(1);
        for (int round = 0; round < 2_000; round++) {
            String text = random.ints(random.nextInt(8), 0, 3)
                    .mapToObj(index -> "*/ ".substring(index, index + 1))
                    .collect(Collectors.joining("", "/*", "*/"));
            Lexer lexer = new Lexer(text);
            lexer.advance();

            assertThat(lexer.end).as(text).isEqualTo(text.indexOf("*/", 2) + 2);
        }
    }
}
