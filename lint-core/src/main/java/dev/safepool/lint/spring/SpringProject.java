package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigEntry;
import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.config.XmlElement;
import dev.safepool.lint.flow.Injection;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.ContainerOrigin;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The parts of the analysis of a project that uses Spring, and what they have worked out so far. */
final class SpringProject {
    final Project project;
    final Model model;
    final Annotations annotations;
    final Applications applications;
    final Injections injections;
    final AsyncMethods asyncMethods;
    final Beans beans;
    final Configurers configurers;
    final BootSettings boot = new BootSettings();

    private final ConfigFiles files;
    final SpringXml xml;
    private final XmlPools xmlPools;
    private final Map<Application, List<Profile>> profiles = new HashMap<>();
    private final Map<Application, List<Wiring>> wirings = new HashMap<>();

    /** The drafts of the pools that files declare. */
    final Map<Pool, List<SetupDraft>> declared = new LinkedHashMap<>();

    private final Map<Node, Pool> starterPools = new HashMap<>();
    private final Map<Profile, List<ExecutorBean>> starterBeans = new HashMap<>();

    SpringProject(Project project, Model model, List<BuildModule> modules, ConfigFiles files) {
        this.project = project;
        this.model = model;
        this.files = files;
        annotations = new Annotations(project, model);
        applications = new Applications(project, modules, annotations, files);
        injections = new Injections(model, annotations);
        asyncMethods = new AsyncMethods(model, annotations);
        beans = new Beans(model, annotations);
        xml = new SpringXml(modules, files);
        xmlPools = new XmlPools(model, xml);
        configurers = new Configurers(project, model, annotations, beans, xml);
        xmlPools.byDefinition().forEach(this::declare);
        applications.whole.stream()
                .flatMap(whole -> profiles(whole).stream())
                .forEachOrdered(this::declareStarterPools);
    }

    List<Profile> profiles(Application application) {
        return profiles.computeIfAbsent(application, key -> {
            List<String> sources = new ArrayList<>(xml.propertySources(application));
            application
                    .own(annotations.all(SpringAnnotation.PROPERTY_SOURCE))
                    .forEach(source -> sources.addAll(annotations.strings(source, "value")));
            List<String> named = new ArrayList<>(beans.profilesNamedIn(application));
            xml.in(application).forEachOrdered(definition -> named.addAll(definition.profiles()));
            return Profiles.of(application, files, sources, named);
        });
    }

    Stream<Profile> profilesAround(Node code) {
        return applications.around(code).stream().flatMap(application -> profiles(application).stream());
    }

    List<Wiring> wirings(Application application) {
        return wirings.computeIfAbsent(
                application,
                key -> profiles(application).stream()
                        .map(profile -> new Wiring(
                                profile, beansIn(profile), starterBeans.getOrDefault(profile, List.of()), configurers))
                        .toList());
    }

    private List<ExecutorBean> beansIn(Profile profile) {
        List<ExecutorBean> found = new ArrayList<>(beans.in(profile));
        configurers.brokerSwitch(profile).map(annotations::site).ifPresent(site -> {
            Stream.of("clientInboundChannelExecutor", "clientOutboundChannelExecutor", "brokerChannelExecutor")
                    .forEach(name -> found.add(new ExecutorBean(
                            List.of(name),
                            "",
                            Set.of(Types.EXECUTOR, SpringTypes.TASK_EXECUTOR),
                            Set.of(),
                            List.of(),
                            site,
                            null)));
            found.add(new ExecutorBean(
                    List.of("messageBrokerTaskScheduler"),
                    "",
                    Set.of(Types.EXECUTOR, SpringTypes.TASK_EXECUTOR, SpringTypes.TASK_SCHEDULER),
                    Set.of(),
                    List.of(),
                    site,
                    null));
        });
        configurers.definitions(profile).filter(each -> !each.isNested()).forEachOrdered(definition -> {
            XmlElement element = definition.element();
            Pool pool = xmlPools.byDefinition().get(definition);
            boolean isFactory = !element.attribute("factory-method").isEmpty();
            String type = pool == null
                    ? element.attribute("class")
                    : !isFactory
                            ? pool.api().owner()
                            : pool.kind().isScheduler() ? Types.SCHEDULED_SERVICE : Types.EXECUTOR_SERVICE;
            Set<String> types = type.isEmpty() ? Set.of() : beans.typesOf(typeNamed(type, definition.unit()));
            if (!types.isEmpty()) {
                found.add(new ExecutorBean(
                        definition.namesAmong(configurers.definitions(profile)),
                        "",
                        types,
                        element.attribute("primary").equals("true") ? Set.of(ExecutorBean.Trait.PRIMARY) : Set.of(),
                        pool == null ? List.of() : List.of(pool),
                        pool == null ? null : pool.site(),
                        null));
            }
        });
        return found;
    }

