package dev.safepool.lint.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CodeQuoteTest {
    private static final String LONG_NAME = "aName" + "ThatGoesOn".repeat(9);

    @Test
    void noNameIsCut() {
        assertThat(CodeQuote.of("this." + LONG_NAME + ".size()")).isEqualTo("`this." + LONG_NAME + ".size()`");
    }

    @Test
    void longCodeLosesWhatIsInItsInnermostBracketsFirst() {
        assertThat(CodeQuote.of("pool.execute(() -> { " + LONG_NAME + "(); })"))
                .isEqualTo("`pool.execute(() -> {...})`");
        assertThat(CodeQuote.of("log(\")\", ')', " + LONG_NAME + ").flush()")).isEqualTo("`log(...).flush()`");
    }

    @Test
    void codeWithoutEndIsCutBetweenCharacters() {
        assertThat(CodeQuote.of("😀".repeat(300))).isEqualTo("`" + "😀".repeat(200) + "...`");
    }
}
