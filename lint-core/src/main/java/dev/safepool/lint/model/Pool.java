package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pool, as seen from one place. Where a project's factory or subclass makes it, there is a chain of these: the first
 * sees only the library call, and each next one also the call that leads to the one before.
 */
public final class Pool {
    /** The step from one place in the chain to the next: the method that is called there. */
    private record Link(Pool inner, Method callee, boolean returnsPool) {}

    final Model model;
    private final PoolApi api;
    private final Expr.Invocation site;
    private final @Nullable Link link;
    private final List<Pool> family;
    private boolean hasCallers;
    private @Nullable PoolSettings settings;
    private @Nullable PoolUsage usage;

    Pool(Model model, PoolApi api, Expr.Invocation creation, List<Pool> family) {
        this(model, api, creation, null, family);
    }

    private Pool(Model model, PoolApi api, Expr.Invocation site, @Nullable Link link, List<Pool> family) {
        this.model = model;
        this.api = api;
        this.site = site;
        this.link = link;
        this.family = family;
    }

    Pool calledFrom(Expr.Invocation caller, Method callee, boolean returnsPool) {
        hasCallers = true;
        return new Pool(model, api, caller, new Link(this, callee, returnsPool), family);
    }

    public PoolApi api() {
        return api;
    }

    public PoolKind kind() {
        return api.kind();
    }

    /** The call that this view stands at. */
    public Expr.Invocation site() {
        return site;
    }

    /** The views of this pool, from the library call out to this one. */
    public List<Pool> chain() {
        List<Pool> chain = link == null ? new ArrayList<>() : link.inner.chain();
        chain.add(this);
        return chain;
    }

    List<Expr.Invocation> sites() {
        return chain().stream().map(Pool::site).toList();
    }

    /** The outermost views that pass through this one: one for each caller, or just this if it has none. */
    public List<Pool> outermost() {
        return family.stream().filter(pool -> pool.chain().contains(this)).toList();
    }

    public boolean hasCallers() {
        return hasCallers;
    }

    /** Whether this view stands at the library's own call. */
    public boolean isDirect() {
        return link == null;
    }

    /** The last call in the chain whose value is the pool. Calls further out only supply its arguments. */
    public Expr.Invocation holder() {
        return heldView().site;
    }

    /** The view that stands at the {@link #holder}. */
    public Pool heldView() {
        return link == null || link.returnsPool ? this : link.inner.heldView();
    }

    /** A truth value: whether the conditions around each call in the chain let the pool be made. */
    public Quantity reached() {
        Quantity reached = Quantity.of(1);
        for (Pool view : chain()) {
            reached = reached.and(model.values().reached(valueAt(view)));
        }
        return reached;
    }

    /** Whether this view stands at a subclass's {@code super(...)} or {@code this(...)}, before any {@code new}. */
    public boolean isUnfinishedSubclass() {
        return site instanceof Expr.ConstructorCall && (link == null || link.inner.isUnfinishedSubclass());
    }

    /** The library call. */
    public Value creation() {
        return valueAt(chain().get(0));
    }

    /** The first expression whose value is the pool, which for a subclass is its {@code new}. */
    Value instance() {
        return valueAt(chain().stream()
                .filter(view -> !view.isUnfinishedSubclass())
                .findFirst()
                .orElse(this));
    }

    private Value valueAt(Pool view) {
        Frame frame = Frame.NONE;
        for (Pool outer = this; outer != view && outer.link != null; outer = outer.link.inner) {
            Method callee = outer.link.callee;
            frame = callee.contains(outer.link.inner.site)
                    ? frame.enter(outer.site, callee)
                    : frame.inside(outer.site, callee.enclosingType());
        }
        return new Value(view.site, frame);
    }

    /** False if the origin is another creation, or the same one reached through another caller. */
    boolean mayBe(Value origin) {
        Value instance = instance();
        Frame theirs = origin.frame();
        for (Frame ours = instance.frame(); ours.call() != null && theirs.call() != null; ours = ours.caller()) {
            if (ours.call() != theirs.call()) {
                return false;
            }
            theirs = theirs.caller();
        }
        return origin.node() == instance.node();
    }

    /** The class of the pool, if the project declares it. */
    public @Nullable TypeDecl subclass() {
        Node made = instance().node();
        if (made instanceof Expr.ConstructorCall) {
            return made.enclosingType();
        }
        return made instanceof Expr.New ? model.resolver().typeOf(made).declaration() : null;
    }

    public boolean overrides(String method) {
        TypeDecl subclass = subclass();
        return subclass != null
                && !model.resolver().methods(Type.of(subclass), method).isEmpty();
    }

    public PoolSettings settings() {
        if (settings == null) {
            settings = new PoolSettings(this);
        }
        return settings;
    }

    public PoolUsage usage() {
        if (usage == null) {
            usage = new PoolUsage(this);
        }
        return usage;
    }

    /** Whether each run of some code makes it anew, and leaves its threads running for good. */
    public boolean isLeaked() {
        return usage().fields().isEmpty()
                && !usage().isShutDown()
                && !usage().escapes()
                && !settings().threadsAllExpire()
                && !model.runsOnce(holder());
    }

    /** A name for its threads: the one it has, or else one taken from its variable or class. */
    public String name() {
        return PoolNames.of(this);
    }
}
