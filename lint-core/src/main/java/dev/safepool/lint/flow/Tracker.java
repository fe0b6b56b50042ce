package dev.safepool.lint.flow;

import dev.safepool.lint.library.Types;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.resolve.TypeNames;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.search.Memos;
import dev.safepool.lint.tree.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Follows values of one kind forward, such as pools or futures, and remembers what it has found behind each field. */
public final class Tracker {
    private final Values values;
    private final Predicate<Expr.Invocation> carries;
    private final List<String> types;
    private Memo<UseSegment.Meeting, UseSegment> shared = new Memo<>();

    /** A library call that passes the test hands such a value on in its result. */
    public Tracker(Values values, Predicate<Expr.Invocation> carries) {
        this(values, carries, List.of());
    }

    /** For values that have one of these types. */
    public Tracker(Values values, Predicate<Expr.Invocation> carries, List<String> types) {
        this.types = types;
        this.values = values;
        this.carries = carries;
    }

    /** For one that lasts as long as its model, and whose results do not. */
    public void forgetWith(Memos memos) {
        shared = memos.add();
    }

    private boolean mayHold(Type type) {
        TypeNames names = values.resolver.types();
        return types.isEmpty()
                || type.isUnknown()
                || type.name().equals(Types.OBJECT)
                || types.stream().anyMatch(own -> names.isA(type, own) || names.isA(Type.named(own), type.name()));
    }

    /** Ends where a method returns the value to a caller that its frame does not name. */
    public Uses follow(Value value) {
        return follow(value, false);
    }

    public Uses followToAllCallers(Value value) {
        return follow(value, true);
    }

    private Uses follow(Value value, boolean toAllCallers) {
        List<UseSegment> stretches = new ArrayList<>(
                List.of(new ForwardFlow(values, carries, this::mayHold, false).from(value, toAllCallers)));
        Set<UseSegment.Meeting> seen = new HashSet<>();
        for (int next = 0; next < stretches.size(); next++) {
            for (UseSegment.Meeting meeting : stretches.get(next).meetings) {
                if (seen.add(meeting)) {
                    stretches.add(shared.answer(
                            meeting, key -> new ForwardFlow(values, carries, this::mayHold, true).from(meeting)));
                }
            }
        }
        return new Uses(stretches);
    }
}
