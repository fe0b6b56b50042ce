package dev.safepool.lint.spring;

import dev.safepool.lint.source.Coordinates;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A version of Spring Boot, as far as it matters for its executors. */
record Boot(int major, int minor, boolean isStated) {
    /** Taken where no build file in sight states a version. */
    private static final Boot USUAL = new Boot(3, 5, false);

    private static final String GROUP = "org.springframework.boot";
    private static final Pattern VERSION = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})\\b.*");

    static boolean isAmong(List<Coordinates> libraries) {
        return libraries.stream().anyMatch(library -> library.group().equals(GROUP));
    }

    /** The nearest that is stated. */
    static Boot of(List<Coordinates> libraries) {
        return libraries.stream()
                .filter(library -> library.group().equals(GROUP))
                .map(library -> VERSION.matcher(library.version()))
                .filter(Matcher::matches)
                .map(version -> new Boot(Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2)), true))
                .findFirst()
                .orElse(USUAL);
    }

    boolean makesExecutors() {
        return isAtLeast(2, 1);
    }

    boolean refusesOtherResults() {
        return isStated && isAtLeast(3, 0);
    }

    boolean knowsVirtualThreads() {
        return isAtLeast(3, 2);
    }

    boolean leavesSchedulerToConfigurer() {
        return !isAtLeast(3, 2);
    }

    boolean knowsForceMode() {
        return isAtLeast(3, 5);
    }

    boolean callsExecutorTaskExecutor() {
        return !isAtLeast(3, 5);
    }

    boolean proxiesAsyncByInterface() {
        return !isAtLeast(4, 2);
    }

    private boolean isAtLeast(int otherMajor, int otherMinor) {
        return major > otherMajor || (major == otherMajor && minor >= otherMinor);
    }
}
