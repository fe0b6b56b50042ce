package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One member declaration of a type, which is parsed only if it is needed. */
public final class Part {
    final int start;
    final int end;
    /** The member, if it is a type: those come from the outline, without parsing. */
    final @Nullable TypeDecl type;

    final boolean mayBeField;

    private final int[] nameHashes;
    private final Supplier<List<Declaration>> parser;
    private volatile @Nullable List<Declaration> declarations;

    /** The hashes are those of every name that the member may declare. */
    public Part(Extent extent, boolean mayBeField, int[] nameHashes, Supplier<List<Declaration>> parser) {
        this(extent, null, mayBeField, nameHashes, parser);
    }

    private Part(
            Extent extent,
            @Nullable TypeDecl type,
            boolean mayBeField,
            int[] nameHashes,
            Supplier<List<Declaration>> parser) {
        this.type = type;
        this.mayBeField = mayBeField;
        this.start = extent.start();
        this.end = extent.end();
        this.nameHashes = nameHashes;
        this.parser = parser;
    }

    public static Part of(Declaration parsed) {
        return new Part(
                new Extent(parsed.start, parsed.end),
                parsed instanceof TypeDecl type ? type : null,
                parsed instanceof Variable,
                new int[] {parsed.name().hashCode()},
                () -> List.of(parsed));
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

    private List<Declaration> parse(TypeDecl owner) {
        Processor processor = owner.unit().processor;
        List<Declaration> parsed = new ArrayList<>(parser.get());
        parsed.forEach(owner::adopt);
        parsed.replaceAll(member -> member instanceof Method method ? processor.rewrite(method) : member);
        parsed.forEach(owner::adopt);
        return parsed;
    }
}
