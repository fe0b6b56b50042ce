package dev.safepool.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Times whole processes, with default JVM flags but for the lint's 512 MB heap. */
final class Speed {
    private static final int RUNS = 5;

    private final Corpus corpus;

    Speed(Corpus corpus) {
        this.corpus = corpus;
    }

    void besidePmd() throws IOException, InterruptedException {
        double all = median(corpus.sources(), RUNS);
        double pmd = corpus.pmd(corpus.sources());
        System.out.printf("PMD 7, one rule            %5.1f s%n", pmd);
        System.out.printf("All default rules          %5.1f s   %.1f times faster %n", all, pmd / all);
        requireSameOutputOnAnyThreads();
    }

    void atTenTimesTheSize() throws IOException, InterruptedException {
        Path tenfold = corpus.folder().resolve("tenfold");
        for (int copy = 0; copy < 10; copy++) {
            corpus.copySourcesTo(tenfold.resolve("copy" + copy));
        }
        double once = median(corpus.sources(), 3);
        double tenTimes = median(tenfold, 1);
        System.out.printf(
                "Ten times the code         %5.1f s   %.1f times as long as once%n", tenTimes, tenTimes / once);
    }

    private void requireSameOutputOnAnyThreads() throws IOException, InterruptedException {
        Path one = corpus.folder().resolve("one-thread.sarif");
        Path eight = corpus.folder().resolve("eight-threads.sarif");
        corpus.lint(List.of("-XX:ActiveProcessorCount=1"), check(corpus.sources(), one, List.of("--preset", "all")));
        corpus.lint(List.of("-XX:ActiveProcessorCount=8"), check(corpus.sources(), eight, List.of("--preset", "all")));
        if (Files.mismatch(one, eight) >= 0) {
            throw new IllegalStateException(one + " and " + eight + " differ");
        }
        System.out.println("The reports from 1 and 8 threads are the same, byte for byte");
    }

    private double median(Path sources, int runs) throws IOException, InterruptedException {
        double[] seconds = new double[runs];
        for (int run = 0; run < runs; run++) {
            seconds[run] = corpus.lint(List.of(), check(sources, corpus.folder().resolve("timed.sarif"), List.of()));
        }
        return median(seconds);
    }

    static double median(double[] seconds) {
        Arrays.sort(seconds);
        return seconds[seconds.length / 2];
    }

    private static List<String> check(Path sources, Path report, List<String> options) {
        List<String> arguments = new ArrayList<>(
                List.of("check", sources.toString(), "--format", "sarif", "--output", report.toString()));
        arguments.addAll(options);
        return arguments;
    }
}
