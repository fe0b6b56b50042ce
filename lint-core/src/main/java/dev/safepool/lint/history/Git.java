package dev.safepool.lint.history;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.safepool.lint.options.CommandException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/**
 * Asks the user's own git, which knows their worktrees, partial clones and credentials as no library would.
 *
 * @param top the real path of the repository's top folder
 */
record Git(Path top) {
    /** A hook's environment names one repository, and submodules are others. */
    private static final List<String> HOOK_VARIABLES = List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE");

    /** Its output has one character for each byte, since neither names nor sources need be UTF-8. */
    record Answer(int code, String output, String complaint) {
        boolean failed() {
            return code != 0;
        }

        String text() {
            if (failed()) {
                throw new CommandException("git failed: " + complaint);
            }
            return output;
        }

        /** Of a command that was given {@code -z}. */
        List<String> fields() {
            return Arrays.stream(text().split("\0"))
                    .filter(field -> !field.isEmpty())
                    .toList();
        }
    }

    Answer ask(String... arguments) {
        return run(Map.of(), "", arguments);
    }

    /** Asks as if every untracked file had been added, so that one can be the new name of another. */
    Answer askWithUntracked(String... arguments) {
        try {
            Path index = Files.createTempFile("threadpool-lint", ".index");
            index.toFile().deleteOnExit();
            try {
                Map<String, String> scratch = Map.of("GIT_INDEX_FILE", index.toString());
                String own = ask("rev-parse", "--git-path", "index").text().strip();
                Files.copy(
                        top.resolve(new String(own.getBytes(ISO_8859_1), UTF_8)),
                        index,
                        REPLACE_EXISTING,
                        COPY_ATTRIBUTES);
                return run(scratch, "", "add", "--intent-to-add", ".").failed()
                        ? ask(arguments)
                        : run(scratch, "", arguments);
            } finally {
                Files.deleteIfExists(index);
            }
        } catch (IOException failure) {
            throw new CommandException("cannot copy git's index", failure);
        }
    }

    /** The contents of these blobs, by their ids. */
    Map<String, byte[]> read(List<String> blobs) {
        String batch = run(
                        Map.of(),
                        blobs.stream().map(id -> id + "\n").collect(Collectors.joining()),
                        "cat-file",
                        "--batch")
                .text();
        Map<String, byte[]> contents = new HashMap<>();
        int at = 0;
        for (String id : blobs) {
            int start = batch.indexOf('\n', at) + 1;
            String[] header = batch.substring(at, start).strip().split(" ", -1);
            if (header.length != 3) {
                throw new CommandException("git does not have the object " + id + ", which the merge base names");
            }
            int end = start + Integer.parseInt(header[2]);
            contents.put(id, batch.substring(start, end).getBytes(ISO_8859_1));
            at = end + 1;
        }
        return contents;
    }

    /** In the POSIX locale of many CI images, only a URI gets bytes outside ASCII into a path. */
    Path resolve(String name) {
        String escaped = URLEncoder.encode(name, ISO_8859_1).replace("+", "%20").replace("%2F", "/");
        return Path.of(URI.create(top.toUri() + escaped));
    }

    /** Its input and errors are files, so that no pipe can fill up while another is read. */
    private Answer run(Map<String, String> variables, String input, String... arguments) {
        ProcessBuilder git = new ProcessBuilder("git").directory(top.toFile());
        git.command().addAll(List.of(arguments));
        git.environment().keySet().removeAll(HOOK_VARIABLES);
        git.environment().putAll(variables);
        git.environment().put("GIT_TERMINAL_PROMPT", "0");
        try {
            Path in = Files.writeString(Files.createTempFile("threadpool-lint", ".in"), input);
            Path errors = Files.createTempFile("threadpool-lint", ".err");
            // A signal ends the JVM without running the finally block.
            in.toFile().deleteOnExit();
            errors.toFile().deleteOnExit();
            try {
                Process process = git.redirectInput(in.toFile())
                        .redirectError(errors.toFile())
                        .start();
                String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
                int code = process.waitFor();
                return new Answer(
                        code,
                        output,
                        new String(Files.readAllBytes(errors), UTF_8).strip().replaceAll("\\s+", " "));
            } finally {
                Files.deleteIfExists(in);
                Files.deleteIfExists(errors);
            }
        } catch (IOException failure) {
            throw new CommandException("cannot compare with an earlier commit, which needs git on the PATH", failure);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the check was interrupted");
        }
    }
}
