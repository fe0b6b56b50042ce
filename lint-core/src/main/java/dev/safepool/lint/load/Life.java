package dev.safepool.lint.load;

import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import org.jspecify.annotations.Nullable;

/**
 * What one pool's life covers.
 *
 * @param home the field that keeps it, or null for a local pool
 * @param owner the class of which each object makes such a pool for itself, if there is one
 * @param isKeptByMaker false if it ends with the run that makes it, or goes to another object's field
 */
record Life(Pool pool, @Nullable Variable home, @Nullable TypeDecl owner, boolean isKeptByMaker) {
    static Life of(Pool pool) {
        Variable home = pool.usage().keptIn().map(use -> (Variable) use.node()).orElse(null);
        if (home == null || home.isStatic()) {
            return new Life(pool, home, null, home != null);
        }
        TypeDecl maker = pool.holder().enclosingType().named();
        boolean isOwn = pool.model()
                .resolver()
                .types()
                .isA(Type.of(maker), home.enclosingType().qualifiedName());
        return new Life(pool, home, isOwn ? maker : null, isOwn);
    }

    /** Whether each run of the code's routine makes a new pool before it gets there. */
    boolean beginsBefore(Node code) {
        return isMadeIn(code.routine())
                && pool.model().values().flowOf(code.routine()).alwaysPrecedes(pool.holder(), code);
    }

    /** Whether no later run of the routine can meet the same pool. */
    boolean endsWith(Node routine) {
        return isMadeIn(routine) && !isKeptByMaker;
    }

    private boolean isMadeIn(Node routine) {
        return pool.containerOrigin().isEmpty() && routine == pool.holder().routine();
    }

    /** False for a call of a method that the owner inherits, on an object of a class beside the owner's. */
    boolean mayBeReachedBy(Expr.Invocation call, Node callee) {
        Resolver resolver = pool.model().resolver();
        if (owner == null
                || !(callee instanceof Method method)
                || method.modifiers().isStatic()
                || method.isConstructor()
                || !resolver.types().isA(Type.of(owner), method.enclosingType().qualifiedName())) {
            return true;
        }
        TypeDecl receiver = resolver.callee(call).owner().declaration();
        return receiver == null
                || receiver.kind == TypeDecl.Kind.INTERFACE
                || resolver.types().isA(Type.of(owner), receiver.qualifiedName())
                || resolver.types().isA(Type.of(receiver), owner.qualifiedName());
    }
}
