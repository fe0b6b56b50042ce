package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Grade;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.QueueApi;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolNames;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Suggests what should take the place of flagged code. */
public final class Replacements {
    private final Model model;
    private final FixBounds limits;
    private final Hazards hazards;

    /** Several rules may flag one pool, and must then offer the same edit. */
    private final Map<Pool, Suggestion> bounded = new HashMap<>();

    public Replacements(Model model, FixBounds limits) {
        this.model = model;
        this.limits = limits;
        this.hazards = new Hazards(model);
    }

    /** For a pool whose queue or threads have no limit. */
    public Suggestion bounded(Pool pool) {
        return bounded.computeIfAbsent(pool, this::bound);
    }

    private Suggestion bound(Pool pool) {
        SafePoolDesign design = SafePoolDesigner.design(model, pool, limits);
        Optional<Hazard> hazard = new SwapBlockers(model, pool, limits).first().or(() -> hazards.ofBounding(pool));
        Optional<NeverFills.Proof> proof = hazard.isPresent() ? Optional.empty() : proveRoomy(pool, design);

        String advice = (pool.kind().isSpring() ? springAdvice(pool) + ", or " : "") + advice(pool, design);
        String room = proof.map(NeverFills.Proof::capacity).orElseGet(this::capacity);
        BuilderCall call = new BuilderCall(model.resolver(), pool, design, room);
        if (hazard.isPresent()) {
            return hazard.get().forbid(advice, call.shown());
        } else if (proof.isPresent()) {
            return new Suggestion(
                    advice, call.shown(), Grade.SAFE, proof.get().reason(), null, call.edits(""), call.imports());
        }
        String check = whatToCheck(design);
        return new Suggestion(advice, call.shown(), Grade.UNSAFE, check, null, call.edits(check), call.imports());
    }

    private BuilderCall builderFor(Pool pool) {
        return new BuilderCall(model.resolver(), pool, SafePoolDesigner.design(model, pool, limits), capacity());
    }

    private String advice(Pool pool, SafePoolDesign design) {
        if (design.limitsThreads()) {
            return "use a pool with a thread limit";
        } else if (design.keepsQueue()) {
            return "give the queue a capacity of " + capacity() + " where it is made, and use it in a safe pool";
        }
        return "use a " + (pool.kind().isScheduler() ? "scheduler" : "pool") + " with a bounded queue";
    }

    private Optional<NeverFills.Proof> proveRoomy(Pool pool, SafePoolDesign design) {
        NeverFills prover = new NeverFills(model, pool);
        if (design.limitsThreads()) {
            return design.handsOff() ? prover.prove(limits.maxThreads(), false) : Optional.empty();
        }
        return prover.prove(limits.queueCapacity(), !design.keepsQueue());
    }

    private String whatToCheck(SafePoolDesign design) {
        if (design.limitsThreads()) {
            return "check that " + limits.maxThreads() + " threads are enough; more tasks are rejected";
        }
        String whenFull = design.blocks() ? "then submitters wait" : "more are rejected";
        return String.format(
                Locale.ROOT, "check that %,d waiting tasks are enough; %s", limits.queueCapacity(), whenFull);
    }

    private String springAdvice(Pool pool) {
        if (pool.kind() == PoolKind.SPRING_SIMPLE) {
            return "call setConcurrencyLimit(" + limits.maxThreads() + ")";
        }
        return pool.settings().queues().get(0).mayBeUnbounded()
                ? "call setQueueCapacity(" + BuilderCall.literal(limits.queueCapacity()) + ")"
                : "call setMaxPoolSize(" + limits.maxThreads() + ")";
    }

    /** For a pool whose threads have no names. */
    public Suggestion named(Pool pool) {
        String builder = builderFor(pool).shown();
        String advice = "name its threads, as the builder does";
        TypeDecl subclass = pool.subclass();
        Optional<Hazard> hazard = hazards.ofNaming(pool);
        if (hazard.isPresent()) {
            return hazard.get().forbid(advice, builder);
        } else if (pool.kind().isSpring()) {
            return Suggestion.manual(
                    "call setThreadNamePrefix(\"" + pool.name() + "-\"), or use the builder, which names threads",
                    builder);
        } else if (pool.api().declared() != null) {
            return new Hazard(
                            "a library makes the pool, with the factory that it is given",
                            pool.creation().node())
                    .forbid(advice, builder);
        } else if (!pool.isDirect()) {
            return new Hazard(
                            subclass != null
                                    ? "it is a pool subclass, whose constructors may not take a factory"
                                    : "the pool is made by code that other callers may share",
                            pool.creation().node())
                    .forbid(advice, builder);
        }
        Value factory = pool.settings().get(Setting.FACTORY);
        if (factory != null && !factory.equals(pool.settings().argument(Setting.FACTORY))) {
            return new Hazard("its factory is set after the pool is made", factory.node()).forbid(advice, builder);
        }
        NamingEdit naming = new NamingEdit(model.resolver(), pool);
        List<Edit> edits = naming.edits();
        return new Suggestion(
                "name its threads",
                edited(pool.site().span(), edits),
                Grade.SAFE,
                "the edit only names threads",
                null,
                edits,
                naming.imports());
    }

