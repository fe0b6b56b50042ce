package dev.safepool.observed;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Prints what the agent costs: the medians of JVMs that take turns with and without it. */
final class AgentCost {
    private static final int JVMS = 7;

    private AgentCost() {}

    public static void main(String[] arguments) throws Exception {
        Programs programs =
                new Programs(Files.createDirectories(Path.of("target/cost").toAbsolutePath()));
        programs.compile(Path.of("cost"));
        compare(programs, "Tasks of 5 microseconds, ns each", 5_000, 10_000);
        compare(programs, "Bursts of empty tasks, ns each", 0, 200_000);
        compare(programs, "A JVM with one task, ms", 0, 1);
    }

    private static void compare(Programs programs, String title, int nanos, int tasks) throws Exception {
        double[][] times = new double[2][JVMS];
        for (int i = 0; i < 2 * JVMS; i++) {
            long began = System.nanoTime();
            String output = programs.run(programs.java(
                            i % 2 == 0 ? "-Dwithout" : Programs.WITH_AGENT, "Cost", "" + nanos, "" + tasks))
                    .output();
            times[i % 2][i / 2] = tasks == 1 ? (System.nanoTime() - began) / 1e6 : Double.parseDouble(output.strip());
        }
        Arrays.stream(times).forEach(Arrays::sort);
        double without = times[0][JVMS / 2];
        double with = times[1][JVMS / 2];
        System.out.printf(
                "%s: %.0f without the agent, %.0f with it, %.2f times%n", title, without, with, with / without);
    }
}
