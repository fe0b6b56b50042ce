package dev.safepool.corpus;

import dev.safepool.lint.report.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times the jar, the installed Maven goal and PMD on checkouts that the user names. */
final class Projects {
    private static final int RUNS = 5;

    private final Corpus corpus;

    Projects(Corpus corpus) {
        this.corpus = corpus;
    }

    void measure(List<Path> projects) throws IOException, InterruptedException {
        System.out.println("Project            PMD    jar  ratio   goal  Maven's start  (goal - start) / jar");
        for (Path project : projects) {
            measure(project);
        }
    }

    /** The commands take turns, so that a busy spell of the machine slows them alike. The first round warms caches. */
    private void measure(Path project) throws IOException, InterruptedException {
        List<List<String>> commands = new ArrayList<>();
        String page = corpus.folder().resolve("timed.html").toString();
        commands.add(List.of(
                Corpus.JAVA, "-jar", corpus.lintJar().toString(), "check", "--fail-on=never", "--output", page));
        if (Files.exists(project.resolve("pom.xml"))) {
            commands.add(goal("failOn=never"));
            commands.add(goal("skip"));
        }
        double[][] seconds = new double[commands.size()][RUNS];
        for (int run = -1; run < RUNS; run++) {
            for (int i = 0; i < commands.size(); i++) {
                seconds[i][Math.max(run, 0)] = corpus.time(commands.get(i), project, 0);
            }
        }
        double pmd = corpus.pmd(project);
        double jar = Speed.median(seconds[0]);
        System.out.printf("%-16s %5.1f  %5.1f  %5.1f", project.getFileName(), pmd, jar, pmd / jar);
        if (commands.size() > 1) {
            double goal = Speed.median(seconds[1]);
            double start = Speed.median(seconds[2]);
            System.out.printf("  %5.1f  %13.1f  %20.2f", goal, start, (goal - start) / jar);
        }
        System.out.println();
    }

    private static List<String> goal(String setting) {
        String goal = "dev.safepool:threadpool-lint-maven-plugin:" + Tool.version() + ":check";
        return List.of("mvn", "--batch-mode", goal, "-Dthreadpool-lint." + setting);
    }
}
