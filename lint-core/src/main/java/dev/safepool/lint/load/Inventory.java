package dev.safepool.lint.load;

import dev.safepool.lint.finding.PoolSummary;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.LibraryPool;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolQueue;
import dev.safepool.lint.model.PoolSettings;
import dev.safepool.lint.model.Rejection;
import dev.safepool.lint.model.ThreadNameFormat;
import dev.safepool.lint.search.SearchCut;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Describes pools for a reader. */
public final class Inventory {
    private static final String UNLIMITED = "unlimited";

    private Inventory() {}

    /** One row for each of the wanted places that gets hold of a pool. Of the uses of a shared pool, the first stands for all. */
    public static List<PoolSummary> of(Model model, Predicate<Node> wanted) {
        Map<Node, PoolSummary> rows = new LinkedHashMap<>();
        Set<LibraryPool.Terms> shared = new HashSet<>();
        for (Pool pool : model.pools()) {
            if (!pool.isUnfinishedSubclass()
                    && pool.holder().unit().source.file().reported()
                    && (!pool.has(PoolTrait.SHARED)
                            || shared.add(pool.library().orElseThrow().terms()))
                    && wanted.test(pool.holder())) {
                rows.merge(pool.holder(), describe(pool), Inventory::common);
            }
        }
        return rows.values().stream()
                .sorted(Comparator.comparing(PoolSummary::span))
                .toList();
    }

    /** What differs between the callers of one place is unknown there, but for the load: the riskiest counts. All thread names are kept. */
    private static PoolSummary common(PoolSummary a, PoolSummary b) {
        PoolSummary riskier = a.loadLevel().compareTo(b.loadLevel()) <= 0 ? a : b;
        return new PoolSummary(
                a.name(),
                a.span(),
                a.kind(),
                ifEqual(a.threads(), b.threads()),
                ifEqual(a.queue(), b.queue()),
                ifEqual(a.policy(), b.policy()),
                a.owner(),
                riskier.load(),
                riskier.loadLevel(),
                either(a.threadName(), b.threadName()),
                List.of(),
                null);
    }

    private static @Nullable String ifEqual(@Nullable String a, @Nullable String b) {
        return Objects.equals(a, b) ? a : null;
    }

    private static @Nullable String either(@Nullable String names, @Nullable String other) {
        return names == null || other == null
                ? null
                : List.of(names.split(" or ")).contains(other) ? names : names + " or " + other;
    }

    private static PoolSummary describe(Pool pool) {
        TypeDecl subclass = pool.subclass();
        String kind = subclass == null || subclass.isAnonymous() ? pool.api().label() : subclass.name();
        return new PoolSummary(
                Objects.requireNonNullElseGet(
                        unlessCut(() -> nameInCode(pool)),
                        () -> pool.model().names().shown(pool)),
                pool.holder().span(),
                kind,
                inEachVariant(
                        pool, variant -> withSource(threads(variant.settings()), variant, Setting.CORE, Setting.MAX)),
                inEachVariant(pool, variant -> withSource(queue(variant), variant, Setting.CAPACITY)),
                unlessCut(() -> policy(pool)),
                unlessCut(() -> owner(pool)),
                Loads.on(pool).words().replace("`", ""),
                Loads.on(pool).level(),
                ThreadNameFormat.of(pool).orElse(null),
                List.of(),
                null);
    }

    private static @Nullable String nameInCode(Pool pool) {
        Variable variable = pool.usage().variable();
        Method factory = pool.usage().handedOutBy();
        return variable != null ? variable.name() : factory != null ? factory.name() + "()" : null;
    }

    private static @Nullable String inEachVariant(Pool pool, Function<Pool, @Nullable String> description) {
        List<String> all = pool.variants().stream()
                .map(variant -> Objects.requireNonNullElse(unlessCut(() -> description.apply(variant)), "unknown"))
                .distinct()
                .toList();
        return all.equals(List.of("unknown")) ? null : String.join(" or ", all);
    }

    /** Adds where configuration gives the value. */
    private static @Nullable String withSource(@Nullable String value, Pool pool, Setting... settings) {
        List<String> places = pool.isAsWritten()
                ? List.of()
                : Arrays.stream(settings)
                        .flatMap(setting -> pool.settings().source(setting).stream())
                        .filter(source -> source.unit() != pool.site().unit())
                        .map(source -> source.unit().source.file().path().getFileName() + ":"
                                + source.span().line())
                        .distinct()
                        .toList();
        return value == null || places.isEmpty() ? value : value + " (" + String.join(", ", places) + ")";
    }

