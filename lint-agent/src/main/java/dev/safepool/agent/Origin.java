package dev.safepool.agent;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a pool comes from. Pools of one origin are recorded together. */
final class Origin {
    private static final int DEPTH = 12;

    final List<String> frames;

    /** The class whose {@code main} is on the stack, or empty. It tells one application's default pools from another's. */
    final String main;

    /** The name of the Spring bean that holds the pool, or empty. */
    final String bean;

    private Origin(List<String> frames, String main, String bean) {
        this.frames = frames;
        this.main = main;
        this.bean = bean;
    }

    static Origin of(StackTraceElement[] stack) {
        List<String> frames = new ArrayList<>();
        boolean inJdkPool = true;
        for (StackTraceElement frame : stack) {
            inJdkPool &= Stacks.isAgent(frame) || frame.getClassName().startsWith("java.util.concurrent.");
            if (inJdkPool) {
                frames.clear(); // Of these, only the one that was called from outside tells anything.
            }
            if (!Stacks.isAgent(frame) && !Stacks.isReflection(frame)) {
                frames.add(Stacks.text(frame));
            }
            // Who happens to use a class first has no part in its static pools.
            if (frames.size() == DEPTH || frame.getMethodName().equals("<clinit>")) {
                break;
            }
        }
        for (StackTraceElement frame : stack) {
            if (frame.getMethodName().equals("main")) {
                return new Origin(frames, frame.getClassName(), "");
            }
        }
        return new Origin(frames, "", "");
    }

    Origin inBean(String name) {
        return new Origin(frames, main, name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Origin && frames.equals(((Origin) other).frames) && bean.equals(((Origin) other).bean);
    }

    @Override
    public int hashCode() {
        return 31 * frames.hashCode() + bean.hashCode();
    }
}