    private Type typeNamed(String name, Unit from) {
        return model.resolver().types().resolve(name.replace('$', '.'), from);
    }

    private void declare(SpringXml.Definition definition, Pool pool) {
        profilesAround(pool.site()).filter(definition::holdsIn).forEachOrdered(profile -> {
            SetupDraft draft = new SetupDraft(profile);
            xmlPools.configure(definition, pool, draft);
            boolean leansOnFiles = draft.sources.stream().anyMatch(source -> source.unit() != definition.unit());
            draft.doubt = leansOnFiles ? draft.doubt : "";
            declared.computeIfAbsent(pool, key -> new ArrayList<>()).add(draft);
        });
    }

    private void declareStarterPools(Profile profile) {
        Map<String, ConfigEntry> firstByName = new LinkedHashMap<>();
        if (profile.hasStarter()) {
            profile.under(BootSettings.STARTER_POOLS)
                    .forEach((key, entry) -> firstByName.merge(
                            entry.path().split("\\.", -1)[2],
                            entry,
                            BinaryOperator.minBy(Comparator.comparing(ConfigEntry::end))));
        }
        firstByName.forEach((name, first) -> {
            String prefix = BootSettings.STARTER_POOLS + "." + name;
            Expr.Invocation site = first.file().creation(first.extent(), prefix, Types.SAFE_POOL);
            Pool pool = starterPools.computeIfAbsent(
                    site,
                    key -> Pool.provided(
                            model,
                            BootSettings.api(Types.SAFE_POOL, PoolKind.SAFE_POOL),
                            site,
                            new ContainerOrigin("pool `" + name + "`", name, "bean " + name, true)));
            SetupDraft draft = new SetupDraft(profile);
            boot.starterPool(prefix + ".", site, draft);
            declared.computeIfAbsent(pool, key -> new ArrayList<>()).add(draft);
            starterBeans
                    .computeIfAbsent(profile, key -> new ArrayList<>())
                    .add(new ExecutorBean(List.of(name), "", Set.of(), Set.of(), List.of(pool), site, null));
        });
    }

    /** Whether the profile can make a difference to a pool that the code makes. It reads no file. */
    boolean isConfigurable(Pool pool) {
        boolean[] asked = {pool.settings().hasGivenBuilder() || binding(pool).isPresent()};
        Injection probe = (variable, object) -> {
            asked[0] = asked[0] || injections.isInjected(variable, object);
            return Optional.empty();
        };
        pool.under(new Setup(probe, Map.of(), Map.of(), false, Setup.Grounds.NONE))
                .settings()
                .evaluateSizes();
        return asked[0];
    }

    private Optional<Annotated> binding(Pool pool) {
        return pool.usage().uses().all().soFar().stream()
                .flatMap(use -> use.node() instanceof Method bean
                        ? annotations.allOn(bean, SpringAnnotation.PROPERTIES)
                        : Stream.empty())
                .findFirst();
    }

    /** For a pool that the code or a file declares. */
    SetupDraft draft(Pool pool, Profile profile) {
        return declared.getOrDefault(pool, List.of()).stream()
                .filter(draft -> draft.profile == profile)
                .findFirst()
                .orElseGet(() -> draftOfCode(pool, profile));
    }

    private SetupDraft draftOfCode(Pool pool, Profile profile) {
        SetupDraft draft = new SetupDraft(profile);
        if (pool.settings().hasGivenBuilder()
                && !configurers.replacesBuilder(pool.api().owner().replace("Builder", ""), profile)) {
            boot.configure(pool.kind(), pool.creation().node(), draft);
            draft.defaults.putAll(draft.bound);
            draft.bound.clear();
            draft.knowsBindings = configurers
                    .customizations(pool.kind().isScheduler() ? SpringTypes.SCHEDULER : SpringTypes.POOL, profile)
                    .isEmpty();
        }
        binding(pool).flatMap(injections::prefixOf).ifPresent(prefix -> {
            Libraries libraries = model.resolver().libraries();
            profile.under(prefix)
                    .forEach((property, entry) -> libraries
                            .settingOfProperty(property)
                            .ifPresent(setting -> draft.bind(setting, profile.literal(entry))));
            draft.knowsBindings = !profile.isBroken && (profile.application.isWhole || !draft.bound.isEmpty());
        });
        pool.under(draft.toSetup(injections.in(profile, draft.sources::add), List.of()))
                .settings()
                .evaluateSizes();
        return draft;
    }
}
