package dev.safepool.lint.fix;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Tracker;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.EffectRole;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.ThreadRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Roles;
import dev.safepool.lint.search.Memo;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the code that could tell if a pool's threads had other names. */
final class ThreadNameReaders {
    /** Text that is looked for in names such as {@code pool-1-thread-2}, {@code Thread-3} or a fork/join worker's. */
    private static final Pattern LIKE_DEFAULT_NAME =
            Pattern.compile("\\^?(pool|Thread|ForkJoinPool)\\b.*|-?(thread|worker)-.*|-");

    private enum Question {
        ANY_READER,
        TEST_FOR_DEFAULT_NAME
    }

    private final Model model;
    private final Resolver resolver;
    private final Roles roles;
    private final Memo<Unit, List<Node>> testsByUnit;
    private final Map<Question, Optional<Node>> inProject = new EnumMap<>(Question.class);

    ThreadNameReaders(Model model) {
        this.model = model;
        this.resolver = model.resolver();
        this.roles = model.roles();
        this.testsByUnit = resolver.memos().add();
    }

    /** Any code in all checked source that may read them. With no {@link #unreadFile} either, finding none is a proof. */
    Optional<Node> any(Pool pool) {
        return inFactory(pool).or(() -> inProject.computeIfAbsent(Question.ANY_READER, key -> firstReader()));
    }

    /** A file that the search could not look into, and that may have to do with threads. */
    Optional<ProjectFile> unreadFile() {
        return resolver.references().unreadableFiles().stream()
                .filter(file -> {
                    String text = Objects.requireNonNull(file.problem())
                            .span()
                            .source()
                            .text();
                    return text.isEmpty() || text.contains(Types.simpleName(Types.THREAD));
                })
                .findFirst();
    }

    /** Code that does more with them than show them. */
    Optional<Hazard> reliance(Pool pool) {
        Set<Unit> units = new LinkedHashSet<>(List.of(pool.site().unit()));
        pool.outermost()
                .forEach(outer -> outer.usage()
                        .uses()
                        .gather(
                                Unit.class,
                                uses -> uses.map(use -> use.node().unit()).distinct())
                        .forEach(units::add));
        return units.stream()
                .flatMap(unit -> testsIn(unit).stream())
                .findFirst()
                .or(() -> inFactory(pool).filter(reader -> roles.is(reader, ThreadRole.READS_NAME)))
                .or(() -> inProject.computeIfAbsent(Question.TEST_FOR_DEFAULT_NAME, key -> firstTestForDefaultName()))
                .map(test -> new Hazard(
                        Expressions.quote(test) + " in " + Expressions.memberAround(test)
                                + " may rely on the default names of threads, which this pool's would lose",
                        test,
                        "make that code independent of thread names, and then change the pool"));
    }

    /** Code gets hold of a thread that it did not make, or of a lock whose text names one, only in these ways. */
    private Optional<Node> firstReader() {
        return Stream.<Supplier<Stream<Node>>>of(
                        () -> named(EditRole.GIVES_CURRENT_THREAD)
                                .filter(call -> call instanceof Expr.MethodRef
                                        || (call instanceof Expr && !runsOnMainThread(call)))
                                .flatMap(call -> call instanceof Expr.Call ? readersOf(call) : Stream.of(call)),
                        () -> Stream.concat(
                                        model.creations(Types.OWNED_LOCK).stream(),
                                        named(EditRole.GIVES_OWNED_LOCK).filter(Expr.class::isInstance))
                                .flatMap(this::readersOf),
                        () -> named(EditRole.RECEIVES_THREAD).flatMap(this::readersOfParameter),
                        () -> named(EditRole.SETS_THREAD_HOOK).flatMap(this::readersInHook),
                        () -> named(EditRole.LISTS_THREADS).filter(call -> roles.mayBe(call, EditRole.LISTS_THREADS)))
                .flatMap(source -> source.get().findFirst().stream())
                .findFirst();
    }

    private Stream<Node> named(Role role) {
        return resolver.libraries().methodNames(role).stream()
                .flatMap(name ->
                        resolver.references().unitsCalling(name, name).flatMap(unit -> unit.named(name, unit).stream()))
                .filter(node -> roles.fits(node, role));
    }

    private boolean runsOnMainThread(Node code) {
        return code.routine() instanceof Method main
                && main.modifiers().isStatic()
                && roles.is(main, EffectRole.STARTS_PROGRAM)
                && model.calls().callers(main).isEmpty();
    }

    private Stream<Node> readersInHook(Node setter) {
        return Expressions.argumentsOf(setter).stream()
                .flatMap(hook -> model.values().origins(hook, Frame.NONE).stream())
                .flatMap(hook -> {
                    Frame run = model.calls().run(hook, EditRole.RECEIVES_THREAD, 2);
                    return run == null ? Stream.of(setter) : readersOfParameter(run.routine());
                });
    }

