package dev.safepool.lint.library;

/** When a framework, or a convention, has a project's method called or its class made. Annotations have these too. */
public enum LifecycleRole implements Role {
    /** A container makes one object of the class. */
    COMPONENT,
    /** The container makes an object for each use, request or session. */
    SHORT_SCOPE,
    /** The bean method is called for each user, unless it also has a scope. */
    UNSCOPED,
    /** Names a scope, which is short unless it is the default. */
    NAMED_SCOPE,
    /** A container calls it once for each object. */
    SETS_UP,
    /** By convention its owner calls it once, to start the object. */
    STARTS,
    STOPS,
    /** Of those, one that is called when the whole application stops, or the event that says so. */
    STOPS_APPLICATION,
    /** An event that comes once, when the application starts. */
    START_UP_EVENT,
    /** A filter or interceptor, which runs on the thread of a request before its handler does. */
    PRECEDES_REQUEST,
    /** Each of these is called again and again, by something outside the program. */
    ON_REQUEST,
    ON_MESSAGE,
    ON_EVENT,
    ON_TIMER
}
