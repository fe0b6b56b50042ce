package dev.safepool.lint.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostingsTest {
    @ParameterizedTest
    @CsvSource({"1, 0", "1, 500", "64, 1", "65, 300", "3000, 2"})
    void listsExactlyTheFilesThatHaveEachKey(int files, int keysEach) {
        Random random = new Random(files);
        int[] keys = random.ints(2L * keysEach + 1).toArray();
        List<int[]> keysByFile = Stream.generate(() -> random.ints(keysEach, 0, keys.length)
                        .map(index -> keys[index])
                        .distinct()
                        .toArray())
                .limit(files)
                .toList();
        Postings postings = new Postings(keysByFile);

        for (int key : keys) {
            assertThat(postings.filesWith(key))
                    .isEqualTo(IntStream.range(0, files)
                            .filter(file -> Arrays.stream(keysByFile.get(file)).anyMatch(own -> own == key))
                            .toArray());
        }
    }
}
