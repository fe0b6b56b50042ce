package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigFile;
import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.fix.FixBounds;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.tree.Node;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Says how to bound a pool that Spring sets up. */
final class BoundAdvice {
    private static final String STARTER =
            "; or add " + SpringTypes.STARTER + ", which runs it on a safe pool and insists on a bound";

    private final Pool pool;
    private final Optional<BuiltIn> builtIn;
    private final FixBounds limits;
    private final PoolSettings settings;

    BoundAdvice(Pool pool, Optional<BuiltIn> builtIn, FixBounds limits) {
        this.pool = pool;
        this.builtIn = builtIn;
        this.limits = limits;
        this.settings = pool.settings();
    }

    Suggestion at(Node place, ConfigFiles files) {
        Optional<ConfigFile> file = files.holding(place);
        String type = pool.api().owner();
        if (type.equals(SpringTypes.REDIS_LISTENERS)) {
            return Suggestion.manual(
                    "give the container a bounded executor",
                    "container.setTaskExecutor(" + safePool("redis-listeners") + ");");
        } else if (type.equals(SpringTypes.ADAPTER)) {
            return Suggestion.manual(
                    "give it a bounded pool to wrap", "new ConcurrentTaskExecutor(" + safePool(pool.name()) + ")");
        } else if (pool.kind().isScheduler() && !runsAsyncMethods()) {
            return builtIn.equals(Optional.of(BuiltIn.BOOT_SCHEDULER))
                    ? Suggestion.manual("add " + SpringTypes.STARTER + ", whose scheduler has a bound", "")
                    : Suggestion.manual(
                            "this scheduler cannot be bounded; define a SafeScheduler bean in its place",
                            "SafePools.scheduled(\"" + pool.name() + "\", 1, " + limits.queueCapacity() + ")");
        } else if (file.isPresent() && !pool.kind().isScheduler()) {
            return inFile(file.get(), place);
        } else if (builtIn.isPresent() || pool.kind().isScheduler()) {
            return forBuiltIn(builtIn.orElse(BuiltIn.BOOT_SCHEDULER));
        }
        return Suggestion.manual(
                "bound both its queue and its threads, in the code or in the application's properties; for example, to "
                        + limits.queueCapacity() + " tasks and " + maxThreads()
                        + (maxThreads() == 1 ? " thread" : " threads"),
                "");
    }

    private boolean runsAsyncMethods() {
        return pool.usage().submissions().any(Submission::isHandedOverByProxy);
    }

    private String safePool(String name) {
        return "SafePools.fixed(\"" + name + "\", " + BootSettings.CORE_SIZE + ", " + limits.queueCapacity() + ")";
    }

    private Suggestion forBuiltIn(BuiltIn which) {
        if (which == BuiltIn.BOOT_EXECUTOR) {
            return Suggestion.manual(
                    "bound it in the application's properties" + STARTER,
                    (limits.basis().isEmpty() ? "" : "# " + limits.basis() + "\n") + BootSettings.CAPACITY + "="
                            + limits.queueCapacity() + "\n" + BootSettings.MAX + "=" + maxThreads());
        }
        String name = which == BuiltIn.MVC_FALLBACK ? "applicationTaskExecutor" : "taskExecutor";
        String bean = "@Bean\nThreadPoolTaskExecutor " + name + "() {\n"
                + "    ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();\n"
                + "    executor.setCorePoolSize(" + BootSettings.CORE_SIZE + ");\n"
                + "    executor.setMaxPoolSize(" + BootSettings.CORE_SIZE + ");\n"
                + "    executor.setQueueCapacity(" + limits.queueCapacity() + ");\n"
                + "    return executor;\n}";
        return Suggestion.manual(
                which == BuiltIn.MVC_FALLBACK
                        ? "define a bounded executor; Boot takes the bean of this name, and plain Spring the one"
                                + " that `configureAsyncSupport` sets"
                        : "give `@Async` a bounded executor of this name; in Boot, " + SpringTypes.STARTER
                                + " does that too",
                bean);
    }

    /** Behind a queue without a bound, the pool has never had more than its core threads. */
    private long maxThreads() {
        Quantity core = settings.core();
        long least = core.isConstant() ? Math.max(1, (long) core.low(1)) : limits.maxThreads();
        return settings.mayQueueWithoutBound() ? least : Math.max(least, limits.maxThreads());
    }

    private Suggestion inFile(ConfigFile file, Node place) {
        Map<Setting, Long> wanted = new EnumMap<>(Setting.class);
        if (settings.mayQueueWithoutBound()) {
            wanted.put(Setting.CAPACITY, (long) limits.queueCapacity());
        }
        if (settings.max().mayBeUnlimited()) {
            wanted.put(Setting.MAX, maxThreads());
        }
        String advice = "bound its " + (wanted.containsKey(Setting.CAPACITY) ? "queue" : "threads")
                + (builtIn.isPresent() ? STARTER : "");
        Optional<ConfigEdit> edit =
                new ConfigEditor(file, pool, builtIn.isPresent()).setting(wanted, place, limits.basis());
        if (edit.isEmpty()) {
            return Suggestion.manual(advice, "");
        } else if (settings.rejection().isSilent()) {
            String hazard = "a bound would wake its rejection policy, which drops tasks in silence";
            return new Suggestion(advice, edit.get().shown(), Grade.MANUAL, hazard, null, List.of(), List.of());
        }
        String check = wanted.containsKey(Setting.CAPACITY)
                ? String.format(Locale.ROOT, "check that %,d waiting tasks are enough", limits.queueCapacity())
                : "check that " + maxThreads() + " threads are enough";
        if (wanted.keySet().equals(Set.of(Setting.CAPACITY)) && settings.max().isAlways(">", settings.core())) {
            check += ", and that the pool may then grow to its maximum";
        }
        return new Suggestion(
                advice,
                edit.get().shown(),
                Grade.UNSAFE,
                check + (settings.blocksAtLimit() ? "; then submitters wait" : "; more tasks are rejected"),
                null,
                edit.get().edits(),
                List.of());
    }
}