    private Stream<Node> readersOfParameter(Node hook) {
        List<Variable> parameters = hook instanceof Expr.Lambda lambda
                ? lambda.parameters
                : hook instanceof Method method ? method.parameters : List.of();
        return parameters.stream().limit(1).flatMap(thread -> readersOf(thread, new HashSet<>()));
    }

    /** A project's own factory has each thread in hand, and a class of its own may read the name from within. */
    private Optional<Node> inFactory(Pool pool) {
        Value factory = pool.settings().get(Setting.FACTORY);
        for (Value origin : factory == null ? List.<Value>of() : model.values().origins(factory)) {
            Frame run = model.calls().run(origin, ThreadRole.MAKES_THREAD, 1);
            if (origin.node() instanceof Expr.MethodRef made && Resolver.constructs(made)) {
                if (!resolver.callee(made).owner().isJdk()) {
                    return Optional.of(made);
                }
            } else if (run != null) {
                Optional<Node> reader = Functions.results(run.routine()).stream()
                        .flatMap(result -> model.values().origins(result, run).stream())
                        .map(Value::node)
                        .flatMap(thread ->
                                resolver.typeOf(thread).declaration() != null ? Stream.of(thread) : readersOf(thread))
                        .filter(use -> !(use instanceof Stmt.Return || use instanceof Expr.Lambda)
                                || !run.routine().contains(use))
                        .findFirst();
                if (reader.isPresent()) {
                    return reader;
                }
            }
        }
        return Optional.empty();
    }

    private Stream<Node> readersOf(Node thread) {
        return readersOf(thread, new HashSet<>());
    }

    /** All that is done with the thread, less what is known not to depend on its name. Even a concatenation does. */
    private Stream<Node> readersOf(Node thread, Set<Variable> seen) {
        if (thread instanceof Variable variable) {
            return seen.add(variable)
                    ? resolver.references().uses(variable).stream().flatMap(use -> readersOf(use, seen))
                    : Stream.empty();
        }
        Node user = thread.parent();
        if (user instanceof Expr.Assign assign && assign.operator.equals("=")) {
            Variable holder = resolver.variable(assign.target);
            if (assign.target == thread) {
                return Stream.empty();
            }
            return holder == null ? Stream.of(user) : Stream.concat(readersOf(holder, seen), readersOf(assign, seen));
        } else if (user instanceof Variable || user instanceof Expr.Conditional) {
            return readersOf(user, seen);
        }
        boolean ignoresName = user instanceof Expr.Invocation call
                ? (call.target() == thread
                        ? roles.fits(call, EditRole.IGNORES_THREAD_NAME)
                        : roles.isAny(call, EditRole.IGNORES_THREAD_NAME, EditRole.RECEIVES_THREAD))
                : user instanceof Stmt.Eval
                        || user instanceof Stmt.Synchronized
                        || (user instanceof Expr.Binary test && !test.operator.equals("+"));
        return ignoresName ? Stream.empty() : Stream.of(user);
    }

    private Optional<Node> firstTestForDefaultName() {
        Libraries libraries = resolver.libraries();
        return libraries.methodNames(EditRole.GIVES_CURRENT_THREAD).stream()
                .flatMap(source -> libraries.methodNames(ThreadRole.READS_NAME).stream()
                        .flatMap(getter -> resolver.references().unitsCalling(source, getter)))
                .filter(unit -> Stream.of(
                                "\"pool", "^pool", "\"Thread-", "\"ForkJoinPool", "thread-", "worker-", "\"-\"")
                        .anyMatch(unit.code.chars()::contains))
                .flatMap(unit -> testsIn(unit).stream())
                .filter(test -> Expressions.argumentsOf(test).stream()
                        .map(argument -> model.values().constantPrefix(Value.of(argument)))
                        .anyMatch(LIKE_DEFAULT_NAME.asMatchPredicate()))
                .findFirst();
    }

    private List<Node> testsIn(Unit unit) {
        return testsByUnit.answer(unit, this::findTests);
    }

    private List<Node> findTests(Unit unit) {
        // The text spares parsing every other call of getName.
        if (Stream.of("currentThread", "getAllStackTraces", "hread.getName", "pool-", "thread-")
                .noneMatch(unit.code.chars()::contains)) {
            return List.of();
        }
        Tracker text =
                new Tracker(model.values(), call -> call.target() != null && roles.fits(call, EffectRole.KEEPS_TEXT));
        return resolver.libraries().methodNames(ThreadRole.READS_NAME).stream()
                .flatMap(getter -> unit.named(getter, unit).stream())
                .filter(call -> roles.is(call, ThreadRole.READS_NAME))
                .flatMap(call -> text.follow(Value.of(call)).all().all().stream())
                .map(Use::node)
                .filter(use -> roles.fits(use, EffectRole.TESTS_TEXT))
                .toList();
    }
}
