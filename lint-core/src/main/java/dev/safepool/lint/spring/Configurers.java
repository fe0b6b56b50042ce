package dev.safepool.lint.spring;

import dev.safepool.lint.config.XmlElement;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The annotations, XML elements and callbacks by which an application switches work on and chooses its executor. */
final class Configurers {
    /** Those that switch {@code @Async} on, where code uses them in place of the annotation. */
    private static final List<String> ASYNC_MACHINERY =
            List.of("AsyncAnnotationBeanPostProcessor", "ProxyAsyncConfiguration", "AsyncConfigurationSelector");

    private final Project project;
    private final Model model;
    private final Annotations annotations;
    private final Beans beans;
    private final SpringXml xml;
    private final Map<String, List<Node>> mentions = new HashMap<>();

    Configurers(Project project, Model model, Annotations annotations, Beans beans, SpringXml xml) {
        this.project = project;
        this.model = model;
        this.annotations = annotations;
        this.beans = beans;
        this.xml = xml;
    }

    Optional<Annotated> asyncSwitch(Profile profile) {
        return firstActive(SpringAnnotation.ENABLE_ASYNC, profile);
    }

    Optional<Annotated> brokerSwitch(Profile profile) {
        return firstActive(SpringAnnotation.ENABLE_BROKER, profile);
    }

    boolean isAsyncOn(Profile profile) {
        return profile.application.has(Application.MODULITH_EVENTS)
                || asyncSwitch(profile).isPresent()
                || annotationDriven(profile, "task").isPresent();
    }

    /** False only if nothing in the application, under any condition, could switch it on. */
    boolean mayAsyncBeOn(Application application) {
        return !application.isWhole
                || application.has(Application.MODULITH_EVENTS)
                || !application
                        .own(annotations.all(SpringAnnotation.ENABLE_ASYNC))
                        .isEmpty()
                || xml.in(application).anyMatch(definition -> definition.is("task", "annotation-driven"))
                || ASYNC_MACHINERY.stream().anyMatch(word -> isNamedIn(application, word))
                || application.start.filter(this::hasForeignSwitch).isPresent();
    }

    /** A company's own {@code @Enable...}, from a jar, often bundles Spring's. */
    private boolean hasForeignSwitch(Annotated start) {
        Declaration main = start.declaration();
        String[] home = main.unit().packageName.split("\\.", -1);
        return home.length > 1
                && main.modifiers().annotations().stream()
                        .map(annotation -> model.resolver().typeOf(annotation, main))
                        .anyMatch(type ->
                                type.declaration() == null && type.name().startsWith(home[0] + "." + home[1] + "."));
    }

    /** Whether the aspect is woven into the methods, so that no proxy is needed. */
    boolean weavesAsync(Application application) {
        return application.own(annotations.all(SpringAnnotation.ENABLE_ASYNC)).stream()
                        .anyMatch(enabled -> enabled.mentions("ASPECTJ", "mode"))
                || xml.in(application)
                        .anyMatch(definition -> definition.is("task", "annotation-driven")
                                && definition.element().attribute("mode").equals("aspectj"));
    }

    /** Where {@code @Scheduled} is switched on. */
    Optional<Expr.Invocation> schedulingSwitch(Profile profile) {
        return firstActive(SpringAnnotation.ENABLE_SCHEDULING, profile)
                .map(annotations::site)
                .or(() -> annotationDriven(profile, "task")
                        .map(element -> element.file.creation(element.tag, element.name, Types.OBJECT)))
                .or(() -> profile.application
                        .start
                        .filter(any -> profile.application.has(Application.MODULITH_MOMENTS))
                        .map(annotations::site));
    }

    private Optional<Annotated> firstActive(SpringAnnotation kind, Profile profile) {
        return profile.application.own(annotations.all(kind)).stream()
                .filter(enabled -> beans.isActive(enabled.declaration(), profile))
                .findFirst();
    }

    /** Boot reads only the XML that it is told to. */
    Stream<SpringXml.Definition> definitions(Profile profile) {
        Application application = profile.application;
        List<String> locations = application.own(annotations.all(SpringAnnotation.IMPORT_RESOURCE)).stream()
                .flatMap(imported -> annotations.strings(imported, "value", "locations").stream())
                .toList();
        return (application.start.isEmpty() ? xml.in(application) : xml.loadedFrom(locations, application))
                .filter(definition -> definition.holdsIn(profile));
    }

    private Optional<XmlElement> annotationDriven(Profile profile, String schema) {
        return definitions(profile)
                .filter(definition -> definition.is(schema, "annotation-driven"))
                .map(SpringXml.Definition::element)
                .findFirst();
    }

    private static Optional<String> attribute(Optional<XmlElement> element, String name) {
        return element.map(found -> found.attribute(name)).filter(value -> !value.isEmpty());
    }

    Optional<ExecutorBean> asyncExecutor(Profile profile, Function<String, ExecutorBean> byName) {
        return active("getAsyncExecutor", "springframework", profile)
                .flatMap(node -> node instanceof Method method && method.parameters.isEmpty()
                        ? Stream.of(method)
                        : Stream.empty())
                .filter(method -> isA(method.enclosingType(), SpringTypes.ASYNC_CONFIGURER)
                        && beans.results(method).stream().anyMatch(Configurers::isNoDefault))
                .findFirst()
                .map(method -> chosen(beans.poolsFrom(method), beans.results(method), byName))
                .or(() ->
                        attribute(annotationDriven(profile, "task"), "executor").map(byName));
    }

