package dev.safepool.lint.load;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.flow.Values;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.LifecycleRole;
import dev.safepool.lint.library.NumberRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.TaskRole;
import dev.safepool.lint.library.TypeRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Bound.Basis;
import dev.safepool.lint.load.Bound.Measure;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How many rounds a loop makes, however it is spelled: with a counter, over a collection, or as a stream. */
final class TripCounts {
    static final Measure THREADS = Measure.of("each of its threads");

    private final Model model;
    private final Values values;
    private final Resolver resolver;
    private final Roles roles;
    private final @Nullable Pool pool;
    private final Set<Node> beingMeasured = new HashSet<>();

    /** With a pool, counts can be told in its threads, and in code that holds where it is made. */
    TripCounts(Model model, @Nullable Pool pool) {
        this.model = model;
        this.values = model.values();
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.pool = pool;
    }

    /** How often the code runs in one run of its routine or, if given, for each run of some other code there. */
    Bound around(Value code, @Nullable Node since) {
        Node node = code.node();
        Bound rounds = Bound.proven(1);
        for (Stmt loop = node.enclosingLoop(); loop != null && !repeats(loop, since); loop = loop.enclosingLoop()) {
            rounds = rounds.times(of(loop, code));
        }
        return rounds.isAtMost(1) || values.flowOf(node.routine()).mayFollow(node, node) ? rounds : Bound.assumed(1);
    }

    private static boolean repeats(Stmt loop, @Nullable Node code) {
        return code != null && (code.enclosingLoop() == loop || repeats(loop, code.enclosingLoop()));
    }

    Bound of(Stmt loop, Value inside) {
        if (loop instanceof Stmt.ForEach each) {
            return sizeOf(new Value(each.iterable, inside.frame()));
        }
        Stmt.Loop plain = (Stmt.Loop) loop;
        return CountedLoop.of(model, plain)
                .map(counted -> {
                    Bound rounds = between(counted.low(), counted.high(), counted.extra(), inside.frame());
                    return counted.isExact() && plain.body.contains(inside.node()) ? rounds : rounds.assumed();
                })
                .orElseGet(() -> iterated(plain)
                        .map(collection ->
                                sizeOf(new Value(collection, inside.frame())).assumed())
                        .orElse(new Bound.Open(loop)));
    }

    /** How often a call such as {@code forEach} or {@code ifPresent} runs the function that it is given. */
    Bound ofVisit(Value visit) {
        Expr elements = ((Expr.Invocation) visit.node()).target();
        return elements == null
                        || !roles.fits(visit.node(), ContainerRole.VISITS)
                        || resolver.isA(elements, Types.OPTIONAL)
                ? Bound.assumed(1)
                : sizeOf(new Value(elements, visit.frame())).assumed();
    }

    /** How many tasks one run of a submitting call gives. */
    Bound ofBatch(Value call) {
        return call.node() instanceof Expr.Call batch
                        && !batch.arguments.isEmpty()
                        && roles.fits(batch, TaskRole.SUBMITS_BATCH)
                ? sizeOf(new Value(batch.arguments.get(0), call.frame()))
                : Bound.proven(1);
    }

    /** The collection whose iterator the loop asks for more. */
    private Optional<Expr> iterated(Stmt.Loop loop) {
        Expr iterator = loop.condition instanceof Expr.Call test && test.arguments.isEmpty() ? test.target() : null;
        Variable local = resolver.variable(iterator);
        return Optional.ofNullable(
                local != null && local.initializer instanceof Expr.Call made && roles.is(made, ContainerRole.VIEWS)
                        ? made.target()
                        : null);
    }

    private Bound between(@Nullable Expr low, Expr high, int extra, Frame frame) {
        Quantity first = low == null ? Quantity.of(0) : values.number(new Value(low, frame));
        Quantity last = values.number(new Value(high, frame));
        double most = last.apply("-", first).high(Quantity.MAX_CPUS) + extra;
        boolean startsFixed = low == null || Certainties.isConstant(resolver, low);
        if (most < Bound.VAST && !(last.dependsOnCpus() && isThreadCount(new Value(high, frame)))) {
            // At the end of its range, the counter would wrap around before it got past.
            boolean isProven = startsFixed
                    && Certainties.isConstant(resolver, high)
                    && last.high(1) + extra <= Integer.MAX_VALUE
                    && first.low(1) - extra >= Integer.MIN_VALUE;
            return new Bound.Constant(Math.max(0, (long) most), isProven ? Basis.PROVEN : Basis.ASSUMED);
        } else if (last.isKnown() && most >= Bound.VAST) {
            return new Bound.Open(high);
        }
        Bound rounds = upTo(new Value(high, frame));
        return startsFixed && first.low(1) >= extra && last.high(1) + extra <= Integer.MAX_VALUE
                ? rounds
                : rounds.assumed();
    }

