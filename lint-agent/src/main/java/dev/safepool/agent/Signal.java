package dev.safepool.agent;

/** A latch whose waiters need no room in the heap. */
final class Signal {
    private boolean isGiven;

    synchronized void give() {
        isGiven = true;
        notifyAll();
    }

    /** Whether it is given. It may return early. */
    @SuppressWarnings("WaitNotInLoop") // To each caller, an early return is as good as a late one.
    synchronized boolean await(long millis) {
        try {
            if (!isGiven) {
                wait(millis);
            }
        } catch (InterruptedException stray) {
            // An application that interrupts every thread does not mean the agent's.
        }
        return isGiven;
    }
}