    /** The inherited method returns null. */
    private static boolean isNoDefault(Value result) {
        return !(result.node() instanceof Expr.Call call && call.target() instanceof Expr.Self self && self.isSuper);
    }

    boolean hasSchedulingConfigurer(Profile profile) {
        return model.resolver().subtypes().of(Type.named(SpringTypes.SCHEDULING_CONFIGURER)).stream()
                .anyMatch(type -> beans.isActive(type, profile));
    }

    Optional<ExecutorBean> scheduler(Profile profile, Function<String, ExecutorBean> byName) {
        return Stream.of("setScheduler", "setTaskScheduler")
                .flatMap(setter -> Stream.of("ScheduledTaskRegistrar", "SchedulingConfigurer")
                        .flatMap(word -> argumentOf(setter, word, profile, byName).stream()))
                .findFirst()
                .or(() -> attribute(annotationDriven(profile, "task"), "scheduler")
                        .map(byName));
    }

    Optional<ExecutorBean> mvcExecutor(Profile profile, Function<String, ExecutorBean> byName) {
        Optional<XmlElement> support = annotationDriven(profile, "mvc")
                .flatMap(element -> element.children("async-support").stream().findFirst());
        return argumentOf("setTaskExecutor", "AsyncSupportConfigurer", profile, byName)
                .or(() -> attribute(support, "task-executor").map(byName));
    }

    boolean replacesBootsMvc(Profile profile) {
        return firstActive(SpringAnnotation.ENABLE_WEB_MVC, profile).isPresent()
                || project.filesWith(Mention.EXTENDED, "WebMvcConfigurationSupport").stream()
                        .flatMap(file -> Stream.ofNullable(file.unit()))
                        .anyMatch(profile.application::includes);
    }

    private Optional<ExecutorBean> argumentOf(
            String setter, String word, Profile profile, Function<String, ExecutorBean> byName) {
        return active(setter, word, profile)
                .flatMap(node -> node instanceof Expr.Call call ? call.arguments.stream() : Stream.empty())
                .findFirst()
                .map(argument -> model.values().origins(argument, Frame.NONE))
                .map(origins -> chosen(beans.poolsAmong(origins), origins, byName));
    }

    /** What is injected is found by its qualifier or its name. */
    private ExecutorBean chosen(List<Pool> pools, List<Value> origins, Function<String, ExecutorBean> byName) {
        if (pools.isEmpty() && origins.size() == 1 && origins.get(0).node() instanceof Variable injected) {
            return byName.apply(annotations
                    .on(injected, SpringAnnotation.QUALIFIER)
                    .map(qualifier -> annotations.string(qualifier, "value"))
                    .orElse(injected.name()));
        }
        return ExecutorBean.of(pools);
    }

    /** The setters that customizers and post-processors call on one of Boot's own beans. */
    List<Expr.Call> customizations(String type, Profile profile) {
        String simple = Types.simpleName(type);
        List<String> callbacks =
                List.of(simple + "Customizer", simple.replace("ThreadPool", "") + "Customizer", "BeanPostProcessor");
        List<Expr.Call> calls = new ArrayList<>();
        for (String callback : callbacks) {
            for (String setter : List.of(
                    "setCorePoolSize",
                    "setMaxPoolSize",
                    "setQueueCapacity",
                    "setPoolSize",
                    "setConcurrencyLimit",
                    "setRejectedExecutionHandler")) {
                active(setter, callback, profile)
                        .flatMap(node -> node instanceof Expr.Call call ? Stream.of(call) : Stream.empty())
                        .filter(call -> isOnGivenObject(call, type))
                        .forEachOrdered(calls::add);
            }
        }
        return calls;
    }

    private boolean isOnGivenObject(Expr.Call call, String type) {
        Expr target = call.target();
        return target != null
                && call.arguments.size() == 1
                && (model.resolver().isA(target, type)
                        || model.resolver().typeOf(target).isUnknown())
                && model.values().origins(target, Frame.NONE).stream()
                        .allMatch(origin -> origin.node() instanceof Variable given && given.position() == 0);
    }

    /** Whether the application defines the builder that Boot makes its executor or scheduler with. */
    boolean replacesBuilder(String type, Profile profile) {
        String simple = Types.simpleName(type);
        List<String> builders = List.of(simple + "Builder", simple.replace("ThreadPool", "") + "Builder");
        return annotations.inFilesWith(SpringAnnotation.BEAN, builders).stream()
                .anyMatch(bean -> bean.declaration() instanceof Method method
                        && builders.contains(method.signature.result().simpleName())
                        && beans.isActive(method, profile));
    }

    /** The nodes of this name, in the files that also have the word. */
    private Stream<Node> active(String name, String word, Profile profile) {
        return mentions
                .computeIfAbsent(
                        name + " " + word,
                        key -> project.filesWith(Mention.CALLED, name, word).stream()
                                .flatMap(file -> Stream.ofNullable(file.unit()))
                                .flatMap(unit -> unit.named(name, unit).stream())
                                .toList())
                .stream()
                .filter(node -> beans.isActive(node.enclosingType(), profile));
    }

    private boolean isNamedIn(Application application, String word) {
        return project.filesWith(Mention.ANY, word).stream()
                .anyMatch(file -> application.modules.contains(file.source().module()));
    }

    private boolean isA(TypeDecl type, String supertype) {
        return model.resolver().types().isA(Type.of(type), supertype);
    }
}
