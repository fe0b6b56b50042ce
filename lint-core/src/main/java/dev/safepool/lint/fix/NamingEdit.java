package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.finding.Suggestion;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.load.Certainties;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The smallest edit that gives a pool's threads names, and changes nothing else about them. It needs only the JDK. */
final class NamingEdit {
    private static final String ADVICE = "name its threads";

    /** The default factory still makes the threads, so their group, priority and daemon status stay. */
    private static final String FROM_DEFAULT = """
            %1$s $name(%2$s name) {
            \t%1$s defaults = %5$s.defaultThreadFactory();
            \t%3$s count = new %3$s();
            \treturn task -> {
            \t\t%4$s thread = defaults.newThread(task);
            \t\tthread.setName(name + "-" + count.incrementAndGet());
            \t\treturn thread;
            \t};
            }""";

    private static final String AROUND_FACTORY = """
            %1$s $name(%2$s name, %1$s factory) {
            \t%3$s count = new %3$s();
            \treturn task -> {
            \t\t%4$s thread = factory.newThread(task);
            \t\tif (thread != null) {
            \t\t\tthread.setName(name + "-" + count.incrementAndGet());
            \t\t}
            \t\treturn thread;
            \t};
            }""";

    private final Model model;
    private final Resolver resolver;
    private final ThreadNameReaders readers;
    private final SharedNames shared;
    private final Pool pool;
    private final Expr.Invocation site;
    private final TypeSpeller types;
    private final @Nullable Value factory;
    private Suggestion.@Nullable Sharing sharing;

    NamingEdit(Model model, ThreadNameReaders readers, SharedNames shared, Pool pool) {
        this.shared = shared;
        this.model = model;
        this.resolver = model.resolver();
        this.readers = readers;
        this.pool = pool;
        this.site = pool.site();
        this.types = new TypeSpeller(resolver, site);
        this.factory = pool.settings().get(Setting.FACTORY);
    }

    Suggestion suggestion() {
        Optional<Hazard> blocker = blocker();
        if (blocker.isPresent()) {
            return blocker.get().forbid();
        }
        Suggestion graded = graded(change());
        return sharing == null ? graded : graded.offering(sharing);
    }

    private Suggestion graded(Change change) {
        Optional<Node> reader = readers.any(pool);
        Optional<Hazard> hazard = reader.flatMap(some -> readers.reliance(pool)).or(this::factoryIsRead);
        if (hazard.isPresent()) {
            return change.despite(hazard.get());
        } else if (reader.isPresent()) {
            return change.unsafe(
                    ADVICE,
                    "check that no code depends on the old names; " + Expressions.memberAround(reader.get())
                            + " may read a thread's name");
        } else if (factory != null && mayBeNull(factory.node())) {
            return change.unsafe(ADVICE, "check that " + Expressions.quote(factory.node()) + " is never null");
        } else if (isUsedWhileClassInitializes()) {
            return change.unsafe(
                    ADVICE,
                    "check that the class's initializer never waits for a thread that another thread has to make");
        }
        Optional<ProjectFile> unread = readers.unreadFile();
        if (unread.isPresent()) {
            return change.unsafe(
                    ADVICE,
                    "check that " + unread.get().source().name()
                            + ", which could not be checked, reads no thread's name");
        }
        return change.safe(ADVICE, "the edit only names threads, and no checked source reads a thread's name");
    }

    private Optional<Hazard> blocker() {
        Node creation = pool.creation().node();
        if (pool.kind().isSpring()) {
            return site instanceof Expr.New && factory == null && SetterCalls.canFollow(resolver, site)
                    ? Optional.empty()
                    : Hazard.at(
                            "no variable of the executor's own type holds it, or it has a factory of its own",
                            site,
                            "call setThreadNamePrefix(" + Literals.of(pool.name() + "-")
                                    + "), or name threads in its factory");
        } else if (pool.api().declared() != null) {
            return Hazard.at(
                    "a library makes the pool, with the factory that it is given",
                    creation,
                    "pass it a factory that names threads");
        } else if (factory != null && !factory.equals(pool.settings().argument(Setting.FACTORY))) {
            return Hazard.at(
                    "its factory is set after the pool is made", factory.node(), "make that factory name its threads");
        }
        boolean isHere = factory != null
                ? Expressions.asWritten(resolver, factory).parent() == site
                : pool.isDirect() || hasTwinWithFactory();
        return isHere
                ? Optional.empty()
                : Hazard.at(
                        Expressions.memberAround(creation)
                                + " makes the pool for other callers too, and takes no factory from this one",
                        creation,
                        "pass it a factory that names threads, with a new parameter if need be");
    }

    /** Whether a subclass has the same constructor with a factory at the end, and both only pass on what they get. */
    private boolean hasTwinWithFactory() {
        Method used = resolver.callee(site).method();
        if (used == null || !onlyForwards(used) || pool.settings().argument(Setting.HANDLER) != null) {
            return false;
        }
        int count = used.parameters.size();
        List<Method> twins = used.enclosingType().methods(Method.CONSTRUCTOR).stream()
                .filter(other -> other.parameters.size() == count + 1
                        && resolver.isA(other.parameters.get(count), Types.THREAD_FACTORY))
                .toList();
        return twins.size() == 1
                && used.delegation() == pool.creation().node()
                && onlyForwards(twins.get(0))
                && twins.get(0).modifiers().keywords().equals(used.modifiers().keywords())
                && IntStream.range(0, count)
                        .allMatch(i -> twins.get(0).parameters.get(i).type.equals(used.parameters.get(i).type));
    }

