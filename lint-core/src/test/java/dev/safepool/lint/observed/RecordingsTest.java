package dev.safepool.lint.observed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordingsTest {
    /** As the agent wrote it. Every later release must read it. */
    private static final Path VERSION_1 = Path.of("src/test/resources/recordings/version-1.json");

    @TempDir
    Path folder;

    @Test
    void aStoredRecordingOpensWholeAndOnlyOnce() throws IOException {
        Recordings read = read(VERSION_1, VERSION_1.getParent());

        assertThat(read.count).isOne();
        assertThat(read.places)
                .extracting(place -> place.measured().peakQueue())
                .contains(1498L, 1499L);
        assertThat(read.places)
                .anyMatch(place -> place.measured().growth() != null)
                .anyMatch(place -> !place.stallStacks().isEmpty())
                .anyMatch(place -> !place.deathStacks().isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version":1         | "version":2           | it has format version 2
            "format":"thread    | "format":"other       | it is not a recording
            "peakQueue":1498    | "peakQueue":-4        | it is damaged: "peakQueue" is negative
            "peakQueue":1498    | "peakQueue":"many"    | it is damaged
            "peakQueue":1498    | "peakQueue":null      | it is damaged
            "pools":            | "puddles":            | it is damaged: "pools" is missing
            "frames":[          | "frames":["nonsense", | it is damaged: a frame
            "places":[          | "places":[,           | it is damaged
            """)
    void aDamagedOrNewerOneIsRefusedWithItsNameAndTheCause(String whole, String damaged, String cause)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("订单.json"), Files.readString(VERSION_1).replace(whole, damaged));

        assertThatThrownBy(() -> read(folder))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(file + ": " + cause)
                .hasMessageNotContaining("\n");
    }

    @Test
    void oneThatIsCutOffAnywhereIsRefused() throws IOException {
        String whole = Files.readString(VERSION_1).strip();
        for (int length = 0; length < whole.length(); length += 97) {
            Path file = Files.writeString(folder.resolve("cut.json"), whole.substring(0, length));

            assertThatThrownBy(() -> read(file))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("cut.json: it is ");
        }
    }

    @Test
    void aFolderWithoutOneIsRefused() {
        assertThatThrownBy(() -> read(folder)).hasMessage("there is no recording at " + folder);
    }

    private static Recordings read(Path... paths) throws IOException {
        return Recordings.read(
                List.of(paths),
                new SourceFile(Path.of("pom.xml"), "pom.xml", StandardCharsets.UTF_8, BuildModule.NONE, true));
    }
}
