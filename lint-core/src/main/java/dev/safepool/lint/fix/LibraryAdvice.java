package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.library.LibraryPool;
import dev.safepool.lint.model.Pool;
import java.util.Optional;

/** Advice for a library's pool, in that library's terms. The pool has to stay what it is, so a person makes the edit. */
final class LibraryAdvice {
    static final Suggestion LOUD = Suggestion.manual(
            "use the library's policy that throws, or the one that runs the task in its submitter", "");

    private final Pool pool;
    private final LibraryPool.Terms terms;
    private final FixBounds limits;

    private LibraryAdvice(Pool pool, LibraryPool.Terms terms, FixBounds limits) {
        this.pool = pool;
        this.terms = terms;
        this.limits = limits;
    }

    static Optional<LibraryAdvice> of(Pool pool, FixBounds limits) {
        return pool.library().map(library -> new LibraryAdvice(pool, library.terms(), limits));
    }

    Suggestion bounded() {
        return say(pool.settings().mayQueueWithoutBound() ? terms.boundQueue() : terms.limitThreads());
    }

    Suggestion named() {
        return say(terms.nameThreads());
    }

    Optional<Suggestion> stopped(String when) {
        return terms.stop().isEmpty()
                ? Optional.empty()
                : Optional.of(say("call " + terms.stop() + "() on it " + when));
    }

    private Suggestion say(String advice) {
        return Suggestion.manual(
                advice.replace("CAPACITY", Literals.of(limits.queueCapacity()))
                        .replace("THREADS", Integer.toString(limits.maxThreads()))
                        .replace("NAME", pool.name()),
                "");
    }
}