    private static @Nullable String unlessCut(Supplier<@Nullable String> description) {
        try {
            return description.get();
        } catch (SearchCut unknown) {
            return null;
        }
    }

    private static @Nullable String threads(PoolSettings settings) {
        String core = size(settings.core());
        String max = size(settings.max());
        if (Objects.equals(core, max)) {
            return core;
        } else if (max == null) {
            return "core " + core + ", maximum unknown";
        } else if (max.equals(UNLIMITED)) {
            return max;
        }
        boolean plainNumbers = settings.core().isConstant() && settings.max().isConstant();
        return core == null ? "up to " + max : plainNumbers ? core + " to " + max : "core " + core + ", maximum " + max;
    }

    /** For a cell of its own, where {@link #describe(Quantity)} is for the middle of a sentence. */
    private static @Nullable String size(Quantity size) {
        if (!size.isKnown() || !size.dependsOnCpus() || size.mayBeUnlimited()) {
            return describe(size);
        }
        long perCpu = (long) size.low(1);
        return size.isAlways("==", Quantity.CPUS.apply("*", Quantity.of(perCpu)))
                ? perCpu + " per CPU"
                : (long) size.low(8) + " (if there are 8 CPUs)";
    }

    /** Null if the value is unknown. */
    public static @Nullable String describe(Quantity size) {
        if (!size.isKnown()) {
            return null;
        } else if (size.mayBeUnlimited()) {
            return UNLIMITED;
        }
        if (size.isAlways("==", Quantity.CPUS)) {
            return "one for each CPU";
        }
        return size.dependsOnCpus() ? (long) size.low(8) + " on 8 CPUs" : Long.toString((long) size.low(1));
    }

    private static @Nullable String queue(Pool pool) {
        String scope = pool.has(PoolTrait.QUEUE_FOR_EACH_THREAD) ? " for each thread" : "";
        List<String> kinds = pool.settings().queues().stream()
                .map(queue -> queue(queue, scope))
                .distinct()
                .toList();
        return kinds.equals(List.of("unknown")) ? null : String.join(" or ", kinds);
    }

    private static String queue(PoolQueue queue, String scope) {
        Quantity capacity = queue.capacity();
        if (capacity == null) {
            return "unknown";
        } else if (queue.mayBeUnbounded()) {
            return queue.isUnbounded() ? "unbounded" : "unbounded on some path";
        }
        String size = size(capacity);
        return queue.isHandOff() ? "hand-off" : size == null ? "unknown capacity" : "capacity " + size + scope;
    }

    private static @Nullable String policy(Pool pool) {
        Value handler = pool.settings().get(Setting.HANDLER);
        if (handler != null
                && handler.node() instanceof Expr.Call call
                && pool.model().resolver().callee(call).owner().name().equals(Types.OVERLOAD)) {
            return "Overload." + call.name();
        }
        Rejection rejection = pool.settings().rejection();
        return rejection == Rejection.UNKNOWN ? null : rejection.description();
    }

    private static @Nullable String owner(Pool pool) {
        if (pool.containerOrigin().isPresent()) {
            return pool.containerOrigin().get().owner();
        } else if (pool.has(PoolTrait.SHARED)) {
            return "its library, for the whole JVM";
        }
        Variable variable = pool.usage().variable();
        Method method = pool.holder().enclosing(Method.class);
        if (variable != null && variable.isField()) {
            return (variable.isStatic() ? "static field " : "field ") + display(variable);
        } else if (method != null && pool.usage().isBean()) {
            return "bean " + method.name();
        } else if (method != null && pool.usage().handedOutBy() != null) {
            return "callers of " + display(method);
        }
        return method == null || pool.usage().escapes() ? null : "local to " + display(method);
    }

    /** A member with its class: {@code Orders.workers} or {@code Orders.start()}. */
    public static String display(Declaration member) {
        String type = member.enclosingType().named().name();
        if (member instanceof Method method) {
            return method.isConstructorOrInitializer()
                    ? "the initializer of " + type
                    : type + "." + method.name() + "()";
        }
        return type + "." + member.name();
    }
}
