package dev.safepool.lint.fix;

import static dev.safepool.lint.fix.ImportList.STATIC;

import dev.safepool.lint.fix.ImportList.Entry;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The order that a file's imports show. It is learnt for each pair of {@link Kind}s, and other files decide only what
 * this one leaves open. Where nothing tells, static imports come first and the rest form one group in ASCII order.
 */
final class ObservedImportOrder implements ImportOrder {
    /** What the usual styles tell apart. A project's packages share two segments or, as Apache's do, three. */
    private enum Kind {
        STATIC,
        JAVA,
        JAVAX,
        OTHER,
        SAME_OWNER,
        SAME_PROJECT
    }

    private enum Relation {
        ASCII,
        BEFORE,
        AFTER
    }

    private record Pair(Kind first, Kind second) {}

    /** So many of the nearest files that show something are asked. */
    private static final int WITNESSES = 15;

    private final ImportList file;
    private final Supplier<Stream<ImportList>> examples;
    private final Map<Pair, Relation> relations = new HashMap<>();

    ObservedImportOrder(ImportList file, Supplier<Stream<ImportList>> examples) {
        this.file = file;
        this.examples = examples;
    }

    @Override
    public boolean precedes(String name, String other) {
        Pair pair = pair(name, other, file);
        boolean isStatic = pair.first() == Kind.STATIC;
        if (isStatic != (pair.second() == Kind.STATIC)) {
            return isStatic == (votes(ObservedImportOrder::staticFirst) >= 0);
        }
        Relation relation =
                pair.first() == pair.second() ? Relation.ASCII : relations.computeIfAbsent(pair, this::relation);
        return relation == Relation.ASCII ? name.compareTo(other) < 0 : relation == Relation.BEFORE;
    }

    @Override
    public boolean separates(String upper, String lower) {
        Pair pair = pair(upper, lower, file);
        if (pair.first() == pair.second() && topLevel(upper).equals(topLevel(lower))) {
            return false;
        }
        int votes = votes(list -> blankLines(list, pair));
        if (votes != 0) {
            return votes > 0;
        } else if (pair.first() == pair.second()) {
            return false;
        }
        return pair.first() == Kind.STATIC
                || pair.second() == Kind.STATIC
                || votes(list -> blankLines(list, new Pair(Kind.JAVA, Kind.OTHER))
                                + blankLines(list, new Pair(Kind.JAVA, Kind.SAME_PROJECT)))
                        > 0;
    }

    private int votes(ToIntFunction<ImportList> vote) {
        int own = vote.applyAsInt(file);
        return own != 0
                ? own
                : examples.get()
                        .mapToInt(vote)
                        .filter(each -> each != 0)
                        .limit(WITNESSES)
                        .sum();
    }

    /** 1 if static imports stand above the others, -1 if below, and 0 if the file does not show. */
    private static int staticFirst(ImportList list) {
        List<Entry> entries = list.entries();
        return entries.isEmpty()
                ? 0
                : Boolean.compare(
                        entries.get(0).name().startsWith(STATIC),
                        entries.get(entries.size() - 1).name().startsWith(STATIC));
    }

    /** How many more neighbours of these kinds have a blank line between them than have none. */
    private static int blankLines(ImportList list, Pair kinds) {
        int balance = 0;
        for (int i = 1; i < list.entries().size(); i++) {
            String upper = list.entries().get(i - 1).name();
            Entry lower = list.entries().get(i);
            boolean alike =
                    kinds.equals(pair(upper, lower.name(), list)) || kinds.equals(pair(lower.name(), upper, list));
            if (alike && (kinds.first() != kinds.second() || !topLevel(upper).equals(topLevel(lower.name())))) {
                balance += lower.startsGroup() ? 1 : -1;
            }
        }
        return balance;
    }

    private Relation relation(Pair pair) {
        List<Relation> open = Arrays.stream(Relation.values())
                .filter(relation -> !contradicts(file, pair, relation))
                .toList();
        if (open.size() < 2) {
            return open.isEmpty() ? Relation.ASCII : open.get(0);
        }
        List<ImportList> witnesses = examples.get()
                .filter(example -> open.stream().anyMatch(relation -> contradicts(example, pair, relation)))
                .limit(WITNESSES)
                .toList();
        return open.stream()
                .min(Comparator.comparingLong(relation -> witnesses.stream()
                        .filter(example -> contradicts(example, pair, relation))
                        .count()))
                .orElseThrow();
    }

    /** Kinds that a blank line parts are not sorted as one, even where they happen to be in ASCII order. */
    private static boolean contradicts(ImportList list, Pair pair, Relation relation) {
        List<Entry> entries = list.entries();
        int[] relevant = IntStream.range(0, entries.size())
                .filter(i -> List.of(pair.first(), pair.second())
                        .contains(kind(entries.get(i).name(), list)))
                .toArray();
        for (int i = 1; i < relevant.length; i++) {
            String upper = entries.get(relevant[i - 1]).name();
            String lower = entries.get(relevant[i]).name();
            Kind upperKind = kind(upper, list);
            boolean contradicts = switch (relation) {
                case BEFORE -> upperKind == pair.second();
                case AFTER -> upperKind == pair.first();
                case ASCII ->
                    upper.compareTo(lower) > 0
                            || entries.subList(relevant[i - 1] + 1, relevant[i] + 1).stream()
                                    .anyMatch(Entry::startsGroup);
            };
            if (contradicts && upperKind != kind(lower, list)) {
                return true;
            }
        }
        return false;
    }

    private static Pair pair(String first, String second, ImportList list) {
        return new Pair(kind(first, list), kind(second, list));
    }

    private static Kind kind(String name, ImportList list) {
        if (name.startsWith(STATIC)) {
            return Kind.STATIC;
        } else if (name.startsWith("java.")) {
            return Kind.JAVA;
        } else if (name.startsWith("javax.")) {
            return Kind.JAVAX;
        }
        int shared = sharedSegments(name, list.packageName() + ".");
        return shared < 2 ? Kind.OTHER : shared == 2 ? Kind.SAME_OWNER : Kind.SAME_PROJECT;
    }

    static int sharedSegments(String name, String other) {
        int segments = 0;
        for (int i = 0; i < Math.min(name.length(), other.length()) && name.charAt(i) == other.charAt(i); i++) {
            segments += name.charAt(i) == '.' ? 1 : 0;
        }
        return segments;
    }

    private static String topLevel(String name) {
        return name.substring(0, name.indexOf('.') + 1);
    }
}
