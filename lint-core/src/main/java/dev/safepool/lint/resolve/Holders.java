package dev.safepool.lint.resolve;

import dev.safepool.lint.search.Memo;
import dev.safepool.lint.search.Memos;
import dev.safepool.lint.syntax.MemberTypes;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which files can have an expression of a type. Such a file names the type, or a member that is declared with it, so a
 * search for the calls of a common name such as {@code start} may pass over all the others and still be complete.
 */
final class Holders {
    /** A carrier, and the file that declares it. */
    private record Way(MemberTypes.Carrier carrier, ProjectFile file) {}

    /** The files that name a type or a class that has it as a type argument, and the members that carry either. */
    private record Reach(BitSet naming, List<Way> ways) {}

    private final Project project;
    private final Subtypes subtypes;

    private final Memo<TypeDecl, Reach> reaches;

    Holders(Project project, Subtypes subtypes, Memos memos) {
        this.project = project;
        this.subtypes = subtypes;

        this.reaches = memos.add();
    }

    /** Those of the files that can have one. Files go by their numbers. */
    BitSet among(BitSet files, TypeDecl type) {
        return among(files, type, true);
    }

    /**
     * @param checksOwners whether a file that names a carrier must also be able to have an object of the carrier's
     *     class. A name such as {@code create} alone would admit much of a project.
     */
    private BitSet among(BitSet files, TypeDecl type, boolean checksOwners) {
        Reach reach = reaches.answer(type, this::reachOf);
        BitSet found = (BitSet) files.clone();
        found.and(reach.naming);
        for (Way way : reach.ways) {
            BitSet users = usersOf(way.carrier);
            users.and(files);
            users.andNot(found);
            found.or(checksOwners && !users.isEmpty() && !way.carrier.isStatic() ? withOwner(users, way) : users);
        }
        return found;
    }

    private BitSet withOwner(BitSet users, Way way) {
        TypeDecl owner = ownerOf(way);
        if (owner == null) {
            return users;
        }
        BitSet found = among(users, owner, false);
        for (TypeDecl subtype : found.equals(users) ? List.<TypeDecl>of() : subtypes.of(Type.of(owner))) {
            found.or(among(users, subtype, false));
        }
        return found;
    }

    private static @Nullable TypeDecl ownerOf(Way way) {
        List<String> names = way.carrier.owners();
        Unit unit = way.file.unit();
        TypeDecl owner = unit == null || names.isEmpty() ? null : unit.type(names.get(0));
        for (int i = 1; owner != null && i < names.size(); i++) {
            owner = owner.memberType(names.get(i));
        }
        return owner;
    }

    /** A nested class's name may be as common as {@code Builder}, but its users also name the class around it. */
    BitSet naming(TypeDecl type) {
        BitSet files = project.numbersWith(Mention.ANY, type.name());
        files.and(project.numbersWith(Mention.ANY, type.outermost().name()));
        project.retain(files, file -> project.canSee(file, type.unit()));
        return files;
    }

    private Reach reachOf(TypeDecl type) {
        Reach reach = new Reach(new BitSet(), new ArrayList<>());
        extend(reach, naming(type), type.name(), new HashSet<>());
        return reach;
    }

    private void extend(Reach reach, BitSet naming, String type, Set<String> seen) {
        reach.naming.or(naming);
        for (ProjectFile file : naming.stream().mapToObj(project.files()::get).toList()) {
            for (MemberTypes.Carrier carrier : file.carriersOf(type)) {
                if (!carrier.isType()) {
                    reach.ways.add(new Way(carrier, file));
                } else if (seen.add(carrier.name())) {
                    extend(reach, project.numbersWith(Mention.ANY, carrier.name()), carrier.name(), seen);
                }
            }
        }
    }

    private BitSet usersOf(MemberTypes.Carrier carrier) {
        BitSet users = project.numbersWith(Mention.ANY, carrier.name());
        if (carrier.isStatic() && !carrier.owners().isEmpty()) {
            users.and(project.numbersWith(Mention.ANY, carrier.owners().get(0)));
        }
        return users;
    }
}
