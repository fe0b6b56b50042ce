package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.PoolUsage;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.List;

/** Finds pools that outlive the object that made them. */
final class UnclosedPool extends PoolRule {

    @Override
    public RuleId id() {
        return RuleId.UNCLOSED_POOL;
    }

    @Override
    void check(Pool pool, Context context, Findings findings) {
        Model model = context.model();

        PoolUsage usage = pool.usage();
        List<Variable> fields = usage.fields().all();
        if (fields.size() != 1
                || fields.get(0).isStatic()
                || usage.isShutDown()
                || usage.escapes()
                || pool.settings().threadsAllExpire()) {
            return;
        }
        Variable field = fields.get(0);
        if (!isOwnField(model, field, pool.holder()) || isSingleton(model, field.enclosingType(), pool.holder())) {
            return;
        }
        String owner = field.enclosingType().named().name();
        findings.add(Violation.at(
                        pool.holder(),
                        "nothing shuts down " + Phrases.pool(pool.heldView()) + ", so its threads outlive each "
                                + owner)
                .related(field.contains(pool.holder()) ? null : field, "kept in this field")
                .advise("shut it down where " + owner + " is closed or stopped", field.name() + ".shutdown();"));
    }

    private static boolean isOwnField(Model model, Variable field, Node creation) {
        TypeDecl owner = field.enclosingType();
        return owner.contains(creation)
                || model.resolver().types().isA(Type.of(creation.enclosingType()), owner.qualifiedName());
    }

    /** The one pool of a class's one instance lives as long as a static one does. */
    private static boolean isSingleton(Model model, TypeDecl type, Node creation) {
        if (creation.routine() instanceof Method method
                && !method.isConstructorOrInitializer()
                && !method.modifiers().isPrivate()) {
            return false;
        }
        List<Method> constructors = type.methods(Method.CONSTRUCTOR);
        boolean closed = !constructors.isEmpty()
                && constructors.stream()
                        .allMatch(constructor -> constructor.modifiers().isPrivate());
        return type.kind == TypeDecl.Kind.ENUM
                || (closed
                        && model.resolver().references().creations(Type.of(type)).stream()
                                .allMatch(made -> isKeptStatically(model, made)));
    }

    private static boolean isKeptStatically(Model model, Expr.Invocation made) {
        Node holder =
                made.parent() instanceof Expr.Assign assign ? model.resolver().variable(assign.target) : made.parent();
        return holder instanceof Variable field && field.isStatic();
    }
}
