package dev.safepool;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The wording of what a pool logs. It calls no {@code toString} of a task, which could block or give away its data. */
final class Reports {
    private static final int KINDS_SHOWN = 5;
    private static final int NAMES_SHOWN = 4;
    private static final String INDENT = System.lineSeparator() + "    ";

    /** Classes of the JDK and of this library, whose frames are not where a reader should look first. */
    private static final Pattern PLUMBING =
            Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\..*|dev\\.safepool\\.[^.]*");

    /** Frames that differ with how a task was queued, such as whether it is timed, and so would split equal stacks. */
    private static final Pattern WRAPPING = Pattern.compile("dev\\.safepool\\.(Envelope|TaskRunner)|.*\\$\\$Lambda.*");

    private Reports() {}

    /** Lines that give the threads' stacks, the commonest first and each only once. */
    static String stacks(Collection<Thread> threads) {
        Map<List<StackTraceElement>, List<String>> namesByStack = new LinkedHashMap<>();
        for (Thread thread : threads) {
            namesByStack
                    .computeIfAbsent(framesOf(thread), stack -> new ArrayList<>())
                    .add(printable(thread.getName()));
        }
        return namesByStack.entrySet().stream()
                .sorted(comparingInt(group -> -group.getValue().size()))
                .map(group -> stack(group.getKey(), group.getValue()))
                .collect(joining());
    }

    /** Down to the outermost frame of the user's, if there is one. */
    private static List<StackTraceElement> framesOf(Thread thread) {
        List<StackTraceElement> frames = new ArrayList<>();
        try {
            frames.addAll(Arrays.asList(thread.getStackTrace()));
        } catch (SecurityException mayNotRead) {
            // The report is worth having without them.
        }
        frames.removeIf(frame -> WRAPPING.matcher(frame.getClassName()).matches());
        for (int end = frames.size(); end > 0; end--) {
            if (isUsers(frames.get(end - 1))) {
                return frames.subList(0, end);
            }
        }
        return frames;
    }

    private static boolean isUsers(StackTraceElement frame) {
        return !PLUMBING.matcher(frame.getClassName()).matches();
    }

    private static String stack(List<StackTraceElement> frames, List<String> names) {
        names.sort(comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
        StringBuilder text = new StringBuilder(System.lineSeparator())
                .append(count(names.size(), "worker"))
                .append(" (" + shown + (names.size() > NAMES_SHOWN ? ", ...)" : ")"));
        frames.stream()
                .filter(Reports::isUsers)
                .findFirst()
                .ifPresent(frame -> text.append(" at ").append(frame(frame)));
        text.append(':');
        frames.forEach(frame -> text.append(INDENT).append("at ").append(frame(frame)));
        return text.toString();
    }

    /** As in an exception's trace. The frames of another thread would also print their loader and module version. */
    private static String frame(StackTraceElement frame) {
        return new StackTraceElement(
                        frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                .toString();
    }

    /** Lines that count the entries by {@link #kindOf kind}. */
    static String commonestKinds(List<Runnable> entries) {
        Map<String, Long> counts = entries.stream()
                .collect(groupingBy(
                        entry -> kindOf(Tasks.source(entry), Tasks.envelopeOf(entry)), TreeMap::new, counting()));
        String others =
                counts.size() > KINDS_SHOWN ? INDENT + "and " + count(counts.size() - KINDS_SHOWN, "other kind") : "";
        return counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(KINDS_SHOWN)
                .map(kind -> INDENT + kind.getValue() + " x " + kind.getKey())
                .collect(joining("", "", others));
    }

    /** The name that the task gives itself, or else the one that its decoration gives it, or else its class. */
    static String kindOf(Object task, @Nullable Envelope envelope) {
        String name = nameOf(task);
        if (name == null && envelope != null) {
            name = nameOf(envelope.decorated());
        }
        return name == null ? kindOf(task.getClass()) : printable(name);
    }

    private static @Nullable String nameOf(@Nullable Object task) {
        try {
            return task instanceof NamedTask ? ((NamedTask) task).taskName() : null;
        } catch (Throwable usersFailure) {
            return null;
        }
    }

    private static String kindOf(Class<?> type) {
        String name = type.getName();
        int lambda = name.indexOf("$$Lambda");
        return lambda < 0 ? name : "a lambda in " + name.substring(0, lambda);
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String number(double value) {
        String format = value >= 100 ? "%.0f" : value >= 1 ? "%.1f" : "%.3f";
        String text = String.format(Locale.ROOT, format, value);
        return text.contains(".") ? text.replaceFirst("\\.?0*$", "") : text;
    }

    static String time(long nanos) {
        if (nanos < 1_000_000) {
            return number(nanos / 1e3) + " us";
        }
        return nanos < 1_000_000_000 ? number(nanos / 1e6) + " ms" : number(nanos / 1e9) + " s";
    }

    /** Escapes line breaks and other control characters, so that a name cannot pass for further lines of the log. */
    static String printable(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int type = Character.getType(c);
            if (type == Character.CONTROL
                    || type == Character.LINE_SEPARATOR
                    || type == Character.PARAGRAPH_SEPARATOR) {
                escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }
}
