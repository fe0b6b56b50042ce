package dev.safepool.lint.load;

import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.tree.Node;
import java.util.List;
import java.util.stream.Stream;

/** The most times that something happens, or the most tasks that a pool holds at once. */
public sealed interface Bound {
    long VAST = PoolQueue.VAST;

    /** Only what is proven makes a fix safe. */
    enum Basis {
        PROVEN,
        ASSUMED;

        Basis and(Basis other) {
            return this == PROVEN ? other : this;
        }
    }

    /**
     * A number that the source does not give.
     *
     * @param each what there are so many of, such as "each of its threads"
     * @param code an expression for it that holds where the pool is made, or the empty string
     *
     */
    record Measure(String each, String code, Source source) {
        enum Source {
            CONFIGURATION,
            /** It grows with the program's data, and so bounds nothing. */
            DATA,
            /** What lies in memory already, and is awaited, cannot pile up. It may still be much. */
            AWAITED_DATA
        }

        Measure awaited() {
            return source == Source.DATA ? new Measure(each, code, Source.AWAITED_DATA) : this;
        }

        static Measure of(String each) {
            return new Measure(each, "", Source.CONFIGURATION);
        }
    }

    record Constant(long count, Basis basis) implements Bound {}

    /** At most so many for each unit of the measures. */
    record Symbolic(long count, List<Measure> measures, Basis basis) implements Bound {}

    /** The driver repeats it without end. */
    record Open(Node driver) implements Bound {}

    /** Nothing shows how often this code runs. */
    record Unknown(Node lostAt) implements Bound {}

    static Bound proven(long count) {
        return new Constant(count, Basis.PROVEN);
    }

    static Bound assumed(long count) {
        return new Constant(count, Basis.ASSUMED);
    }

    static Bound oneFor(Measure measure, Basis basis) {
        return new Symbolic(1, List.of(measure), basis);
    }

    default boolean isFinite() {
        return this instanceof Constant || this instanceof Symbolic;
    }

    default boolean isAtMost(long most) {
        return this instanceof Constant constant && constant.count <= most;
    }

    default boolean growsWithData() {
        return measures().stream().anyMatch(measure -> measure.source == Measure.Source.DATA);
    }

    default boolean isBatchOfData() {
        return measures().stream().anyMatch(measure -> measure.source == Measure.Source.AWAITED_DATA);
    }

    default long count() {
        return VAST;
    }

    default List<Measure> measures() {
        return List.of();
    }

    default Basis basis() {
        return Basis.ASSUMED;
    }

    default Bound assumed() {
        return isFinite() ? with(count(), measures(), Basis.ASSUMED) : this;
    }

    default Bound plus(Bound other) {
        if (!isFinite() || !other.isFinite()) {
            return isFinite() ? other : this;
        } else if (isAtMost(0) || other.isAtMost(0)) {
            Bound rest = isAtMost(0) ? other : this;
            return with(rest.count(), rest.measures(), basis().and(other.basis()));
        }
        // A constant is taken for so many of a measure, which holds unless that is zero.
        return join(other, count() + other.count(), measures().equals(other.measures()));
    }

    default Bound times(Bound other) {
        if (isAtMost(0) || other.isAtMost(0)) {
            return isAtMost(0) ? this : other;
        } else if (!isFinite() || !other.isFinite()) {
            return isFinite() ? other : this;
        }
        return join(
                other,
                count() * other.count(),
                measures().isEmpty() || other.measures().isEmpty());
    }

    private Bound join(Bound other, long count, boolean isExact) {
        List<Measure> both = Stream.concat(measures().stream(), other.measures().stream())
                .distinct()
                .toList();
        return with(Math.min(count, VAST), both, isExact ? basis().and(other.basis()) : Basis.ASSUMED);
    }

    private static Bound with(long count, List<Measure> measures, Basis basis) {
        return measures.isEmpty() ? new Constant(count, basis) : new Symbolic(count, measures, basis);
    }
}
