package dev.safepool.lint.library;

/** Names that mean the same in the JDK and in nearly every library. A project's own method does what its body says. */
final class Conventions implements LibraryModel {
    @Override
    public void describe(Facts facts) {
        containers(facts);
        logging(facts);
        facts.type(MethodPattern.ANY_LIBRARY)
                .does("propagate throwIfUnchecked rethrow sneakyThrow throwUnchecked", EffectRole.RETHROWS)
                .does("format size/0 valueOf remainingCapacity/0 currentThread/0", EffectRole.READS)
                .does("addListener", EffectRole.ADDS_LISTENER);
        facts.type(MethodPattern.ANYONE)
                .does("get* is* to*", EffectRole.READS)
                // A project's copy of one of these does the same, behind any number of checks.
                .does("requireNonNull checkNotNull verifyNotNull", ContainerRole.STANDS_FOR_ARGUMENT)
                .does("customize configure accept apply bind copyProperties", PoolRole.CONFIGURES);
        facts.type("*Executor*").does(MethodPattern.CONSTRUCTOR, PoolRole.WRAPS);
        facts.type("*Factory").is(TypeRole.THREAD_FACTORY);
        facts.type("*Policy", Types.REJECTION_HANDLER).is(TypeRole.REJECTION_HANDLER);
        facts.type("*.CanIgnoreReturnValue").is(AnnotationRole.MAY_IGNORE_RESULT);
    }

    private static void containers(Facts facts) {
        String visits =
                "forEach forEachOrdered forEachRemaining ifPresent map mapToInt mapToLong flatMap filter anyMatch"
                        + " allMatch removeIf";
        facts.type(MethodPattern.ANY_LIBRARY)
                .does(
                        "add addFirst addLast offer push put putIfAbsent set getAndSet compareAndSet replace",
                        ContainerRole.STORES)
                .does("addAll/1 putAll/1", ContainerRole.STORES_ALL)
                .does("getOrDefault orElse requireNonNullElse firstNonNull", ContainerRole.FALLS_BACK)
                .does("asList of ofNullable singleton singletonList newArrayList", ContainerRole.GATHERS)
                .does(
                        "get getFirst getLast getOrDefault getValue getKey getAndSet remove poll take pop peek next orElse"
                                + " orElseGet orElseThrow",
                        ContainerRole.RETRIEVES)
                .does(
                        "stream parallelStream parallel boxed iterator values keySet entrySet subList filter sorted limit collect toList"
                                + " toArray copyOf unmodifiableList findFirst findAny",
                        ContainerRole.VIEWS)
                .does(visits + " mapToObj peek noneMatch", ContainerRole.VISITS, ContainerRole.RUNS_AT_ONCE)
                .does("computeIfAbsent compute orElseGet doAs doPrivileged", ContainerRole.RUNS_AT_ONCE)
                .does("map mapToObj", ContainerRole.MAPS)
                .does("forEach forEachOrdered forEachRemaining mapToObj", ContainerRole.VISITS_ALL)
                .does("asList of", ContainerRole.GATHERS_FOR_GOOD)
                .does("compareAndSet/2", ContainerRole.SETS_IF_EQUAL)
                .does("getAndSet/1", ContainerRole.SWAPS)
                .does("setDaemon daemon", ThreadRole.SETS_DAEMON)
                .does("next", ContainerRole.MAY_GIVE_ENTRY)
                .does("computeIfAbsent compute", ContainerRole.COMPUTES, ContainerRole.RETRIEVES)
                .does(
                        "size isEmpty isPresent contains containsKey containsValue indexOf hasNext clear addAll putAll removeAll count toString",
                        ContainerRole.KEEPS_ELEMENTS)
                .does("new* synchronized*", ContainerRole.MAKES_CONTAINER)
                .does("size/0", ContainerRole.MEASURES)
                .does("size/0 isEmpty/0 get", ContainerRole.ONLY_READS);
        facts.type(MethodPattern.ANYONE)
                .does(
                        "forEach forEachOrdered forEachRemaining ifPresent peek execute thenRun thenAccept whenComplete"
                                + " scheduleAtFixedRate scheduleWithFixedDelay",
                        ContainerRole.CONSUMES);
    }

    private static void logging(Facts facts) {
        String logs = "trace debug info warn warning error fatal severe fine finer finest log print println printf"
                + " printStackTrace isTraceEnabled isDebugEnabled isInfoEnabled isWarnEnabled isErrorEnabled isLoggable"
                + " getLogger atInfo atWarn atWarning atError atSevere";
        // Many projects have a logging facade of their own, and name it so.
        facts.type(MethodPattern.ANY_LIBRARY, "*Logger*", "*Log", "*LogUtil*", "*Logs")
                .does(logs, EffectRole.LOGS);
        // Code that only observes a program is written not to fail it.
        facts.type(
                        "*MDC",
                        "*.ThreadContext",
                        "*Stopwatch*",
                        "*StopWatch*",
                        "*Tracer",
                        "*.Span",
                        "*Counter",
                        "*.Meter",
                        "*.Histogram",
                        "*.DistributionSummary",
                        "*.Timer.Context",
                        "*.Timer.Sample")
                .does("*", EffectRole.CANNOT_FAIL);
        facts.type("*Timer").does("start/0 time/0 record update", EffectRole.CANNOT_FAIL);
        facts.type("*.Transaction").does("complete/0 setStatus addData", EffectRole.CANNOT_FAIL);
    }
}
