package dev.safepool.agent;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What follows the jar's name, such as {@code output=observed,every=10s}. */
final class AgentOptions {
    private static final Pattern TIME = Pattern.compile("([1-9]\\d{0,5})(ms|s|m|h)");

    final Path output;
    final long everyMillis;

    AgentOptions(String words) {
        String folder = "observed";
        String every = "1m";
        // A folder's name may hold a comma.
        for (String option : words.split(",(?=\\w+=)", -1)) {
            if (option.matches("output=.+")) {
                folder = option.substring("output=".length());
            } else if (option.startsWith("every=")) {
                every = option.substring("every=".length());
            } else if (!option.isEmpty()) {
                throw new IllegalArgumentException(
                        "the options are output=FOLDER and every=TIME, not '" + option + "'");
            }
        }
        output = Paths.get(folder).toAbsolutePath();
        everyMillis = millis(every);
    }

    private static long millis(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new IllegalArgumentException("every must be a time such as 10s or 5m, not '" + text + "'");
        }
        long amount = Long.parseLong(time.group(1));
        return time.group(2).equals("ms") ? amount : Duration.parse("PT" + text).toMillis();
    }
}
