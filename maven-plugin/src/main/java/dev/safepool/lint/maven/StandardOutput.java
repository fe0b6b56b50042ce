package dev.safepool.lint.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.slf4j.LoggerFactory;

/**
 * Takes a goal's results past the log, whose prefixes would spoil patches and annotations, and which {@code -q}
 * silences. Maven 4 and mvnd turn {@code System.out} itself into a logger.
 */
final class StandardOutput {
    private static final Pattern LOG_FILE_OPTION = Pattern.compile("\\s(-l|--log-file)[\\s=]");

    private final boolean logsSystemOut = System.out.getClass().getName().contains("LoggingOutputStream");

    /** The process's own output is then not where the user reads. */
    private final boolean readElsewhere;

    private final boolean plain;

    StandardOutput(MavenSession session) {
        readElsewhere = System.getProperty("mvnd.home") != null
                || LOG_FILE_OPTION
                        .matcher(System.getProperty("sun.java.command", ""))
                        .find();
        plain = !session.getRequest().isInteractiveMode()
                || "never".equals(session.getUserProperties().getProperty("style.color"));
    }

    /** Whether a person is watching, on a terminal that understands escape codes. */
    @SuppressWarnings("SystemConsoleNull")
    boolean isTerminal() {
        Console console = System.console();
        if (plain || readElsewhere || console == null || "dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            // Java 22 to 24 have a console even when the output is redirected.
            return (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    /** Files and pipes get UTF-8 whatever the locale, as from the jar. */
    Charset charset() {
        String name = System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding", ""));
        if (!isTerminal()) {
            return UTF_8;
        }
        return !name.isEmpty() && Charset.isSupported(name) ? Charset.forName(name) : Charset.defaultCharset();
    }

    void write(byte[] bytes) {
        if (logsSystemOut && readElsewhere) {
            // Only the first line of a message gets a prefix, and -q leaves this logger on.
            LoggerFactory.getLogger("stdout").info("\n" + new String(bytes, UTF_8).replaceFirst("\n\\z", ""));
        } else {
            PrintStream out = logsSystemOut ? new PrintStream(new FileOutputStream(FileDescriptor.out)) : System.out;
            out.write(bytes, 0, bytes.length);
            out.flush();
        }
    }
}