    private Bound upTo(Value end) {
        Expr collection = measured(end.node());
        if (collection != null) {
            Bound size = sizeOf(new Value(collection, end.frame()));
            return isThreadCount(end) ? as(THREADS, size) : size;
        }
        Bound proven = pool == null ? null : new Certainties(model, pool.site()).number((Expr) end.node());
        Measure measure = isThreadCount(end)
                ? THREADS
                : new Measure(
                        "each of `" + brief(end.node()) + "`",
                        "",
                        isConfigured(end, new HashSet<>()) ? Measure.Source.CONFIGURATION : Measure.Source.DATA);
        return as(measure, proven);
    }

    /** Tells a size in other words, and keeps what is proven of it. */
    private static Bound as(Measure measure, @Nullable Bound size) {
        if (size instanceof Bound.Constant && size.basis() == Basis.PROVEN) {
            return size;
        }
        boolean isProven = size != null && size.basis() == Basis.PROVEN;
        String code = size != null && isProven ? size.measures().get(0).code() : "";
        return Bound.oneFor(
                new Measure(measure.each(), code, measure.source()), isProven ? Basis.PROVEN : Basis.ASSUMED);
    }

    private boolean isThreadCount(Value number) {
        return threads().anyMatch(threads -> values.same(threads, number));
    }

    private Stream<Value> threads() {
        return pool == null
                ? Stream.empty()
                : Stream.of(Setting.CORE, Setting.MAX)
                        .flatMap(size -> Stream.ofNullable(pool.settings().get(size)));
    }

    /** Made of literals, fields, getters, and what set-up code is given. */
    private boolean isConfigured(Value number, Set<Node> seen) {
        return values.origins(number).stream().allMatch(origin -> {
            Node node = origin.node();
            if (!seen.add(node)) {
                return true;
            } else if (node instanceof Variable variable) {
                return variable.isField() || (variable.parent() instanceof Method method && isSetUp(method));
            } else if (node instanceof Expr.Call call) {
                boolean reads = roles.isAny(
                        call,
                        EffectRole.READS,
                        EffectRole.PARSES,
                        NumberRole.COUNTS_CPUS,
                        NumberRole.MIN,
                        NumberRole.MAX);
                return reads
                        && measured(call) == null
                        && !roles.is(resolver.callee(call).owner(), TypeRole.REMOTE);
            }
            return measured(node) == null
                    && (node instanceof Expr.Select
                            || node.children().stream()
                                    .allMatch(part -> isConfigured(new Value(part, origin.frame()), seen)));
        });
    }

    private boolean isSetUp(Method method) {
        return method.isConstructor() || roles.isAny(method, EffectRole.STARTS_PROGRAM, LifecycleRole.STARTS);
    }

    /** How many elements a collection, array or stream has. */
    Bound sizeOf(Value elements) {
        Node node = elements.node();
        Bound proven = pool == null ? null : new Certainties(model, pool.site()).size((Expr) node);
        if (proven instanceof Bound.Constant) {
            return proven;
        } else if (threads()
                .flatMap(threads -> values.origins(threads).stream())
                .anyMatch(size -> measures(size, elements))) {
            return as(THREADS, proven);
        }
        Bound size = beingMeasured.add(node) ? sizeOfOrigins(elements) : null;
        beingMeasured.remove(node);
        if (size != null && (proven == null || (size.isFinite() && !size.growsWithData()))) {
            return proven == null
                    ? size.assumed()
                    : as(size.measures().stream().findFirst().orElse(Measure.of(elementOf(node))), proven);
        }
        boolean isInMemory = !roles.is(resolver.typeOf(node), TypeRole.READS_ON_DEMAND)
                && !(node instanceof Expr.Call call
                        && resolver.isA(call, Types.STREAM)
                        && roles.is(resolver.callee(call).owner(), TypeRole.READS_ON_DEMAND));
        return isInMemory ? as(new Measure(elementOf(node), "", Measure.Source.DATA), proven) : new Bound.Open(node);
    }

