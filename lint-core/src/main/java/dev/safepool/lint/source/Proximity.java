package dev.safepool.lint.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tells the copies of a tree apart, where no build file does. */
public final class Proximity {
    private Proximity() {}

    /** The candidate that shares the most folders with the path, unless another shares as many. */
    public static <T> Optional<T> nearest(Path from, List<T> candidates, Function<T, Path> place) {
        Optional<T> nearest = Optional.empty();
        int most = -1;
        for (T candidate : candidates) {
            int shared = sharedFolders(from, place.apply(candidate));
            if (shared >= most) {
                nearest = shared > most ? Optional.of(candidate) : Optional.empty();
                most = shared;
            }
        }
        return nearest;
    }

    /** The same folder is nearer than one inside it. */
    private static int sharedFolders(Path one, Path other) {
        int limit = Math.min(one.getNameCount(), other.getNameCount());
        int shared = 0;
        while (shared < limit && one.getName(shared).equals(other.getName(shared))) {
            shared++;
        }
        return one.equals(other) ? shared + 1 : shared;
    }
}
