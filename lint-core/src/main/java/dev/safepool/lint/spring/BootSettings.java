package dev.safepool.lint.spring;

import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.MethodPattern;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Synthesizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code spring.task.*} and the starter's own properties do to the pools that are made from them. */
final class BootSettings {
    static final String EXECUTION = "spring.task.execution.";
    static final String CAPACITY = EXECUTION + "pool.queue-capacity";
    static final String MAX = EXECUTION + "pool.max-size";
    static final String SCHEDULER_SIZE = "spring.task.scheduling.pool.size";
    static final String STARTER_POOLS = "safe-pool.pools";
    static final long CORE_SIZE = 8;

    private static final String LIMIT = "simple.concurrency-limit";
    private static final long STARTER_SCHEDULER_CAPACITY = 10_000;
    private static final long STARTER_VIRTUAL_SCHEDULER_THREADS = 256;

    private final Map<List<Object>, Expr> defaults = new HashMap<>();

    /** The class that Spring makes, and how it grows and queues. */
    static PoolApi apiOf(BuiltIn builtIn, Profile profile) {
        boolean starter = profile.hasStarter();
        boolean virtual = isVirtual(profile);
        return switch (builtIn) {
            case BOOT_EXECUTOR ->
                starter
                        ? api(Types.SAFE_POOL, PoolKind.SAFE_POOL)
                        : virtual
                                ? api(SpringTypes.SIMPLE, PoolKind.SPRING_SIMPLE)
                                : api(SpringTypes.POOL, PoolKind.SPRING_POOL);
            case BOOT_SCHEDULER ->
                starter
                        ? api(Types.SAFE_SCHEDULER, PoolKind.SAFE_SCHEDULER)
                        : virtual
                                ? api(SpringTypes.SIMPLE_SCHEDULER, PoolKind.THREAD_PER_TASK)
                                : api(SpringTypes.SCHEDULER, PoolKind.SPRING_SCHEDULER);
            case ASYNC_FALLBACK, MVC_FALLBACK -> api(SpringTypes.SIMPLE, PoolKind.SPRING_SIMPLE);
            case SCHEDULER_FALLBACK -> api(Types.SCHEDULED_POOL, PoolKind.SPRING_SCHEDULER);
        };
    }

    static PoolApi api(String type, PoolKind kind) {
        return new PoolApi(type, MethodPattern.CONSTRUCTOR, kind, List.of());
    }

    static boolean isVirtual(Profile profile) {
        return profile.application.mayUseVirtualThreads() && profile.isOn("spring.threads.virtual.enabled");
    }

    void configure(BuiltIn builtIn, PoolKind kind, Node site, SetupDraft draft) {
        draft.byDefault(Setting.NAME, literal(site, builtIn.containerOrigin().name()));
        if (builtIn == BuiltIn.BOOT_EXECUTOR || builtIn == BuiltIn.BOOT_SCHEDULER) {
            configure(kind, site, draft);
        }
    }

    /** As Boot sets up its own bean of this kind, and the builder that it lets code have. */
    void configure(PoolKind kind, Node site, SetupDraft draft) {
        switch (kind) {
            case SPRING_POOL -> sizes(EXECUTION + "pool.", site, draft);
            case SAFE_POOL -> {
                starterPool(EXECUTION + "pool.", site, draft);
                if (isVirtual(draft.profile)
                        && !draft.profile.text(EXECUTION + LIMIT).startsWith("-")) {
                    draft.bindIfGiven(Setting.THREADS, EXECUTION + LIMIT);
                }
            }
            case SPRING_SIMPLE -> {
                draft.byDefault(Setting.VIRTUAL, literal(site, isVirtual(draft.profile)));
                draft.bindIfGiven(Setting.MAX, EXECUTION + LIMIT);
            }
            case SPRING_SCHEDULER -> draft.bindIfGiven(Setting.THREADS, SCHEDULER_SIZE);
            case SAFE_SCHEDULER -> {
                boolean virtual = isVirtual(draft.profile);
                draft.byDefault(Setting.THREADS, literal(site, virtual ? STARTER_VIRTUAL_SCHEDULER_THREADS : 1L));
                draft.byDefault(Setting.CAPACITY, literal(site, STARTER_SCHEDULER_CAPACITY));
                if (!virtual) {
                    draft.bindIfGiven(Setting.THREADS, SCHEDULER_SIZE);
                }
                draft.bindIfGiven(Setting.CAPACITY, "safe-pool.scheduling.queue-capacity");
            }
            default -> {}
        }
        if (draft.profile.isBroken) {
            forget(site, draft);
        }
    }

    /** Leaves the sizes unknown. */
    void forget(Node site, SetupDraft draft) {
        draft.refusal = Optional.empty();
        Stream.of(Setting.THREADS, Setting.CAPACITY).forEach(setting -> draft.bind(setting, literal(site, "")));
    }

    private void sizes(String prefix, Node site, SetupDraft draft) {
        draft.byDefault(Setting.CORE, literal(site, CORE_SIZE));
        draft.byDefault(Setting.CORE_TIMEOUT, literal(site, true));
        draft.bindIfGiven(Setting.CORE, prefix + "core-size");
        draft.bindIfGiven(Setting.MAX, prefix + "max-size");
        draft.bindIfGiven(Setting.CAPACITY, prefix + "queue-capacity");
        draft.bindIfGiven(Setting.CORE_TIMEOUT, prefix + "allow-core-thread-timeout");
    }

    /** The starter takes the core size for a maximum that is not given, and refuses a queue without a bound. */
    void starterPool(String prefix, Node site, SetupDraft draft) {
        sizes(prefix, site, draft);
        if (prefix.startsWith(STARTER_POOLS)
                && Profile.typed(draft.profile.text(prefix + "max-size")) instanceof Long max) {
            draft.byDefault(Setting.CORE, literal(site, Math.min(CORE_SIZE, max)));
        }
        Value capacity = draft.bound.get(Setting.CAPACITY);
        if (capacity == null) {
            draft.refusal = Optional.of(new Setup.Clue(
                    site, "has no `" + prefix + "queue-capacity`, so safe-pool's starter refuses to start"));
        } else if (capacity.node() instanceof Expr.Literal given
                && Objects.equals(given.value, (long) Integer.MAX_VALUE)) {
            draft.refusal = Optional.of(
                    new Setup.Clue(given, "has a queue without a bound, so safe-pool's starter refuses to start"));
        }
    }

    /** It covers no text, since nobody wrote it. */
    private Expr literal(Node site, Object value) {
        Synthesizer make = new Synthesizer(site.start);
        return defaults.computeIfAbsent(List.of(site, value), key -> Synthesizer.within(site, make.literal(value)));
    }
}
