package dev.safepool.lint.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Finds the step that dominates each other one, by refining a first guess until nothing changes. */
final class Dominators {
    private Dominators() {}

    /** Also numbers the steps that can be reached, and fills in their predecessors. */
    static void compute(Vertex entry) {
        List<Vertex> postOrder = postOrder(entry);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int i = postOrder.size() - 2; i >= 0; i--) {
                Vertex step = postOrder.get(i);
                Vertex dominator = null;
                // No one asks what dominates an exit, and nearly every step leads to one.
                for (Vertex before : step.next.isEmpty() ? List.<Vertex>of() : step.previous) {
                    if (before == entry || before.dominator != null) {
                        dominator = dominator == null ? before : meet(dominator, before);
                    }
                }
                changed |= dominator != step.dominator;
                step.dominator = dominator;
                step.lastGuard = dominator == null || dominator.guard != null ? dominator : dominator.lastGuard;
            }
        }
    }

    /** The last step that dominates both. */
    static Vertex meet(Vertex one, Vertex other) {
        Vertex a = one;
        Vertex b = other;
        while (a != b) {
            if (a.order < b.order) {
                a = Objects.requireNonNull(a.dominator);
            } else {
                b = Objects.requireNonNull(b.dominator);
            }
        }
        return a;
    }

    private static List<Vertex> postOrder(Vertex entry) {
        record Visit(Vertex step, Iterator<Vertex> successors) {}
        List<Vertex> order = new ArrayList<>();
        Deque<Visit> path =
                new ArrayDeque<>(List.of(new Visit(entry, entry.successors().iterator())));
        while (!path.isEmpty()) {
            Visit visit = path.element();
            if (visit.successors.hasNext()) {
                Vertex next = visit.successors.next();
                next.previous.add(visit.step);
                if (next.previous.size() == 1) {
                    path.push(new Visit(next, next.successors().iterator()));
                }
            } else {
                path.pop().step.order = order.size();
                order.add(visit.step);
            }
        }
        return order;
    }
}
