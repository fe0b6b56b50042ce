package dev.safepool.lint.fix;

import static dev.safepool.lint.fix.ImportList.STATIC;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Groups of prefixes, as Spotless and Checkstyle state them. An import belongs to the longest prefix that it has. */
public final class DeclaredImportOrder implements ImportOrder {
    private record Prefix(String text, int group) {}

    private final List<Prefix> prefixes = new ArrayList<>();
    private final boolean separated;

    /**
     * Static imports come first, and those without a prefix last, unless a group says otherwise.
     *
     * @param groups each holds prefixes joined by {@code |}; that of a static import starts with {@code #}
     * @param separated whether a blank line stands between groups
     */
    public DeclaredImportOrder(List<String> groups, boolean separated) {
        this.separated = separated;
        for (int group = 0; group < groups.size(); group++) {
            for (String prefix : groups.get(group).split("\\|", -1)) {
                prefixes.add(new Prefix(prefix.strip(), group));
            }
        }
        if (prefixes.stream().noneMatch(prefix -> prefix.text().equals(STATIC))) {
            prefixes.add(0, new Prefix(STATIC, -1));
        }
        if (prefixes.stream().noneMatch(prefix -> prefix.text().isEmpty())) {
            prefixes.add(new Prefix("", groups.size()));
        }
    }

    @Override
    public boolean precedes(String name, String other) {
        return Comparator.comparingInt(this::rank)
                        .thenComparing(Comparator.naturalOrder())
                        .compare(name, other)
                < 0;
    }

    @Override
    public boolean separates(String upper, String lower) {
        return separated
                ? prefixes.get(rank(upper)).group() != prefixes.get(rank(lower)).group()
                : upper.startsWith(STATIC) != lower.startsWith(STATIC);
    }

    /** Tools sort the names within a group in different ways, so only the order of the groups is tested. */
    boolean isKeptBy(ImportList file) {
        List<Integer> ranks =
                file.entries().stream().map(entry -> rank(entry.name())).toList();
        return ranks.equals(ranks.stream().sorted().toList());
    }

    private int rank(String name) {
        return IntStream.range(0, prefixes.size())
                .filter(index -> name.startsWith(prefixes.get(index).text()))
                .boxed()
                .max(Comparator.comparingInt(index -> prefixes.get(index).text().length()))
                .orElseThrow();
    }
}
