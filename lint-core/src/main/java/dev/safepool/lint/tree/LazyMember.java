package dev.safepool.lint.tree;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One member declaration of a type, which is parsed only if it is needed. */
public final class LazyMember extends Region {
    /** The member, if it is a type: those come from the outline, without parsing. */
    final @Nullable TypeDecl type;

    final boolean mayBeField;

    private final int[] nameHashes;
    private final Function<Extent, List<Declaration>> parser;
    private volatile @Nullable List<Declaration> declarations;
    /** Each node holds its parent, so this is not cleared while any node of the method is in use. */
    private @Nullable WeakReference<Method> loosened;

    /** The hashes are those of every name that the member may declare. */
    public LazyMember(Extent extent, boolean mayBeField, int[] nameHashes, Function<Extent, List<Declaration>> parser) {
        this(extent, null, mayBeField, nameHashes, parser);
    }

    private LazyMember(
            Extent extent,
            @Nullable TypeDecl type,
            boolean mayBeField,
            int[] nameHashes,
            Function<Extent, List<Declaration>> parser) {
        super(extent);
        this.type = type;
        this.mayBeField = mayBeField;

        this.nameHashes = nameHashes;
        this.parser = parser;
    }

    public static LazyMember of(Declaration parsed) {
        return new LazyMember(
                new Extent(parsed.start, parsed.end),
                parsed instanceof TypeDecl type ? type : null,
                parsed instanceof Variable,
                new int[] {parsed.name().hashCode()},
                extent -> List.of(parsed));
    }

    IntStream nameHashes() {
        return Arrays.stream(nameHashes).distinct();
    }

    boolean mayDeclare(int nameHash) {
        for (int hash : nameHashes) {
            if (hash == nameHash) {
                return true;
            }
        }
        return false;
    }

    List<Declaration> declarations(TypeDecl owner) {
        List<Declaration> known = declarations;
        if (known == null) {
            synchronized (owner.unit()) {
                known = Objects.requireNonNullElseGet(declarations, () -> parse(owner));
                declarations = known;
            }
        }
        return known;
    }

    /** The caller holds the unit's lock. */
    void loosen() {
        List<Declaration> known = declarations;
        if (type != null) {
            type.loosen();
        } else if (known != null && known.size() == 1 && known.get(0) instanceof Method method) {
            loosened = new WeakReference<>(method);
            declarations = null;
        }
    }

    private List<Declaration> parse(TypeDecl owner) {
        Method stillInUse = loosened == null ? null : loosened.get();
        loosened = null;
        if (stillInUse != null) {
            return List.of(stillInUse);
        }
        Processor processor = owner.unit().processor;
        List<Declaration> parsed = new ArrayList<>(parser.apply(new Extent(start, end)));
        for (int i = 0; i < parsed.size(); i++) {
            owner.adopt(parsed.get(i));
            if (parsed.get(i) instanceof Method method) {
                parsed.set(i, processor.rewrite(method));
                owner.adopt(parsed.get(i));
            }
        }
        return List.copyOf(parsed);
    }
}
