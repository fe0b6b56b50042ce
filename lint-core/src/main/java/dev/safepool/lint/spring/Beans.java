package dev.safepool.lint.spring;

import dev.safepool.lint.flow.AnnotationTexts;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Functions;
import dev.safepool.lint.flow.Use;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The executors that a project defines as beans, or hands to Spring's configurers. */
final class Beans {
    private static final List<String> TYPES_OF_INTEREST =
            List.of(Types.EXECUTOR, Types.SCHEDULED_SERVICE, SpringTypes.TASK_EXECUTOR, SpringTypes.TASK_SCHEDULER);

    /** A library class that no model knows, and whose name says that it runs tasks. */
    private static final Pattern LIKELY_EXECUTOR = Pattern.compile(".*(Task|Pool|Async|Dtp)(Executor|Scheduler)");

    private final Model model;
    private final Resolver resolver;
    private final Annotations annotations;
    private final Map<Node, List<Pool>> poolsByPlace = new HashMap<>();
    private final Map<Declaration, ExecutorBean> declared = new LinkedHashMap<>();

    Beans(Model model, Annotations annotations) {
        this.model = model;
        this.resolver = model.resolver();
        this.annotations = annotations;
        model.writtenPools().forEach(this::index);
        Set<String> libraryTypes = new TreeSet<>(Types.POOLS);
        libraryTypes.addAll(resolver.libraries().outlinedTypes());
        libraryTypes.removeIf(name -> typesOf(Type.named(name)).isEmpty());
        Set<TypeDecl> own = new LinkedHashSet<>();
        libraryTypes.forEach(name -> own.addAll(resolver.subtypes().of(Type.named(name))));

        Set<String> words = new TreeSet<>(Set.of("DtpExecutor"));
        libraryTypes.forEach(name -> words.add(Types.simpleName(name)));
        own.forEach(type -> words.add(type.name()));
        annotations.inFilesWith(SpringAnnotation.BEAN, words).forEach(this::addMethod);
        own.forEach(type -> annotations.on(type, SpringAnnotation.COMPONENT).ifPresent(this::addClass));
    }

    private void index(Pool pool) {
        Set<Node> places = new HashSet<>();
        pool.chain().forEach(view -> places.add(view.site()));
        pool.usage().uses().all().soFar().stream()
                .map(Use::node)
                .filter(Method.class::isInstance)
                .forEach(places::add);
        places.forEach(place ->
                poolsByPlace.computeIfAbsent(place, key -> new ArrayList<>()).add(pool));
    }

    private void addMethod(Annotated bean) {
        if (!(bean.declaration() instanceof Method method)) {
            return;
        }
        Type result = resolver.types().resolve(method.signature.result(), method);
        Set<String> types = new HashSet<>(typesOf(result));
        boolean opaque = types.isEmpty()
                && result.declaration() == null
                && LIKELY_EXECUTOR.matcher(result.name()).matches();
        if (types.isEmpty() && !opaque) {
            return;
        }
        for (Value origin : results(method)) {
            Set<String> real = typesOf(resolver.typeOf(origin.node()));
            types.addAll(real);
            opaque |= result.name().equals(Types.EXECUTOR)
                    && !Functions.isFunction(origin.node())
                    && (real.isEmpty() || origin.node() instanceof Variable);
        }
        List<String> names = annotations.strings(bean, "value", "name");
        add(bean, names.isEmpty() ? List.of(method.name()) : names, types, poolsFrom(method), opaque);
    }

    private void addClass(Annotated component) {
        TypeDecl type = (TypeDecl) component.declaration();
        String name = annotations.string(component, "value");
        String usual =
                Character.toLowerCase(type.name().charAt(0)) + type.name().substring(1);
        List<Pool> pools = model.writtenPools().stream()
                .filter(pool -> pool.subclass() == type)
                .toList();
        add(component, List.of(name.isEmpty() ? usual : name), typesOf(Type.of(type)), pools, false);
    }

