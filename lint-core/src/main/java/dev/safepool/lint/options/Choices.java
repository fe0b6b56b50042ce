package dev.safepool.lint.options;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Refuses a misspelt name with the nearest right one. */
public final class Choices {
    /** Up to this many names are worth listing in full. */
    private static final int FEW = 8;

    private Choices() {}

    /** The choice with this name, in any case. */
    public static <T> T choose(String what, String given, List<T> choices, Function<T, String> name) {
        for (T choice : choices) {
            if (name.apply(choice).equalsIgnoreCase(given)) {
                return choice;
            }
        }
        throw unknown(what, given, choices.stream().map(name).toList());
    }

    public static CommandException unknown(String what, String given, Collection<String> known) {
        String nearest = known.stream()
                .min(Comparator.comparingDouble(name -> difference(given, name)))
                .orElseThrow();
        String choices = known.size() <= FEW ? " The choices are " + String.join(", ", known) + "." : "";
        return new CommandException("unknown %s '%s'. Did you mean '%s'?%s".formatted(what, given, nearest, choices));
    }

    /** A name that was cut short, or carried on, is nearer than its count of missing letters says. */
    private static double difference(String given, String name) {
        String a = given.toLowerCase(Locale.ROOT);
        String b = name.toLowerCase(Locale.ROOT);
        return editDistance(a, b) / (a.contains(b) || b.contains(a) ? 4.0 : 1.0);
    }

    private static int editDistance(String a, String b) {
        int[] above = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replaced = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(above[j], row[j - 1]) + 1);
            }
            above = row;
        }
        return above[b.length()];
    }
}
