package dev.safepool.lint.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.command.BaselineCommand;
import dev.safepool.lint.command.CheckCommand;
import dev.safepool.lint.command.Console;
import dev.safepool.lint.command.ExplainCommand;
import dev.safepool.lint.command.FailureText;
import dev.safepool.lint.command.FixCommand;
import dev.safepool.lint.command.ParentProcess;
import dev.safepool.lint.launch.Reply;
import dev.safepool.lint.launch.Request;
import dev.safepool.lint.launch.Settings;
import dev.safepool.lint.options.Choices;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Format;
import dev.safepool.lint.report.Terminal;
import dev.safepool.lint.writing.BuildTool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Carries out a plugin's request. {@link ForkedLinter} starts this class by its name. */
public final class PluginMain {
    private static final List<Format> ALWAYS_WRITTEN = List.of(Format.SARIF, Format.HTML, Format.MARKDOWN);

    private final Request request;
    private final BiConsumer<Reply, byte[]> replies;
    private final Console console;

    PluginMain(Request request, BiConsumer<Reply, byte[]> replies) {
        this.request = request;
        this.replies = replies;
        ByteArrayOutputStream output = new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() {
                if (size() > 0) {
                    replies.accept(Reply.OUTPUT, toByteArray());
                    reset();
                }
            }
        };
        this.console = new Console(
                new PrintStream(output, false, Charset.forName(request.charset)),
                remark -> replies.accept(Reply.INFO, remark.getBytes(UTF_8)),
                request.terminal);
    }

    public static void main(String[] args) throws IOException {
        ParentProcess.exitWithIt();
        Request request = Request.fromJson(new String(System.in.readAllBytes(), UTF_8));
        new PluginMain(request, (kind, content) -> System.out.println(kind.line(content))).run();
    }

    void run() {
        try {
            execute();
        } catch (RuntimeException | Error failure) {
            reply(Reply.FAILURE, FailureText.explain(failure, request.spelling.moreMemory));
        }
        reply(Reply.DONE, "");
    }

    private void execute() {
        ModuleSettings.refuseUnknown(request.typed.keySet(), "on the command line");
        Command command = Choices.choose("command", request.command, List.of(Command.values()), Command::label);
        if (command == Command.EXPLAIN) {
            // A build's own rules set levels for the other commands, so only the command line asks.
            ExplainCommand.run(Settings.split(request.typed.getOrDefault(Option.RULE.key(), "")), console);
            return;
        }
        DescribedBuild build = new DescribedBuild(request, command);
        build.overruledSettings().forEach(warning -> reply(Reply.WARNING, Terminal.plain(warning)));
        Optional<BuildTool> tool = Optional.of(new DescribedCompilers(build.modules(), this::reply));
        switch (command) {
            case CHECK -> check(build, tool);
            case FIX -> fix(build, tool);
            default -> failUnless(BaselineCommand.run(build.codebase(), build.options(), console));
        }
    }

    private void check(DescribedBuild build, Optional<BuildTool> tool) {
        Options options = build.options();
        build.otherInputs().forEach(path -> reply(Reply.ALSO_READ, path.toString()));
        options.since().ifPresent(ref -> reply(Reply.HISTORY_READ, ref));
        CheckCommand check = CheckCommand.run(build.codebase(), options, List.of(Format.values()), tool, console);
        check.configurationRead().forEach(path -> reply(Reply.ALSO_READ, path.toString()));
        check.print(Format.CONSOLE);
        ALWAYS_WRITTEN.forEach(each -> check.write(each, reportFile(each)));
        Format chosen = CheckCommand.chosenFormat(options);
        if (options.output().isPresent()) {
            check.write(chosen, options.output().get());
            reply(Reply.INFO, "Wrote " + options.output().get());
        } else if (chosen == Format.GITHUB) {
            check.print(chosen);
        } else if (chosen == Format.GITLAB || chosen == Format.CHECKSTYLE) {
            check.write(chosen, reportFile(chosen));
        }
        String page = "See " + reportFile(Format.HTML);
        if (check.report().failed()) {
            throw new CommandException(check.report().summary() + ". " + page);
        }
        reply(Reply.INFO, page);
    }

    private void fix(DescribedBuild build, Optional<BuildTool> tool) {
        if (build.options().has(Option.DIFF)) {
            // Some launchers open their output with an escape code, which must not share a line with the patch.
            console.out().println();
            console.out().flush();
        }
        failUnless(FixCommand.run(build.codebase(), build.options(), tool, console));
    }

    private static void failUnless(boolean allSourcesWereRead) {
        if (!allSourcesWereRead) {
            throw new CommandException("Some sources could not be read (UnreadableSource); check names them.");
        }
    }

    private Path reportFile(Format format) {
        String extension = switch (format) {
            case MARKDOWN -> "md";
            case GITLAB -> "json";
            case CHECKSTYLE -> "xml";
            default -> format.label();
        };
        return Path.of(request.build.reportFolder, "report." + extension);
    }

    private void reply(Reply kind, String text) {
        replies.accept(kind, text.getBytes(UTF_8));
    }
}
