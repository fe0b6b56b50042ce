package dev.safepool.lint.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a search found, and where it stopped early, if it did.
 *
 * <p>A cut search can show that something is there, but never that it is not. So each query here answers from what was
 * found where that settles it, and otherwise throws {@link SearchCut}. Only {@link #soFar} hands out a partial list.
 */
public final class Search<T> {
    private final List<T> found;
    private final @Nullable Cut cut;

    private Search(List<T> found, @Nullable Cut cut) {
        this.found = found;
        this.cut = cut;
    }

    public static <T> Search<T> complete(List<T> found) {
        return new Search<>(found, null);
    }

    /** Runs a search that adds to a list, and keeps what it had added if it is cut. */
    public static <T> Search<T> run(Consumer<List<T>> search) {
        List<T> found = new ArrayList<>();
        try {
            search.accept(found);
            return new Search<>(found, null);
        } catch (SearchCut stopped) {
            return new Search<>(found, stopped.cut());
        }
    }

    /** The answer to a question, which is empty if a search for it is cut. */
    public static <T> Search<T> answer(Supplier<T> question) {
        return run(found -> found.add(question.get()));
    }

    /** If only one part has anything to say, the result is that very part. */
    public static <T> Search<T> concat(List<Search<T>> parts) {
        List<Search<T>> telling = new ArrayList<>(parts);
        telling.removeIf(part -> part.found.isEmpty() && part.cut == null);
        if (telling.size() == 1) {
            return telling.get(0);
        }
        List<T> found = new ArrayList<>();
        Cut cut = null;
        for (Search<T> part : telling) {
            found.addAll(part.found);
            cut = cut != null ? cut : part.cut;
        }
        return new Search<>(found, cut);
    }

    public Optional<Cut> cut() {
        return Optional.ofNullable(cut);
    }

    /** What was found, which may not be all there is: for evidence and for names, never for a proof. */
    public List<T> soFar() {
        return Collections.unmodifiableList(found);
    }

    /** All there is. */
    public List<T> all() {
        requireComplete();
        return soFar();
    }

    public void requireComplete() {
        if (cut != null) {
            cut.abandon();
        }
    }

    /** Acts on all that was found, and only then throws if there may be more. */
    public void forEach(Consumer<? super T> action) {
        found.forEach(action);
        requireComplete();
    }

    public Optional<T> first(Predicate<? super T> test) {
        for (T candidate : found) {
            if (test.test(candidate)) {
                return Optional.of(candidate);
            }
        }
        requireComplete();
        return Optional.empty();
    }

    public Optional<T> first() {
        return first(any -> true);
    }

    public boolean any(Predicate<? super T> test) {
        return first(test).isPresent();
    }

    public boolean none(Predicate<? super T> test) {
        return !any(test);
    }

    public boolean every(Predicate<? super T> test) {
        return none(test.negate());
    }

    public boolean isEmpty() {
        return first().isEmpty();
    }

    public Search<T> distinct() {
        return new Search<>(found.stream().distinct().toList(), cut);
    }

    public Search<T> filter(Predicate<? super T> test) {
        return transform((element, kept) -> {
            if (test.test(element)) {
                kept.add(element);
            }
        });
    }

    public <R> Search<R> map(Function<? super T, R> mapper) {
        return transform((element, mapped) -> mapped.add(mapper.apply(element)));
    }

    public <R> Search<R> flatMap(Function<? super T, Search<R>> further) {
        return transform((element, mapped) -> further.apply(element).forEach(mapped::add));
    }

    /** A cut on one element does not keep the others from being looked at. */
    private <R> Search<R> transform(BiConsumer<T, List<R>> step) {
        List<R> results = new ArrayList<>();
        Cut first = cut;
        for (T element : found) {
            try {
                step.accept(element, results);
            } catch (SearchCut stopped) {
                first = first != null ? first : stopped.cut();
            }
        }
        return new Search<>(results, first);
    }
}
