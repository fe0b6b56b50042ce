package dev.safepool.lint.spring;

import dev.safepool.lint.flow.AnnotationTexts;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.ProjectFile;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Synthesizer;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds Spring's annotations, and reads their attributes. */
final class Annotations {

    private static final String SPRING = "org.springframework.";

    private final Project project;
    private final Model model;
    private final Map<SpringAnnotation, List<Annotated>> everywhere = new EnumMap<>(SpringAnnotation.class);
    private final Map<Extent, Map<Declaration, Expr.Invocation>> sites = new HashMap<>();

    private final Map<Annotated, Expr.Invocation> registrations = new HashMap<>();

    Annotations(Project project, Model model) {
        this.project = project;
        this.model = model;
    }

    Optional<Annotated> on(Declaration declaration, SpringAnnotation kind) {
        return allOn(declaration, kind).findFirst();
    }

    boolean has(Declaration declaration, SpringAnnotation kind) {
        return on(declaration, kind).isPresent();
    }

    Stream<Annotated> allOn(Declaration declaration, SpringAnnotation kind) {
        return declaration.modifiers().annotations().stream()
                .filter(annotation ->
                        kind.names.contains(annotation.simpleName()) && isSprings(annotation, declaration))
                .map(annotation -> new Annotated(declaration, annotation));
    }

    private boolean isSprings(Modifiers.Annotation annotation, Declaration at) {
        Type type = model.resolver().typeOf(annotation, at);
        return type.isUnknown() ? at.unit().importsFrom(SPRING) : type.name().startsWith(SPRING);
    }

    /** Those on the project's types and methods. */
    List<Annotated> all(SpringAnnotation kind) {
        return everywhere.computeIfAbsent(kind, key -> inFilesWith(kind, List.of("springframework")));
    }

    /** As {@link #all}, in the files that also have one of these words. */
    List<Annotated> inFilesWith(SpringAnnotation kind, Collection<String> words) {
        Set<ProjectFile> files =
                new TreeSet<>(Comparator.comparing(file -> file.source().name()));
        kind.names.forEach(name -> words.forEach(word -> files.addAll(project.filesWith(Mention.ANY, name, word))));

        return files.stream()
                .flatMap(file -> Stream.ofNullable(file.unit()))
                .flatMap(unit -> kind.names.stream()
                        .flatMap(name -> unit.nodesAt(name, unit).stream())
                        .sorted(Comparator.comparingInt(node -> node.start)))
                .map(node -> node instanceof TypeDecl.Header ? node.parent() : node)
                .distinct()
                .flatMap(node -> node instanceof Declaration declaration ? allOn(declaration, kind) : Stream.empty())
                .toList();
    }

    /** The texts of these attributes, with constants filled in. */
    List<String> strings(Annotated at, String... attributes) {
        return new AnnotationTexts(model.values(), at.declaration(), at.annotation()).of(attributes);
    }

    /** The empty string if none of the attributes is given. */
    String string(Annotated at, String... attributes) {
        return strings(at, attributes).stream().findFirst().orElse("");
    }

    /** Code that stands where the annotation does, for what Spring makes because of it. */
    Expr.Invocation site(Annotated at) {
        return site(
                at.declaration(),
                at.annotation().extent(),
                "@" + at.annotation().simpleName());
    }

    /** As {@link #site}, for what Spring does once, at the start, and not on each run of the method. */
    Expr.Invocation registration(Annotated at) {
        return registrations.computeIfAbsent(at, key -> {
            Synthesizer make = new Synthesizer(at.annotation().extent());
            return (Expr.Invocation) make.standingIn(
                    at.declaration().enclosingType(),
                    at.declaration().name(),
                    make.creation(TypeRef.named(Types.OBJECT), List.of()));
        });
    }

    /** Code that stands where the name of the method or variable does. */
    Expr.Invocation siteAtName(Declaration member) {
        int start = member instanceof Method method ? method.nameStart() : member.start;
        return site(member, new Extent(start, start + member.name().length()), member.name());
    }

    private Expr.Invocation site(Declaration holder, Extent extent, String name) {
        return sites.computeIfAbsent(extent, key -> new HashMap<>()).computeIfAbsent(holder, key -> {
            Synthesizer make = new Synthesizer(extent);
            Expr.Invocation site = (Expr.Invocation) make.creation(TypeRef.named(Types.OBJECT), List.of());
            return holder instanceof TypeDecl type
                    ? make.standingIn(type, name, site)
                    : Synthesizer.within(holder, site);
        });
    }
}
