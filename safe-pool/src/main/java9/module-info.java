/** Thread pools and queues that are always bounded. */
module dev.safepool {
    requires java.logging;
    requires java.management;

    exports dev.safepool;
}
