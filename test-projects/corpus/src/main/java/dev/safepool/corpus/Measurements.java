package dev.safepool.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the named parts. Its arguments are the runnable jar, the corpus folder, and the parts, of which a project's folder is one. */
public final class Measurements {
    private Measurements() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Corpus corpus =
                new Corpus(Path.of(args[0]).toAbsolutePath(), Path.of(args[1]).toAbsolutePath());
        List<Path> projects = new ArrayList<>();
        for (String part : List.of(args).subList(2, args.length)) {
            switch (part) {
                case "speed" -> new Speed(corpus).besidePmd();
                case "scale" -> new Speed(corpus).atTenTimesTheSize();
                case "fix" -> new Fixes(corpus).run();
                default -> projects.add(checkout(part));
            }
        }
        if (!projects.isEmpty()) {
            new Projects(corpus).measure(projects);
        }
    }

    private static Path checkout(String part) {
        Path folder = Path.of(part);
        if (!folder.isAbsolute() || !Files.isDirectory(folder)) {
            throw new IllegalArgumentException(
                    "Unknown part " + part + "; use speed, scale, fix or the absolute path of a project");
        }
        return folder;
    }
}
