package dev.safepool.agent;

import java.lang.instrument.Instrumentation;

/** Puts the agent's parts together. Public only for {@link Agent}, which is in another class loader. */
public final class Startup {
    private Startup() {}

    public static void run(String words, Instrumentation instrumentation) {
        Fuse fuse = new Fuse();
        try {
            AgentOptions options = new AgentOptions(words);
            Recorder recorder = new Recorder();
            Bridge.define(instrumentation, recorder, fuse);
            new Weaver(fuse).install(instrumentation);
            new Routine(recorder, new RecordingFile(options.output), options.everyMillis, fuse).start();
        } catch (Throwable fault) {
            fuse.blow("it cannot start", fault);
        }
    }
}
