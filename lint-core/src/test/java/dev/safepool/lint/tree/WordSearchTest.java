package dev.safepool.lint.tree;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class WordSearchTest {
    @Test
    void findsWhatAPatternWouldInAnyRange() {
        Random random = new Random(1);
        for (int round = 0; round < 3_000; round++) {
            // The bang and the a are alike in their low bits.
            String text = draw(random, "aab !", 40);
            String word = draw(random, "aab", 1 + random.nextInt(4));
            int from = random.nextInt(20);
            int to = from + random.nextInt(21);
            Matcher expected = Pattern.compile("\\b" + word + "\\b").matcher(text);

            assertThat(new WordSearch(Code.of(text)).places(word, from, to))
                    .as("%s in '%s' from %d to %d", word, text, from, to)
                    .isEqualTo(expected.region(from, to)
                            .useTransparentBounds(true)
                            .results()
                            .map(match -> match.start())
                            .toList());
        }
    }

    private static String draw(Random random, String alphabet, int length) {
        return random.ints(length, 0, alphabet.length())
                .mapToObj(index -> alphabet.substring(index, index + 1))
                .collect(Collectors.joining());
    }
}
