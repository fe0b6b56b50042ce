package dev.safepool.lint.resolve;

import dev.safepool.lint.search.Memo;
import dev.safepool.lint.search.Memos;
import dev.safepool.lint.syntax.MemberTypes.Carrier;
import dev.safepool.lint.syntax.MemberTypes.Link;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Which files can have an expression of a type. Such a file names the type, or a declaration that is written with it, so
 * a search for the calls of a common name such as {@code start} may pass over all the others and still be complete.
 * Files go by their numbers.
 */
final class Holders {
    /** What has been found for a type of this file: who can have one, and the classes that hand one out. */
    private record Reach(Unit home, BitSet holders, Set<String> handingOut) {}

    private final Project project;
    private final Memo<TypeDecl, BitSet> byType;
    private final Memo<String, BitSet> byFamily;

    Holders(Project project, Memos memos) {
        this.project = project;
        this.byType = memos.add();
        this.byFamily = memos.add();
    }

    /** The caller must not change the result. */
    BitSet of(TypeDecl type) {
        return byType.answer(type, key -> {
            BitSet holders = new BitSet();
            add(
                    naming(type, project.numbersWith(Mention.ANY, type.name())),
                    type.name(),
                    new Reach(type.unit(), holders, new HashSet<>()));
            return holders;
        });
    }

    /**
     * Those of the files that name the type. A nested class's name may be as common as {@code Builder}, but its users
     * also name the class around it, or one that inherits it from there.
     */
    BitSet naming(TypeDecl type, BitSet files) {
        BitSet naming = project.numbersWith(Mention.ANY, type.name());
        naming.and(files);
        if (!naming.isEmpty() && type.parent() instanceof TypeDecl around) {
            naming.and(namingOrHeir(around.named().name(), naming));
        }
        project.retain(naming, file -> project.canSee(file, type.unit()));
        return naming;
    }

    /** Looks for heirs only if some of the files in question lack the class's own name. */
    private BitSet namingOrHeir(String type, BitSet inQuestion) {
        BitSet naming = project.numbersWith(Mention.ANY, type);
        return inQuestion.stream().allMatch(naming::get) ? naming : byFamily.answer(type, this::namingFamily);
    }

    private BitSet namingFamily(String ancestor) {
        BitSet naming = new BitSet();
        List<String> family = new ArrayList<>(List.of(ancestor));
        Set<String> seen = new HashSet<>(family);
        for (int next = 0; next < family.size(); next++) {
            String type = family.get(next);
            naming.or(project.numbersWith(Mention.ANY, type));
            BitSet extending = project.numbersWith(Mention.EXTENDED, type);
            extending.or(project.numbersWith(Mention.IMPLEMENTED, type));
            for (Carrier heir : carriersIn(extending, type)) {
                if (heir.link() == Link.EXTENDS && seen.add(heir.name())) {
                    family.add(heir.name());
                }
            }
        }
        return naming;
    }

    private void add(BitSet naming, String type, Reach reach) {
        boolean handsOut = reach.handingOut.contains(type);
        reach.holders.or(naming);
        for (Carrier carrier : carriersIn(naming, type)) {
            Link link = carrier.link();
            if (link == Link.GIVES || (link == Link.TAKES && handsOut)) {
                reach.holders.or(usersOf(carrier));
            } else if ((link == Link.HANDS_OUT || (link == Link.EXTENDS && handsOut))
                    && reach.handingOut.add(carrier.name())) {
                BitSet users = project.numbersWith(Mention.ANY, carrier.name());
                project.retain(users, file -> project.canSee(file, reach.home));
                add(users, carrier.name(), reach);
            }
        }
    }

    private Set<Carrier> carriersIn(BitSet files, String type) {
        Set<Carrier> carriers = new HashSet<>();
        files.stream()
                .forEach(number -> carriers.addAll(project.files().get(number).carriersOf(type)));
        return carriers;
    }

    private BitSet usersOf(Carrier member) {
        BitSet users = project.numbersWith(Mention.ANY, member.name());
        if (!member.staticIn().isEmpty()) {
            users.and(namingOrHeir(member.staticIn(), users));
        }
        return users;
    }
}
