package dev.safepool.lint.library;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * A pool that a library sets up in a way of its own. The sizes hold where the code gives none.
 *
 * @param leastCapacity a smaller capacity is raised to this one
 */
public record LibraryPool(Size core, Size max, Size capacity, int leastCapacity, Set<PoolTrait> traits, Terms terms) {
    /** A number of threads or tasks. */
    public record Size(int count, boolean forEachCpu) {
        static final Size UNLIMITED = of(Integer.MAX_VALUE);
        static final Size NONE = of(0);
        static final Size ONE = of(1);

        /** It depends on an argument in a way that is not followed. */
        public static final Size UNKNOWN = of(-1);

        static Size of(int count) {
            return new Size(count, false);
        }

        static Size perCpu(int count) {
            return new Size(count, true);
        }
    }

    /**
     * The library's own words. In advice, {@code CAPACITY}, {@code THREADS} and {@code NAME} stand for values.
     *
     * @param title what a message calls a pool that the code does not hold, or the empty string
     * @param stop the method that ends its threads, or the empty string if it is the JDK's
     */
    public record Terms(String title, String boundQueue, String limitThreads, String nameThreads, String stop) {
        Terms titled(String other) {
            return new Terms(other, boundQueue, limitThreads, nameThreads, stop);
        }
    }

    static LibraryPool of(Size core, Size max, Size capacity, Terms terms) {
        return new LibraryPool(core, max, capacity, 0, Set.of(), terms);
    }

    LibraryPool with(PoolTrait... more) {
        Set<PoolTrait> all = EnumSet.copyOf(List.of(more));
        all.addAll(traits);
        return new LibraryPool(core, max, capacity, leastCapacity, all, terms);
    }

    LibraryPool withLeastCapacity(int least) {
        return new LibraryPool(core, max, capacity, least, traits, terms);
    }
}
