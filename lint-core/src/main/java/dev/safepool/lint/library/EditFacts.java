package dev.safepool.lint.library;

/** The facts on which proofs and hazards rest. */
final class EditFacts implements LibraryModel {
    @Override
    public void describe(Facts facts) {
        threads(facts);
        collections(facts);
        schedulers(facts);
        facts.type(Types.FUTURE).does("get isDone state exceptionNow", EditRole.READS_OUTCOME);
        facts.type("org.springframework.context.annotation.Bean").is(AnnotationRole.INFERS_DESTROY_METHOD);
    }

    private static void threads(Facts facts) {
        facts.type(Types.THREAD)
                .does("currentThread/0", EditRole.GIVES_CURRENT_THREAD)
                .does("getAllStackTraces/0 enumerate/1", EditRole.LISTS_THREADS)
                .does(
                        "interrupt isInterrupted isAlive isDaemon isVirtual join start sleep yield getId threadId getState"
                                + " getPriority getStackTrace getThreadGroup getContextClassLoader setName setDaemon"
                                + " setPriority setContextClassLoader setUncaughtExceptionHandler"
                                + " getUncaughtExceptionHandler equals hashCode",
                        EditRole.IGNORES_THREAD_NAME)
                .does("setUncaughtExceptionHandler/1 setDefaultUncaughtExceptionHandler/1", EditRole.SETS_THREAD_HOOK);
        facts.type(Types.CONCURRENT + "locks.LockSupport").does("unpark/1", EditRole.IGNORES_THREAD_NAME);
        facts.type(Types.CONCURRENT + "locks.Lock")
                .does(
                        "lock/0 unlock/0 tryLock lockInterruptibly/0 newCondition/0 isLocked/0 isHeldByCurrentThread/0 getHoldCount/0 getQueueLength/0 hasQueuedThreads/0",
                        EditRole.IGNORES_THREAD_NAME);
        facts.type(Types.CONCURRENT + "locks.ReadWriteLock").does("writeLock/0", EditRole.GIVES_OWNED_LOCK);
        facts.type("java.lang.ThreadGroup").does("enumerate list/0", EditRole.LISTS_THREADS);
        facts.type(MethodPattern.ANY_LIBRARY)
                .does("getThreadName/0 getThreadNamePrefix/0 getThreadInfo dumpAllThreads", EditRole.LISTS_THREADS);
        facts.type(MethodPattern.ANYONE).does("beforeExecute/2 uncaughtException/2", EditRole.RECEIVES_THREAD);
        facts.type(Types.THREAD_POOL).does("getThreadFactory/0", EditRole.READS_FACTORY);
        facts.type("java.lang.ThreadLocal")
                .does("set/1", EditRole.SETS_THREAD_STATE)
                .does("remove/0", EditRole.CLEARS_THREAD_STATE);
    }

    private static void schedulers(Facts facts) {
        facts.type(Types.SCHEDULED_POOL)
                .does("setExecuteExistingDelayedTasksAfterShutdownPolicy/1", EditRole.KEEPS_DELAYED_TASKS)
                .does("setContinueExistingPeriodicTasksAfterShutdownPolicy/1", EditRole.KEEPS_PERIODIC_TASKS);
        facts.type(Types.TIMER)
                .does("schedule scheduleAtFixedRate", EditRole.SETS_TIMER)
                .does("schedule/3", EditRole.REPEATS_AFTER_DELAY)
                .does("cancel/0", EditRole.ENDS_TIMER);
        facts.type("java.util.TimerTask").does("cancel/0 scheduledExecutionTime/0", EditRole.NEEDS_TIMER);
    }

    private static void collections(Facts facts) {
        facts.type("java.util.Arrays").does("asList copyOf copyOfRange", EditRole.HAS_FIXED_SIZE);
        facts.types("java.util.", "List Set").does("of copyOf", EditRole.HAS_FIXED_SIZE);
        facts.type("java.util.Collections").does("nCopies singleton singletonList", EditRole.HAS_FIXED_SIZE);
        facts.type(Types.STRING).does("split toCharArray", EditRole.HAS_FIXED_SIZE);
        facts.types("java.util.", "ArrayList LinkedList ArrayDeque HashSet Vector")
                .does(MethodPattern.CONSTRUCTOR, EditRole.MAKES_OWN_COLLECTION);
        facts.type("java.util.EnumSet").does("of copyOf allOf noneOf", EditRole.MAKES_OWN_COLLECTION);
        facts.type("java.nio.file.Files").does("readAllLines", EditRole.MAKES_OWN_COLLECTION);
        facts.type(Types.COLLECTION)
                .does(
                        "add addAll addFirst addLast remove removeAll removeIf retainAll clear set sort contains",
                        EditRole.KEEPS_COLLECTION_PRIVATE);
    }
}
