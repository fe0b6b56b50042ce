package dev.safepool.lint.fix;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.library.ContainerRole;
import dev.safepool.lint.library.EditRole;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Unit;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the code that needs the class of the JDK's scheduler or fork/join pool, and retypes the variables that don't. */
final class SchedulerType {
    private final Model model;
    private final Resolver resolver;
    private final Pool pool;
    private final String lostType;

    SchedulerType(Model model, Pool pool) {
        this.model = model;
        this.resolver = model.resolver();
        this.pool = pool;
        this.lostType = pool.kind().isJdkScheduler()
                ? Types.SCHEDULED_POOL
                : pool.kind().isForkJoin() ? Types.FORK_JOIN_POOL : "";
    }

    Optional<Hazard> hazard() {
        if (lostType.isEmpty()) {
            return Optional.empty();
        }
        return pool.outermost()
                .flatMap(outer -> outer.usage().uses().all())
                .first(this::needsType)
                .map(use -> new Hazard(
                        Expressions.quote(use.node()) + " needs a " + Types.simpleName(lostType)
                                + ", which the replacement is not",
                        use.node(),
                        "make that code work with "
                                + (pool.kind().isForkJoin() ? "an ExecutorService" : "a ScheduledExecutorService")
                                + ", and then bound the pool"));
    }

    /** Retypes the pool's own variable, and drops the settings that say what a {@code SafeScheduler} does anyway. */
    List<Edit> edits(TypeSpeller types) {
        Variable variable = SetterCalls.variableOf(resolver, pool.site());
        Span written = variable == null ? null : retypable(variable);
        List<Edit> edits = new ArrayList<>();
        if (variable != null && written != null) {
            edits.add(
                    new Edit(written.start(), written.end(), types.at(variable).spell(Types.SAFE_SCHEDULER)));
        }
        List<Node> setters = pool.usage()
                .calls(PoolRole.ONLY_ON_JDK_SCHEDULER)
                .map(Use::node)
                .distinct()
                .filter(this::isRedundant)
                .map(Node::parent)
                .all();
        setters.stream()
                .map(statement -> emptiedInitializer(statement, setters))
                .distinct()
                .forEach(code -> edits.add(CodeLayout.remove(code)));
        return edits;
    }

    /** The statement, or the initializer block around it if nothing would be left in that. */
    private static Node emptiedInitializer(Node statement, List<Node> removed) {
        Node block = statement.parent();
        return block.parent() instanceof Method initializer
                        && initializer.isInitializer()
                        && removed.containsAll(block.children())
                ? initializer
                : statement;
    }

    private @Nullable Span retypable(Variable variable) {
        return pool.kind().isJdkScheduler() && variable.type.simpleName().equals(Types.simpleName(lostType))
                ? Retyping.typeOf(resolver, variable, pool.site())
                : null;
    }

    private boolean isRedundant(Node use) {
        Variable variable = SetterCalls.variableOf(resolver, pool.site());
        if (!(use instanceof Expr.Call setter && setter.parent().parent() instanceof Stmt.Block)
                || !(setter.parent() instanceof Stmt.Eval)
                || setter.unit() != pool.site().unit()
                || variable == null
                || resolver.variable(setter.target()) != variable
                || retypable(variable) == null
                || setter.arguments.size() != 1
                || !(setter.arguments.get(0) instanceof Expr.Literal flag && flag.value instanceof Boolean on)) {
            return false;
        } else if (model.roles().fits(setter, EditRole.KEEPS_DELAYED_TASKS) && !on) {
            return pool.outermost()
                    .every(outer -> !outer.usage().escapes()
                            && outer.usage()
                                    .submissions()
                                    .every(submission -> submission.kind() == Submission.Kind.PERIODIC));
        }
        return on != model.roles().fits(setter, EditRole.KEEPS_PERIODIC_TASKS);
    }

    private boolean needsType(Use use) {
        Node node = use.node();
        boolean typedSoFromTheStart = pool.site() instanceof Expr.New;
        return switch (use.kind()) {
            case STORED ->
                !((Variable) node).isInferred() && resolver.isA(node, lostType) && retypable((Variable) node) == null;
            case TESTED -> node instanceof Expr.InstanceOf test ? names(test.type, node) : resolver.isA(node, lostType);
            case RETURNED, HANDED_OUT ->
                node instanceof Method method ? names(method.signature.result(), method) : typedSoFromTheStart;
            case CALLED -> model.roles().fits(node, PoolRole.ONLY_ON_JDK_SCHEDULER) && !isRedundant(node);
            case PASSED ->
                ((Expr.Invocation) node).target() instanceof Expr.ClassLiteral tested
                        ? names(tested.type, node)
                        : typedSoFromTheStart && !takesAnyScheduler((Expr.Invocation) node) && passesAsLostType(node);
            // A function's result may have to be of a type that is declared in any file.
            case ESCAPED, CONTAINED ->
                typedSoFromTheStart && (Functions.isFunction(node) || isTypeArgumentIn(node.unit()));
            default -> false;
        };
    }

    private boolean isTypeArgumentIn(Unit unit) {
        return Pattern.compile(Types.simpleName(lostType) + "\\s*[>\\[]")
                .matcher(unit.code.chars())
                .find();
    }

    private boolean takesAnyScheduler(Expr.Invocation call) {
        return resolver.callee(call).owner().isJdk()
                || model.roles().is(call, PoolRole.SHUTS_DOWN_ARGUMENT)
                || (model.roles().is(call, ContainerRole.STANDS_FOR_ARGUMENT)
                        && !model.roles().is(call, PoolRole.STOPS_ARGUMENT_AT_EXIT));
    }

    private boolean passesAsLostType(Node call) {
        return Expressions.argumentsOf(call).stream().anyMatch(argument -> resolver.isA(argument, lostType));
    }

    private boolean names(TypeRef written, Node at) {
        return resolver.types().resolve(written, at).name().equals(lostType);
    }
}
