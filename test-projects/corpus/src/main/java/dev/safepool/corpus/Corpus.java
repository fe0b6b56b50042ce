package dev.safepool.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The unpacked libraries, and the means to run whole processes over them. */
record Corpus(Path lintJar, Path folder) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    Path sources() {
        return folder.resolve("src");
    }

    static List<Path> files(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    void copySourcesTo(Path target) throws IOException {
        for (Path file : files(sources())) {
            Path copy = target.resolve(sources().relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Runs the lint in a 512 MB heap, and returns the seconds that it took. */
    double lint(List<String> jvmOptions, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(JAVA));
        command.addAll(jvmOptions);
        command.addAll(List.of("-Xmx512m", "-jar", lintJar.toString()));
        command.addAll(arguments);
        return time(command, folder, 1);
    }

    double pmd(Path sources) throws IOException, InterruptedException {
        return time(
                List.of(JAVA, "-cp", System.getProperty("java.class.path"), Pmd.class.getName(), sources.toString()),
                folder,
                0);
    }

    double time(List<String> command, Path workingFolder, int highestGoodStatus)
            throws IOException, InterruptedException {
        Path log = Files.createDirectories(folder).resolve("last-run.log");
        long start = System.nanoTime();
        int status = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start()
                .waitFor();
        if (status > highestGoodStatus) {
            throw new IOException("The process ended with status " + status + "; see " + log);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
