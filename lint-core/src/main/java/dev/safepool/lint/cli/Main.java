package dev.safepool.lint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.command.BaselineCommand;
import dev.safepool.lint.command.CheckCommand;
import dev.safepool.lint.command.Console;
import dev.safepool.lint.command.ExplainCommand;
import dev.safepool.lint.command.FailureText;
import dev.safepool.lint.command.FixCommand;
import dev.safepool.lint.command.ParentProcess;
import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.discovery.ProjectRoot;
import dev.safepool.lint.options.Choices;
import dev.safepool.lint.options.Command;
import dev.safepool.lint.options.CommandException;
import dev.safepool.lint.options.ConfigurationFile;
import dev.safepool.lint.options.Option;
import dev.safepool.lint.options.Options;
import dev.safepool.lint.report.Format;
import dev.safepool.lint.report.Report;
import dev.safepool.lint.report.Terminal;
import dev.safepool.lint.report.Tool;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Runs a command line in this JVM. */
public final class Main {
    static final int PASSED = 0;
    static final int FAILED = 1;
    static final int COULD_NOT_RUN = 2;

    private final Path workingFolder;
    private final Console console;

    Main(Path workingFolder, Console console) {
        this.workingFolder = workingFolder;
        this.console = console;
    }

    public static void main(String[] args) {
        ParentProcess.exitWithIt();
        boolean terminal = Console.isTerminal();
        // Files and pipes get UTF-8 whatever the locale, as the report formats require.
        Charset charset = terminal ? Objects.requireNonNull(System.console()).charset() : UTF_8;
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, charset);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, charset);
        System.exit(
                new Main(Path.of("").toAbsolutePath(), new Console(out, err::println, terminal)).run(List.of(args)));
    }

    /** Returns the exit code, and throws nothing. */
    int run(List<String> args) {
        try {
            int code = dispatch(args);
            return console.out().checkError() ? giveUp("cannot write to the standard output") : code;
        } catch (RuntimeException | Error failure) {
            // Left uncaught, it would exit with 1, which stands for findings.
            return giveUp(FailureText.explain(failure, "java -Xmx2g -jar threadpool-lint.jar"));
        }
    }

    private int dispatch(List<String> args) {
        if (args.isEmpty()) {
            Usage.overview().lines().forEach(console.remarks());
            return COULD_NOT_RUN;
        }
        String first = args.get(0);
        List<String> rest = args.subList(1, args.size());
        if (List.of("help", "--help", "-h").contains(first)) {
            return show(rest.isEmpty() ? Usage.overview() : Usage.of(command(rest.get(0))));
        } else if (List.of("--version", "-V").contains(first)) {
            return show(Tool.NAME + " " + Tool.version() + "\n");
        }
        Command command = command(first);
        Arguments arguments = Arguments.parse(command, rest);
        return arguments.wantsHelp() ? show(Usage.of(command)) : execute(command, arguments) ? PASSED : FAILED;
    }

    private boolean execute(Command command, Arguments arguments) {
        if (command == Command.EXPLAIN) {
            ExplainCommand.run(arguments.operands(), console);
            return true;
        }
        Options typed = new Options(command, arguments.given(), ConfigurationFile.NONE, arguments, workingFolder);
        ConfigurationFile file = ProjectRoot.configuration(typed.paths(), workingFolder);
        Options options = new Options(command, arguments.given(), file, arguments, workingFolder);
        if (command == Command.FIX && options.output().isPresent() && !options.has(Option.DIFF)) {
            throw new CommandException("--output takes the patch of --diff; without --diff, fix changes the sources");
        }
        Codebase codebase = Codebase.of(options, workingFolder);
        return switch (command) {
            case FIX -> FixCommand.run(codebase, options, Optional.empty(), console);
            case BASELINE -> BaselineCommand.run(codebase, options, console);
            default -> check(codebase, options);
        };
    }

    private boolean check(Codebase codebase, Options options) {
        Format format = CheckCommand.chosenFormat(options);
        CheckCommand check = CheckCommand.run(codebase, options, List.of(format), Optional.empty(), console);
        if (options.output().isPresent()) {
            Path file = options.output().get();
            check.write(format, file);
            Report.accountInWords(check.report().account()).ifPresent(console.remarks());
            console.remarks().accept(check.report().summary() + ". See " + Terminal.plain(file.toString()));
        } else {
            check.print(format);
            if (format != Format.CONSOLE) {
                Report.accountInWords(check.report().account()).ifPresent(console.remarks());
                console.remarks().accept(check.report().summary());
            }
        }
        return !check.report().failed();
    }

    private static Command command(String name) {
        if (name.startsWith("-")) {
            throw new CommandException("'" + name + "' is no command. Start with check, fix, baseline or explain.");
        }
        return Choices.choose("command", name, List.of(Command.values()), Command::label);
    }

    private int show(String text) {
        console.out().print(text);
        return PASSED;
    }

    private int giveUp(String message) {
        console.remarks().accept(Tool.NAME + ": " + message);
        return COULD_NOT_RUN;
    }
}
