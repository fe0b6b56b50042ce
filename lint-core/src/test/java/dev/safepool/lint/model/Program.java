package dev.safepool.lint.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.search.Budgets;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A model of some sources, with java.util and java.util.concurrent imported into each. */
public final class Program {
    public final Model model;
    private final Project project;

    public Program(Path folder, String... sources) throws IOException {
        List<SourceFile> files = new ArrayList<>();
        for (String source : sources) {
            Path path = Files.writeString(
                    folder.resolve("F" + files.size() + ".java"),
                    "import java.util.*; import java.util.concurrent.*; " + source);
            files.add(new SourceFile(path, path.getFileName().toString(), UTF_8, BuildModule.NONE, true));
        }
        project = new Project(
                files, Long.MAX_VALUE, (count, job) -> IntStream.range(0, count).forEach(job));
        model = new Model(project, Libraries.standard(), Budgets.USUAL);
    }

    /** The first node of this kind and name. */
    public <T extends Node> T find(Class<T> kind, String name) {
        return project.files().stream()
                .flatMap(file -> file.unit().all(kind).stream())
                .filter(node -> node.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public Expr.Call call(String name) {
        return find(Expr.Call.class, name);
    }

    /** What is passed to {@code probe}. */
    public Value probe() {
        return new Value(call("probe").arguments.get(0), Frame.NONE);
    }

    public static String text(Node node) {
        return node instanceof Declaration ? node.name() : node.span().text();
    }
}
