package dev.safepool.lint.library;

/** What an argument of a pool's constructor, factory or setter stands for. */
public enum Setting {
    /** Both the core and the maximum size. */
    THREADS,
    CORE,
    MAX,
    KEEP_ALIVE,
    TIME_UNIT,
    QUEUE,
    CAPACITY,
    FACTORY,
    HANDLER,
    /** Only the argument's type tells which overload is called. */
    FACTORY_OR_HANDLER,
    NAME,
    /** Nothing that the analysis knows of. */
    OTHER,
    /** Whether its threads are virtual. */
    VIRTUAL,
    CORE_TIMEOUT
}