    private static String edited(Span site, List<Edit> edits) {
        List<Edit> within = edits.stream()
                .map(edit -> new Edit(edit.start() - site.start(), edit.end() - site.start(), edit.replacement()))
                .toList();
        return CodeLayout.unindented(site, Rewriter.apply(site.text(), within));
    }

    /** For a pool that drops tasks in silence. */
    public Suggestion loud(Pool pool) {
        PoolSettings settings = pool.settings();
        BuilderCall builder = builderFor(pool);
        Value handler = Objects.requireNonNull(settings.get(Setting.HANDLER));
        String advice =
                "report each dropped task and cancel its future, or choose Overload.reject(), block(...) or callerRuns()";
        Optional<Hazard> hazard = new SwapBlockers(model, pool, limits)
                .first()
                .or(() -> customHandler(handler, settings.rejection()))
                .or(() -> hazards.ofNaming(pool));
        if (hazard.isEmpty() && (settings.max().mayBeUnlimited() || settings.mayQueueWithoutBound())) {
            hazard = Hazard.at("a bound would wake this handler, which does not throw", handler.node());
        }
        if (hazard.isEmpty() && !handler.equals(settings.argument(Setting.HANDLER))) {
            hazard = Hazard.at("the handler is set after the pool is made", handler.node());
        }
        String check = "check that dropping tasks is acceptable; their futures are now cancelled";
        return hazard.map(seen -> seen.forbid(advice, builder.shown()))
                .orElseGet(() -> new Suggestion(
                        advice, builder.shown(), Grade.UNSAFE, check, null, builder.edits(check), builder.imports()));
    }

    /** For a call that gives a pool a handler that drops tasks in silence. */
    public Suggestion loud(Expr.Invocation setter, Rejection rejection, String poolName) {
        TypeSpeller types = new TypeSpeller(model.resolver(), setter);
        Expr handler = setter.arguments.get(0);
        String code = BuilderCall.loudDiscard(types, rejection, poolName);
        String advice = "report each dropped task, or choose Overload.reject(), block(...) or callerRuns()";
        String check = "check that dropping tasks is acceptable; one that has a future is now rejected";
        List<String> lines = new ArrayList<>(List.of("", "// TODO: " + check, code));
        lines.addAll(1, CodeLayout.comments(handler, List.of()));
        Edit edit = new Edit(handler.span().start(), handler.span().end(), CodeLayout.chain(setter, lines));
        return customHandler(new Value(handler, Frame.NONE), rejection)
                .map(seen -> seen.forbid(advice, code))
                .orElseGet(
                        () -> new Suggestion(advice, code, Grade.UNSAFE, check, null, List.of(edit), types.imports()));
    }

    private static Optional<Hazard> customHandler(Value handler, Rejection rejection) {
        boolean replaceable = rejection == Rejection.EMPTY
                ? handler.node() instanceof Expr.Lambda || Expressions.isPure(handler.node())
                : rejection != Rejection.ONLY_LOGS && Expressions.isPure(handler.node());
        return replaceable
                ? Optional.empty()
                : Hazard.at("replacing the handler would lose its own code", handler.node());
    }

    /** For a pool whose settings are wrong in a way that only its author can put right. */
    public Suggestion corrected(Pool pool, String remedy) {
        if (pool.kind().isJdkScheduler() && pool.settings().core().is(0)) {
            return bounded(pool);
        }
        return Suggestion.manual(remedy, builderFor(pool).shown());
    }

    public Suggestion schedulerFor(Node timer) {
        return Suggestion.manual(
                "use a scheduler, where a failure ends only its own task and is reported",
                "SafePools.scheduled(\"" + PoolNames.near(timer) + "\", 1, " + capacity() + ")");
    }

    public Suggestion poolFor(Node thread) {
        return Suggestion.manual(
                "run the task on a shared pool with a thread limit",
                "SafePools.cached(\"" + PoolNames.near(thread) + "\", " + limits.maxThreads() + ")");
    }

    public Suggestion queueFor(QueueApi queue) {
        String code = switch (queue) {
            case PRIORITY -> "BoundedQueues.priority(";
            case DELAY -> "BoundedQueues.delay(";
            case LINKED_DEQUE -> "new LinkedBlockingDeque<>(";
            default -> "BoundedQueues.fifo(";
        };
        return Suggestion.manual(
                "give it a capacity, and decide what producers do when it is full", code + capacity() + ")");
    }

    private String capacity() {
        return BuilderCall.literal(limits.queueCapacity());
    }
}