    private void add(Annotated bean, List<String> names, Set<String> types, List<Pool> pools, boolean opaque) {
        Declaration declaration = bean.declaration();
        Set<ExecutorBean.Trait> traits = new HashSet<>();
        if (annotations.has(declaration, SpringAnnotation.PRIMARY)) {
            traits.add(ExecutorBean.Trait.PRIMARY);
        }
        if (bean.mentions("false", "defaultCandidate", "autowireCandidate")) {
            traits.add(ExecutorBean.Trait.NO_DEFAULT_CANDIDATE);
        }
        if (annotations.has(declaration, SpringAnnotation.FALLBACK)) {
            traits.add(ExecutorBean.Trait.FALLBACK);
        }
        Set<String> stated = declaration instanceof Method method && !opaque
                ? typesOf(resolver.types().resolve(method.signature.result(), method))
                : types;
        if (!stated.contains(Types.EXECUTOR) && !opaque) {
            traits.add(ExecutorBean.Trait.HIDES_EXECUTOR);
        }
        if (!stated.contains(SpringTypes.TASK_SCHEDULER) && !stated.contains(Types.SCHEDULED_SERVICE)) {
            traits.add(ExecutorBean.Trait.HIDES_SCHEDULER);
        }
        if (opaque) {
            traits.add(ExecutorBean.Trait.OPAQUE);
        }
        String qualifier = annotations
                .on(declaration, SpringAnnotation.QUALIFIER)
                .map(given -> annotations.string(given, "value"))
                .orElse("");
        Set<String> known = types.isEmpty() ? Set.of(Types.EXECUTOR) : types;
        Node place = declaration instanceof Method ? annotations.siteAtName(declaration) : annotations.site(bean);
        declared.put(declaration, new ExecutorBean(names, qualifier, known, traits, pools, place, null));
    }

    /** Those of the types that Spring looks for that a bean of this class has. */
    Set<String> typesOf(Type type) {
        Type made = resolver.types().isA(type, SpringTypes.POOL_FACTORY)
                ? Type.named(Types.THREAD_POOL)
                : resolver.types().isA(type, SpringTypes.SCHEDULER_FACTORY) ? Type.named(Types.SCHEDULED_POOL) : type;
        return TYPES_OF_INTEREST.stream()
                .filter(wanted -> resolver.types().isA(made, wanted))
                .collect(Collectors.toSet());
    }

    /** The profile expressions on which some of them depend. */
    List<String> profilesNamedIn(Application application) {
        return declared.keySet().stream()
                .filter(application::includes)
                .flatMap(bean -> conditions(bean, SpringAnnotation.PROFILE))
                .flatMap(condition -> annotations.strings(condition, "value").stream())
                .toList();
    }

    List<ExecutorBean> in(Profile profile) {
        List<ExecutorBean> found = new ArrayList<>();
        declared.forEach((declaration, bean) -> {
            if (isActive(declaration, profile)) {
                boolean uncertain = conditions(declaration, SpringAnnotation.ON_UNKNOWN)
                        .findAny()
                        .isPresent();
                found.add(uncertain ? bean.with(ExecutorBean.Trait.UNCERTAIN) : bean);
            }
        });
        return found;
    }

    /** Whether the application has the declaration, and no condition is seen to rule it out. */
    boolean isActive(Declaration declaration, Profile profile) {
        return profile.application.includes(declaration)
                && conditions(declaration, SpringAnnotation.PROFILE)
                        .allMatch(condition -> Profile.matches(
                                String.join(",", annotations.strings(condition, "value")), profile.active))
                && conditions(declaration, SpringAnnotation.ON_PROPERTY)
                        .allMatch(condition -> mayHold(condition, profile));
    }

    private Stream<Annotated> conditions(Declaration declaration, SpringAnnotation kind) {
        return Stream.<Declaration>iterate(declaration, Objects::nonNull, inner -> inner.enclosing(TypeDecl.class))
                .flatMap(each -> annotations.allOn(each, kind));
    }

    private boolean mayHold(Annotated condition, Profile profile) {
        String prefix = annotations.string(condition, "prefix").replaceFirst("(?<=[^.])$", ".");
        String wanted = annotations.string(condition, "havingValue");
        return annotations.strings(condition, "value", "name").stream().allMatch(name -> {
            String value = profile.text(prefix + name);
            if ((prefix + name + wanted + value).contains(AnnotationTexts.UNKNOWN)) {
                return true;
            } else if (value.isEmpty()) {
                return condition.mentions("true", "matchIfMissing") || !profile.doubt.isEmpty();
            }
            return wanted.isEmpty() ? !value.equalsIgnoreCase("false") : value.equalsIgnoreCase(wanted);
        });
    }

    /** Where the method's results come from. It is empty if the method returns only null. */
    List<Value> results(Method method) {
        return Functions.results(method).stream()
                .flatMap(result -> model.values().origins(result, Frame.NONE).stream())
                .toList();
    }

    /** The pools that the method returns, perhaps inside a wrapper. */
    List<Pool> poolsFrom(Method method) {
        List<Pool> returned = poolsByPlace.getOrDefault(method, List.of());
        return returned.isEmpty() ? poolsAmong(results(method)) : returned;
    }

    List<Pool> poolsAmong(List<Value> origins) {
        return origins.stream()
                .flatMap(origin -> poolsByPlace.getOrDefault(origin.node(), List.of()).stream()
                        .filter(pool -> pool.mayBe(origin)))
                .distinct()
                .toList();
    }
}
