package dev.safepool.lint.reactor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.safepool.lint.command.BaselineCommand;
import dev.safepool.lint.command.CheckCommand;
import dev.safepool.lint.command.Console;
import dev.safepool.lint.command.ExplainCommand;
import dev.safepool.lint.command.FixCommand;
import dev.safepool.lint.command.ParentProcess;
import dev.safepool.lint.options.Choices;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Format;
import dev.safepool.lint.report.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Carries out a goal of the Maven plugin, which calls this class by its name. */
public final class ReactorMain {
    private static final List<Format> ALWAYS_WRITTEN = List.of(Format.SARIF, Format.HTML, Format.MARKDOWN);
    private static final Pattern PACKAGING = Pattern.compile("package|.*integration-test|verify|install|deploy");

    private final GoalRequest request;
    private final BiConsumer<String, byte[]> replies;
    private final Console console;

    private ReactorMain(GoalRequest request, BiConsumer<String, byte[]> replies) {
        this.request = request;
        this.replies = replies;
        ByteArrayOutputStream output = new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() {
                if (size() > 0) {
                    replies.accept(GoalReply.OUTPUT.name(), toByteArray());
                    reset();
                }
            }
        };
        this.console = new Console(
                new PrintStream(output, false, Charset.forName(request.charset())),
                remark -> replies.accept(GoalReply.INFO.name(), remark.getBytes(UTF_8)),
                request.terminal());
    }

    /** In a JVM of its own. Replies are marked and encoded, since the JVM may write to the same stream. */
    public static void main(String[] args) throws IOException {
        ParentProcess.exitWithIt();
        BiConsumer<String, byte[]> lines = (kind, content) -> System.out.println(
                "threadpool-lint:" + kind + ":" + Base64.getEncoder().encodeToString(content));
        run(new String(System.in.readAllBytes(), UTF_8), lines);
        lines.accept("DONE", new byte[0]);
    }

    /** Takes a {@link GoalRequest}, and gives the name and content of each {@link GoalReply}. */
    public static void run(String request, BiConsumer<String, byte[]> replies) {
        ReactorMain goal = new ReactorMain(new Gson().fromJson(request, GoalRequest.class), replies);
        try {
            goal.execute();
        } catch (CommandException failure) {
            goal.reply(GoalReply.FAILURE, Terminal.plain(failure.getMessage()));
        } catch (OutOfMemoryError failure) {
            goal.reply(GoalReply.FAILURE, "out of memory; give Maven more, as in: MAVEN_OPTS=-Xmx2g");
        }
    }

    private void execute() {
        ModuleSettings.refuseUnknown(request.typed().keySet(), "on the command line");
        Command command = Choices.choose("goal", request.goal(), List.of(Command.values()), Command::label);
        if (command == Command.EXPLAIN) {
            // A pom's own <rule> sets levels for the other goals, so only the command line asks.
            String asked = request.typed().getOrDefault(ModuleSettings.PREFIX + Option.RULE.key(), "");
            ExplainCommand.run(ModuleSettings.split(asked), console);
            return;
        }
        GoalRequest.Build build = Objects.requireNonNull(request.build());
        Reactor reactor = new Reactor(request, build, command);
        reactor.overruledSettings().forEach(warning -> reply(GoalReply.WARNING, Terminal.plain(warning)));
        switch (command) {
            case CHECK -> check(reactor, Path.of(build.reportFolder()));
            case FIX -> fix(reactor, build.goals());
            default -> failUnless(BaselineCommand.run(reactor.codebase(), reactor.options(), console));
        }
    }

    private void check(Reactor reactor, Path folder) {
        Options options = reactor.options();
        Poms poms = new Poms(reactor.modules(), unused -> {});
        CheckCommand check =
                CheckCommand.run(reactor.codebase(), options, List.of(Format.values()), Optional.of(poms), console);
        check.print(Format.CONSOLE);

        ALWAYS_WRITTEN.forEach(each -> check.write(each, folder.resolve(fileName(each))));
        Format chosen = CheckCommand.chosenFormat(options);
        if (options.output().isPresent()) {
            check.write(chosen, options.output().get());
            reply(GoalReply.INFO, "Wrote " + options.output().get());
        } else if (chosen == Format.GITHUB) {
            check.print(chosen);
        } else if (chosen == Format.GITLAB || chosen == Format.CHECKSTYLE) {
            check.write(chosen, folder.resolve(fileName(chosen)));
        }

        String page = "See " + folder.resolve(fileName(Format.HTML));
        if (check.report().failed()) {
            throw new CommandException(check.report().summary() + ". " + page);
        }
        reply(GoalReply.INFO, page);
    }

    private void fix(Reactor reactor, List<String> goals) {
        if (reactor.options().has(Option.DIFF)) {
            // Some launchers open their output with an escape code, which must not share a line with the patch.
            console.out().println();
            console.out().flush();
        }
        Poms poms = new Poms(reactor.modules(), pom -> reply(GoalReply.DEPENDENCY_ADDED, pom.toString()));
        failUnless(FixCommand.run(reactor.codebase(), reactor.options(), Optional.of(poms), console));
        if (poms.shadingIsStale() && goals.stream().anyMatch(PACKAGING.asMatchPredicate())) {
            throw new CommandException(
                    "The fix is written, but this run would shade a jar without safe-pool. Run the build again.");
        }
    }

    private static void failUnless(boolean allSourcesWereRead) {
        if (!allSourcesWereRead) {
            throw new CommandException("Some sources could not be read (UnreadableSource); check names them.");
        }
    }

    private static String fileName(Format format) {
        return "report."
                + switch (format) {
                    case MARKDOWN -> "md";
                    case GITLAB -> "json";
                    case CHECKSTYLE -> "xml";
                    default -> format.label();
                };
    }

    private void reply(GoalReply kind, String text) {
        replies.accept(kind.name(), text.getBytes(UTF_8));
    }
}