    private boolean measures(Value size, Value collection) {
        Expr measured = measured(size.node());
        return measured != null && values.same(new Value(measured, size.frame()), collection);
    }

    /** Null if its making does not tell. */
    private @Nullable Bound sizeOfOrigins(Value elements) {
        Variable holder = resolver.variable(elements.node());
        boolean mayBeFilledAnywhere =
                holder != null && holder.isField() && !resolver.typeOf(holder).isArray();
        List<Value> origins = values.origins(elements);
        if (origins.size() != 1) {
            return null;
        }
        Frame frame = origins.get(0).frame();
        Node made = origins.get(0).node();
        if (made instanceof Expr.NewArray array) {
            return array.sizes.isEmpty()
                    ? Bound.assumed(array.elements.size())
                    : between(null, array.sizes.get(0), 0, frame);
        }
        if (!(made instanceof Expr.Invocation call)) {
            return null;
        }
        TypeDecl type = resolver.callee(call).owner().declaration();
        Expr source = call.target();
        if (type != null && type.kind == TypeDecl.Kind.ENUM && roles.fits(call, ContainerRole.VIEWS)) {
            return Bound.assumed(type.header().fields.size());
        } else if (roles.is(call, ContainerRole.COUNTS_UP)) {
            return between(
                    call.arguments.get(0),
                    call.arguments.get(1),
                    roles.is(call, ContainerRole.INCLUDES_END) ? 1 : 0,
                    frame);
        } else if (roles.is(call, ContainerRole.GATHERS_FOR_GOOD) && !call.arguments.isEmpty()) {
            Expr first = call.arguments.get(0);
            return call.arguments.size() > 1 || first instanceof Expr.Literal
                    ? Bound.assumed(call.arguments.size())
                    : sizeOf(new Value(first, frame));
        } else if (source != null && roles.isAny(call, ContainerRole.VIEWS, ContainerRole.MAPS)) {
            boolean isStatic = resolver.variable(source) == null
                    && !(source instanceof Expr.Invocation)
                    && !call.arguments.isEmpty();
            return sizeOf(new Value(isStatic ? call.arguments.get(0) : source, frame));
        }
        boolean startsEmpty = (call instanceof Expr.New || roles.is(call, ContainerRole.MAKES_CONTAINER))
                && type == null
                && call.arguments.stream()
                        .allMatch(argument -> resolver.typeOf(argument).isNumber());
        return startsEmpty && !mayBeFilledAnywhere ? additionsTo(origins.get(0)) : null;
    }

    private @Nullable Bound additionsTo(Value collection) {
        Bound size = Bound.proven(0);
        for (Use use : values.uses(collection).all().all()) {
            boolean stores = use.kind() == Use.Kind.CALLED && roles.fits(use.node(), ContainerRole.STORES);
            boolean readsIt = use.kind() == Use.Kind.CALLED
                    ? !roles.fits(use.node(), ContainerRole.STORES_ALL)
                    : use.kind() == Use.Kind.STORED
                            ? !((Variable) use.node()).isField()
                            : use.kind() == Use.Kind.RETURNED
                                    || (use.kind() == Use.Kind.PASSED
                                            && roles.fits(use.node(), TaskRole.SUBMITS_BATCH));
            if (!readsIt || (stores && use.node().routine() != collection.node().routine())) {
                return null;
            } else if (stores) {
                size = size.plus(around(use.value(), collection.node()));
            }
        }
        // Whatever has filled it, it now lies in memory.
        return size.isFinite() && !size.isAtMost(0) ? size : null;
    }

    /** The collection or array whose size the expression takes. */
    private @Nullable Expr measured(Node size) {
        return Certainties.measured(resolver, size);
    }

    private static String elementOf(Node collection) {
        return "each element of `" + brief(collection) + "`";
    }

    static String brief(Node code) {
        return code instanceof Expr.Call ? code.name() + "()" : code.name().isEmpty() ? "its count" : code.name();
    }
}
