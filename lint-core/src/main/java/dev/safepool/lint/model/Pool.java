package dev.safepool.lint.model;

import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Quantity;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.LibraryPool;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.PoolTrait;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    private final boolean isUnfinishedSubclass;
    private @Nullable ContainerOrigin containerOrigin;
    private Pool declared = this;
    private @Nullable Setup setup;
    private @Nullable Search<Pool> callers;
    private @Nullable Search<Pool> outermost;
    private @Nullable Value creation;
    private @Nullable PoolSettings settings;
    private @Nullable PoolUsage usage;

    Pool(Model model, PoolApi api, Expr.Invocation creation) {
        this(model, api, creation, null);
    }

    private Pool(Model model, PoolApi api, Expr.Invocation site, @Nullable Link link) {
        this.model = model;
        this.api = api;
        this.site = site;
        this.link = link;
        this.isUnfinishedSubclass =
                site instanceof Expr.ConstructorCall && (link == null || link.inner.isUnfinishedSubclass);
    }

    /** One that a {@link Container} makes. Its site is code that nobody wrote, at the text that brings it about. */
    public static Pool provided(Model model, PoolApi api, Expr.Invocation site, ContainerOrigin containerOrigin) {
        Pool pool = new Pool(model, api, site);
        pool.containerOrigin = containerOrigin;
        return pool;
    }

    public Optional<ContainerOrigin> containerOrigin() {
        return Optional.ofNullable(declared.containerOrigin);
    }

    /** The same pool in each way that it may be configured, or else just this one. */
    public List<Pool> variants() {
        List<Setup> setups = model.container().setupsOf(declared);
        return setups.isEmpty()
                ? List.of(this)
                : setups.stream().map(this::under).toList();
    }

    /** The same pool with other settings. All else that is known of it is shared. */
    public Pool under(Setup chosen) {
        Pool variant = new Pool(
                model,
                api,
                site,
                link == null ? null : new Link(link.inner.under(chosen), link.callee, link.returnsPool));
        variant.declared = declared;
        variant.setup = chosen;
        variant.callers = declared.callers;
        variant.creation = declared.creation();
        return variant;
    }

    /** The pool that this is a variant of, or else this one. */
    public Pool declared() {
        return declared;
    }

    /** A provided pool has no code to go by, so it is taken as it is in its first variant. */
    public Setup setup() {
        if (setup == null) {
            setup = containerOrigin == null
                    ? Setup.NONE
                    : model.container().setupsOf(this).get(0);
        }
        return setup;
    }

    /** Whether the code alone says how it is set up. */
    public boolean isAsWritten() {
        return declared == this && containerOrigin == null;
    }

    Pool calledFrom(Expr.Invocation caller, Method callee, boolean returnsPool) {
        return new Pool(model, api, caller, new Link(this, callee, returnsPool));
    }

    void setCallers(@Nullable Search<Pool> views) {
        callers = views;
    }

    public Model model() {
        return model;
    }

    public PoolApi api() {
        return api;
    }

    public PoolKind kind() {
        return api.kind();
    }

    /** How its library sets it up, where its kind does not say. */
    public Optional<LibraryPool> library() {
        return Optional.ofNullable(api.library());
    }

    public boolean has(PoolTrait trait) {
        return library().filter(library -> library.traits().contains(trait)).isPresent();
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
    public Search<Pool> outermost() {
        if (outermost == null) {
            outermost = callers == null ? Search.complete(List.of(this)) : callers.flatMap(Pool::outermost);
        }
        return outermost;
    }

    boolean hasCallers() {
        return callers != null;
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
        return isUnfinishedSubclass;
    }

    /** The library call. */
    public Value creation() {
        if (creation == null) {
            creation = valueAt(chain().get(0));
        }
        return creation;
    }

    /** The use, in the frame that this view's callers give to the code around it. */
    Value bind(Use use) {
        if (!use.isShared()) {
            return use.value();
        }
        Node root = use.outermostCall();
        Frame base = creation().frame();
        while (base != Frame.NONE && base.running(root.routine()) == null) {
            base = base.caller();
        }
        return new Value(
                use.node(),
                use.frame().from(base != Frame.NONE ? base : valueAt(heldView()).frame()));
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
            frame = frame.enter(outer.site, outer.link.callee);
        }
        return new Value(view.site, frame);
    }

    /** False if the origin is another creation, or the same one reached through another caller. */
    public boolean mayBe(Value origin) {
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

    public boolean overrides(Role method) {
        TypeDecl subclass = subclass();
        return subclass != null
                && !model.roles().declared(Type.of(subclass), method).isEmpty();
    }

    public PoolSettings settings() {
        if (settings == null) {
            settings = new PoolSettings(this);
        }
        return settings;
    }

    public PoolUsage usage() {
        if (usage == null) {
            usage = declared == this ? new PoolUsage(this) : declared.usage();
        }
        return usage;
    }

    /** Whether its threads are seen not to be daemons. */
    public boolean hasUserThreads() {
        return new Daemons(model).hasUserThreads(this);
    }

    /** The name for an edit to write: its own if no other pool in the module has that, or else one from the code. */
    public String name() {
        return containerOrigin().map(ContainerOrigin::name).orElseGet(() -> model.names.unique(declared));
    }
}
