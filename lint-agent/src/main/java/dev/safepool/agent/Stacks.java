package dev.safepool.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Turns stack frames into text, which holds on to no class. */
final class Stacks {
    private static final int DEPTH = 32;

    private Stacks() {}

    static String text(StackTraceElement frame) {
        return frame.getClassName() + "." + frame.getMethodName() + ":" + Math.max(0, frame.getLineNumber());
    }

    /** Where a thread is now. */
    static List<String> top(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(frame -> !isReflection(frame))
                .limit(DEPTH)
                .map(Stacks::text)
                .collect(Collectors.toList());
    }

    /** Which task a worker ran: the outermost frames that are not the JDK's. */
    static List<String> bottom(Throwable failure) {
        StackTraceElement[] stack = failure.getStackTrace();
        if (stack == null) {
            return new ArrayList<>(); // A mock has none.
        }
        List<String> frames = Arrays.stream(stack)
                .filter(frame -> !frame.getClassName().startsWith("java.") && !isReflection(frame))
                .map(Stacks::text)
                .collect(Collectors.toList());
        return new ArrayList<>(frames.subList(Math.max(0, frames.size() - DEPTH), frames.size()));
    }

    static boolean isAgent(StackTraceElement frame) {
        return frame.getClassName().startsWith("dev.safepool.agent.");
    }

    /** These frames change as a call gets hot. */
    static boolean isReflection(StackTraceElement frame) {
        String type = frame.getClassName();
        return type.startsWith("jdk.internal.reflect.") || type.startsWith("sun.reflect.");
    }
}