    private boolean onlyForwards(Method constructor) {
        Expr.ConstructorCall call = constructor.delegation();
        return call != null
                && call.isSuper
                && constructor.signature.thrown().isEmpty()
                && call.parent().parent().children().size() == 1
                && call.arguments.stream().map(resolver::variable).toList().equals(constructor.parameters);
    }

    /** The pool would hand back another object than before. */
    private Optional<Hazard> factoryIsRead() {
        return pool.outermost()
                .flatMap(outer -> outer.usage().escapes()
                        ? Search.complete(model.callsOf(EditRole.READS_FACTORY)).map(Node.class::cast)
                        : outer.usage().calls(EditRole.READS_FACTORY).map(Use::node))
                .first(getter -> model.values()
                                .uses(Value.of(getter))
                                .all()
                                .any(use -> use.kind() == Use.Kind.TESTED || use.kind() == Use.Kind.CALLED)
                        || getter.parent() instanceof Expr.Binary)
                .flatMap(getter -> Hazard.at(
                        Expressions.quote(getter) + " may expect the very factory that the pool has now",
                        getter,
                        "name the threads inside that factory"));
    }

    /** Until its class is ready, the new factory's code can run on no other thread. */
    private boolean isUsedWhileClassInitializes() {
        return pool.outermost()
                .any(outer -> outer.usage().submissions().any(submission -> {
                    Node routine = submission.call().routine();
                    return routine.unit() == site.unit() && Statements.initializesClass(routine);
                }));
    }

    private boolean mayBeNull(Node given) {
        Node written = factory != null && given == factory.node() ? Expressions.asWritten(resolver, factory) : given;
        Variable variable = resolver.variable(written);
        if (variable != null) {
            return variable.initializer == null
                    || !(variable.isFinal() || Certainties.isFixedLocal(resolver, variable))
                    || resolver.variable(variable.initializer) != null
                    || mayBeNull(variable.initializer);
        }
        return !(written instanceof Expr.New
                || Functions.isFunction(written)
                || model.roles().isAny(written, ThreadRole.DEFAULT_FACTORY, ThreadRole.BUILDS_FACTORY));
    }

    private Change change() {
        String name = Literals.of(pool.name());
        if (pool.kind().isSpring()) {
            return SetterCalls.after(
                    site, types, List.of("setThreadNamePrefix(" + Literals.of(pool.name() + "-") + ")"));
        }
        Node given = factory == null ? null : Expressions.asWritten(resolver, factory);
        if (given == null || model.roles().is(given, ThreadRole.JDK_FACTORY)) {
            return through(
                    "namedThreads",
                    FROM_DEFAULT,
                    method -> List.of(
                            given == null
                                    ? added(method + "(" + name + ")")
                                    : Change.replace(given, method + "(" + name + ")")));
        } else if (given instanceof Expr.Call build && build.target() instanceof Expr.Invocation builder) {
            String step = resolver.libraries()
                    .namingStep(resolver.callee(build).owner().name(), pool.name());
            if (!step.isEmpty()) {
                return Change.within(site, List.of(Change.insert(site.unit(), builder.end, step)), types);
            }
        }
        return through(
                "withThreadNames",
                AROUND_FACTORY,
                method -> List.of(
                        Change.insert(site.unit(), given.start, method + "(" + name + ", "),
                        Change.insert(site.unit(), given.end, ")")));
    }

    /** Calls the module's class for names if it has one, and else a helper in the pool's own class. */
    private Change through(String helperName, String template, Function<String, List<Edit>> calling) {
        TypeSpeller apart = new TypeSpeller(resolver, site);
        SharedNames.Home home = shared.homeFor(site).orElse(null);
        if (home != null && home.text().isEmpty()) {
            return Change.within(site, calling.apply(types.qualifier(home.type()) + "." + SharedNames.METHOD), types);
        } else if (home != null) {
            List<Edit> edits = calling.apply(apart.qualifier(home.type()) + "." + SharedNames.METHOD);
            sharing = apart.obstacle().isPresent()
                    ? null
                    : new Suggestion.Sharing(home.file(), home.text(), edits, apart.imports());
        }
        HelperMethod helper = helper(helperName, template);
        return Change.within(site, calling.apply(helper.name()), types).calling(helper);
    }

    /** It is static, as a factory that held on to the pool's owner would keep both from being collected. */
    private HelperMethod helper(String name, String template) {
        return HelperMethod.of(
                resolver,
                types,
                HelperMethod.staticHost(site),
                name,
                there -> template.formatted(
                        there.spell(Types.THREAD_FACTORY),
                        there.spell(Types.STRING),
                        there.spell("java.util.concurrent.atomic.AtomicLong"),
                        there.spell(Types.THREAD),
                        template.equals(FROM_DEFAULT) ? there.qualifier(Types.EXECUTORS) : ""));
    }

    private Edit added(String argument) {
        int before = site.arguments.size() - (pool.settings().argument(Setting.HANDLER) == null ? 0 : 1);
        return before == 0
                ? Change.insert(site.unit(), site.end - 1, argument)
                : CodeLayout.addArgument(site.arguments.get(before - 1), argument);
    }
}
