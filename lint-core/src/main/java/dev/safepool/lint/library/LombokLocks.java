package dev.safepool.lint.library;

import static dev.safepool.lint.library.LombokAnnotations.has;
import static dev.safepool.lint.library.LombokAnnotations.on;
import static dev.safepool.lint.library.LombokAnnotations.text;

import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Stmt;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways in which Lombok makes a method hold a lock. */
enum LombokLocks {
    MONITOR("Synchronized", "java.lang.Object", ""),
    EXCLUSIVE("Locked", "java.util.concurrent.locks.ReentrantLock", ""),
    READ("Locked.Read", "java.util.concurrent.locks.ReentrantReadWriteLock", "readLock"),
    WRITE("Locked.Write", "java.util.concurrent.locks.ReentrantReadWriteLock", "writeLock");

    private static final String INSTANCE_LOCK = "$lock";
    private static final String STATIC_LOCK = "$LOCK";

    private final String annotation;
    private final String type;
    private final String view;

    LombokLocks(String annotation, String type, String view) {
        this.annotation = annotation;
        this.type = type;
        this.view = view;
    }

    static Method guarded(Method method) {
        for (LombokLocks kind : values()) {
            if (method.body != null && has(method, kind.annotation)) {
                Stmt.Block body = method.body;
                Extent whole = new Extent(body.start, body.end);
                return method.withBody(new Stmt.Block(whole, kind.around(body, whole, method)));
            }
        }
        return method;
    }

    /** The field that is generated for the methods that name none. */
    static @Nullable Variable field(TypeDecl owner, String name) {
        if (!name.equals(INSTANCE_LOCK) && !name.equals(STATIC_LOCK)) {
            return null;
        }
        for (Node member : owner.children()) {
            for (LombokLocks kind : values()) {
                if (member instanceof Method method
                        && has(method, kind.annotation)
                        && kind.fieldName(method).equals(name)) {
                    Synthesizer make = new Synthesizer(method.start);
                    Modifiers modifiers = Modifiers.of("private", "final");
                    TypeRef type = TypeRef.named(kind.type);
                    return make.variable(
                            name.equals(STATIC_LOCK) ? modifiers.with("static") : modifiers,
                            type,
                            name,
                            make.creation(type, List.of()));
                }
            }
        }
        return null;
    }

    private List<Node> around(Stmt.Block body, Extent whole, Method method) {
        Synthesizer before = new Synthesizer(body.start);
        if (this == MONITOR) {
            return List.of(new Stmt.Synchronized(whole, lock(before, method), body));
        }
        Synthesizer after = new Synthesizer(body.end);
        Stmt.Block release = after.block(List.of(after.statement(after.call(lock(after, method), "unlock"))));
        return List.of(
                before.statement(before.call(lock(before, method), "lock")),
                new Stmt.Try(whole, List.of(), body, List.of(), release));
    }

    private Expr lock(Synthesizer make, Method method) {
        Expr holder = method.modifiers().isStatic() && !method.enclosingType().isAnonymous()
                ? make.name(method.enclosingType().name())
                : make.self();
        Expr field = make.select(holder, fieldName(method));
        return view.isEmpty() ? field : make.call(field, view);
    }

    private String fieldName(Method method) {
        return on(method, annotation)
                .flatMap(found -> text(found, "value"))
                .orElse(method.modifiers().isStatic() ? STATIC_LOCK : INSTANCE_LOCK);
    }
}
