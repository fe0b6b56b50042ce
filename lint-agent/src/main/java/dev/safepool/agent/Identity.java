package dev.safepool.agent;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A key that neither keeps its object alive nor calls it. */
final class Identity extends WeakReference<Object> {
    private final int hash;

    Identity(Object object) {
        super(object);
        hash = System.identityHashCode(object);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        Object object = get();
        return other == this || (object != null && other instanceof Identity && ((Identity) other).get() == object);
    }
}
