package dev.safepool.lint.search;

/** Each way in which the analysis bounds its own work. They count steps and not time. All but the look for evidence are far above real code. */
public enum Limit {
    VALUE_STEPS(100_000, "working out one value took more than %,d steps"),
    VALUE_DEPTH(2_000, "a value passes through more than %,d expressions in a row"),
    USES(200_000, "a value goes to more than %,d places"),
    FACTORY_DEPTH(200, "more than %,d factories or constructors lead to the pool"),
    FACTORY_CALLS(20_000, "more than %,d chains of calls lead to the pool"),
    CALLERS(50_000, "more than %,d calls lead to this code"),
    CALLEES(400_000, "a task makes more than %,d calls"),
    EVIDENCE(40, "none of the %,d nearest calls shows what drives this code"),
    FLOW_GRAPH(2_000_000, "a method's control flow has more than %,d steps");

    final int usual;
    final String reason;

    Limit(int usual, String reason) {
        this.usual = usual;
        this.reason = reason;
    }
}
