package dev.safepool.lint.flow;

/** Where a value may come from, with a truth value for the counts of CPUs at which it may. */
record Origin(Value value, Quantity when) {
    static Origin always(Value value) {
        return new Origin(value, Quantity.TRUE);
    }
}
