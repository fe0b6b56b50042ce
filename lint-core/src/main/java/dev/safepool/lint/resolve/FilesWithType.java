package dev.safepool.lint.resolve;

import dev.safepool.lint.search.Memo;
import dev.safepool.lint.search.Memos;
import dev.safepool.lint.syntax.FileIndex;
import dev.safepool.lint.syntax.MemberTypes;
import dev.safepool.lint.syntax.MemberTypes.ClassName;
import dev.safepool.lint.syntax.MemberTypes.Link;
import dev.safepool.lint.syntax.MemberTypes.TypedDeclaration;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.TypeDecl;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which files can have an expression of a type. Such a file names the type, or a declaration that is written with it, so
 * a search for the calls of a common name such as {@code start} may pass over all the others and still be complete.
 * Files go by their numbers.
 */
final class FilesWithType {
    private final Project project;
    private final Memo<TypeDecl, Reach> byType;
    private final Memo<ClassName, BitSet> byOwner;
    private final Memo<String, BitSet> byFamily;
    private final Memo<String, BitSet> byPackage;

    FilesWithType(Project project, Memos memos) {
        this.project = project;
        this.byType = memos.add();
        this.byOwner = memos.add();
        this.byFamily = memos.add();
        this.byPackage = memos.add();
    }

    /** Those of the files that can have an expression of the type. */
    BitSet of(TypeDecl type, BitSet files) {
        Reach reach = byType.answer(type, key -> {
            Reach found = new Reach(file -> project.canSee(file, type.unit()));
            found.addSought(type);
            return found;
        });
        BitSet inDoubt = (BitSet) files.clone();
        inDoubt.andNot(reach.files);
        for (TypedDeclaration member : reach.members) {
            BitSet users = project.numbersWith(Mention.ANY, member.name());
            users.and(inDoubt);
            if (member.isStatic()) {
                users.and(namingOrHeir(member.owner().name(), users));
                inDoubt.andNot(users);
            } else {
                inDoubt.andNot(havingOwner(member.owner(), users));
            }
        }
        BitSet holders = (BitSet) files.clone();
        holders.andNot(inDoubt);
        return holders;
    }

    /**
     * Those of the files that name the class or an heir, or any member that gives one. A member's name may be as common
     * as {@code get}, so this rules out many of its users. To ask the same of those members would read more than it saves.
     */
    private BitSet havingOwner(ClassName owner, BitSet files) {
        BitSet having = naming(owner, files);
        if (!having.equals(files)) {
            having = (BitSet) files.clone();
            having.and(byOwner.answer(owner, this::allHaving));
        }
        return having;
    }

    private BitSet allHaving(ClassName owner) {
        Reach reach = new Reach(file -> true);
        reach.addHandingOut(owner);
        reach.members.forEach(member -> reach.files.or(project.numbersWith(Mention.ANY, member.name())));
        return reach.files;
    }

    /** Those of the files that name the type. */
    BitSet naming(TypeDecl type, BitSet files) {
        String around = type.parent() instanceof TypeDecl outer ? outer.named().name() : "";
        BitSet naming = naming(new ClassName(type.unit().packageName, around, type.name()), files);
        project.retain(naming, file -> project.canSee(file, type.unit()));
        return naming;
    }

    /**
     * A class's name may be as common as {@code Builder}. But its users also name its package, as their own or in an
     * import. Those of a nested class name the class around it, or one that inherits it from there.
     */
    private BitSet naming(ClassName type, BitSet files) {
        BitSet naming = project.numbersWith(Mention.ANY, type.name());
        naming.and(files);
        if (!naming.isEmpty()) {
            naming.and(
                    type.around().isEmpty() ? namingPackage(type.packageName()) : namingOrHeir(type.around(), naming));
        }
        return naming;
    }

    private BitSet namingPackage(String name) {
        return byPackage.answer(name, key -> {
            BitSet naming = allFiles();
            for (String part : name.isEmpty() ? new String[0] : name.split("\\.", -1)) {
                naming.and(project.numbersWith(Mention.ANY, part));
            }
            naming.or(project.numbersWith(Mention.ANY, FileIndex.MODULE_IMPORT));
            return naming;
        });
    }

    private BitSet allFiles() {
        BitSet all = new BitSet();
        all.set(0, project.files().size());
        return all;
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
            for (TypedDeclaration heir : carriersIn(extending, type)) {
                if (heir.link() == Link.EXTENDS && seen.add(heir.name())) {
                    family.add(heir.name());
                }
            }
        }
        return naming;
    }

    private Set<TypedDeclaration> carriersIn(BitSet files, String type) {
        Set<TypedDeclaration> carriers = new HashSet<>();
        files.stream()
                .forEach(number -> carriers.addAll(project.files().get(number).carriersOf(type)));
        return carriers;
    }

    /** The ways to an object of one type. */
    private final class Reach {
        /** The files that name it, or a class that hands it out. */
        final BitSet files = new BitSet();

        /** Any other file must get it from one of these. */
        final Set<TypedDeclaration> members = new HashSet<>();

        private final Set<ClassName> handingOut = new HashSet<>();
        private final Predicate<ProjectFile> seesType;

        Reach(Predicate<ProjectFile> seesType) {
            this.seesType = seesType;
        }

        void addSought(TypeDecl type) {
            add(naming(type, allFiles()), type.name(), false);
        }

        /** @param handsOut whether the heirs of this type, and lambdas for it, lead on to the one that is sought */
        private void add(BitSet naming, String type, boolean handsOut) {
            files.or(MemberTypes.tracks(type) ? naming : allFiles());
            for (TypedDeclaration carrier : carriersIn(naming, type)) {
                Link link = carrier.link();
                if (link == Link.GIVES || (link == Link.TAKES && handsOut)) {
                    members.add(carrier);
                } else if (link == Link.HANDS_OUT || (link == Link.EXTENDS && handsOut)) {
                    addHandingOut(carrier.owner());
                }
            }
        }

        void addHandingOut(ClassName type) {
            if (handingOut.add(type)) {
                BitSet users = naming(type, allFiles());
                project.retain(users, seesType);
                add(users, type.name(), true);
            }
        }
    }
}
