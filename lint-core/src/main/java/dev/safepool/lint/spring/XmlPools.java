package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigEntry;
import dev.safepool.lint.config.ConfigFile;
import dev.safepool.lint.config.XmlElement;
import dev.safepool.lint.library.Libraries;
import dev.safepool.lint.library.MethodPattern;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolRole;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.ContainerOrigin;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pools that XML defines: with {@code task:executor}, {@code task:scheduler}, or as a {@code bean}. */
final class XmlPools {
    private static final Pattern RANGE = Pattern.compile("\\s*([^-\\s]+)\\s*-\\s*(\\S+)\\s*");
    private static final Map<String, String> POLICIES = Map.of(
            "ABORT", "AbortPolicy",
            "CALLER_RUNS", "CallerRunsPolicy",
            "DISCARD", "DiscardPolicy",
            "DISCARD_OLDEST", "DiscardOldestPolicy");

    /** A property of a bean, as an element or as an attribute. */
    private record Property(String name, Extent extent, String value, String className) {}

    private final Model model;
    private final Libraries libraries;
    private final SpringXml xml;
    private final Map<SpringXml.Definition, Pool> pools = new LinkedHashMap<>();

    XmlPools(Model model, SpringXml xml) {
        this.model = model;
        this.libraries = model.resolver().libraries();
        this.xml = xml;
        xml.definitions.forEach(definition ->
                apiOf(definition).ifPresent(api -> pools.put(definition, pool(definition, api))));
    }

    Map<SpringXml.Definition, Pool> byDefinition() {
        return pools;
    }

    private Optional<PoolApi> apiOf(SpringXml.Definition definition) {
        XmlElement element = definition.element();
        String type = definition.is("task", "executor")
                ? SpringTypes.POOL
                : definition.is("task", "scheduler") ? SpringTypes.SCHEDULER : element.attribute("class");
        String factory = element.attribute("factory-method");

        return libraries.pools().stream()
                .filter(api -> api.library() == null
                        && api.owner().equals(type)
                        && api.method().equals(factory.isEmpty() ? MethodPattern.CONSTRUCTOR : factory)
                        && !(api.parameters().isEmpty()
                                && !element.children("constructor-arg").isEmpty()))
                .findFirst()
                .filter(api -> !element.attribute("abstract").equals("true")
                        && properties(element).stream().noneMatch(property -> isReplacement(type, property)));
    }

    private boolean isReplacement(String type, Property property) {
        return libraries.methodNames(PoolRole.REPLACES_POOL).stream()
                .filter(setter -> setter.equalsIgnoreCase("set" + property.name))
                .flatMap(setter -> libraries.patterns(PoolRole.REPLACES_POOL, setter).stream())
                .anyMatch(pattern -> pattern.isOf(type));
    }

    private Pool pool(SpringXml.Definition definition, PoolApi api) {
        XmlElement element = definition.element();
        String name = memberOf(definition);
        String noun = api.kind().isScheduler() ? "scheduler" : "pool";
        String title = definition.names().isEmpty() ? "this " + noun : noun + " `" + name + "`";
        Expr.Invocation site = element.file.creation(element.tag, name, api.owner());
        return Pool.provided(model, api, site, new ContainerOrigin(title, name, "bean " + name, true));
    }

    private static String memberOf(SpringXml.Definition definition) {
        return definition.names().stream()
                .findFirst()
                .orElse(Types.simpleName(definition.element().attribute("class")));
    }

    void configure(SpringXml.Definition definition, Pool pool, SetupDraft draft) {
        XmlElement element = definition.element();
        String member = memberOf(definition);
        if (pool.kind().isSpring() && !pool.api().owner().equals(SpringTypes.SIMPLE)) {
            draft.byDefault(Setting.NAME, element.file.literal(element.tag, member, member));
        }
        if (!element.name.equals("bean")) {
            configureTask(element, member, draft);
            return;
        }
        List<XmlElement> arguments = element.children("constructor-arg");
        for (int i = 0; i < arguments.size(); i++) {
            int position = Profile.typed(arguments.get(i).attribute("index")) instanceof Long index
                    ? index.intValue()
                    : arguments.get(i).attribute("name").isEmpty() ? i : -1;
            if (position >= 0 && position < pool.api().parameters().size()) {
                bind(pool.api().parameters().get(position), property(arguments.get(i)), definition, draft);
            }
        }
        for (Property property : properties(element)) {
            libraries.settingOfProperty(property.name).ifPresent(set -> bind(set, property, definition, draft));
        }
        if (!element.attribute("parent").isEmpty() || arguments.stream().anyMatch(XmlPools::isNamed)) {
            Stream.of(Setting.CORE, Setting.MAX, Setting.CAPACITY)
                    .forEach(setting -> draft.byDefault(setting, element.file.literal(element.tag, member, "")));
        }
    }

    private static boolean isNamed(XmlElement argument) {
        return argument.attribute("index").isEmpty()
                && !argument.attribute("name").isEmpty();
    }

    private void bind(Setting setting, Property property, SpringXml.Definition definition, SetupDraft draft) {
        ConfigFile file = definition.element().file;
        String member = memberOf(definition) + "." + property.name;
        draft.bind(
                setting,
                setting == Setting.HANDLER && !property.className.isEmpty()
                        ? file.creation(property.extent, member, property.className.replace('$', '.'))
                        : value(file, property.extent, member, property.value, draft.profile));
    }

    private static Node value(ConfigFile file, Extent extent, String member, String text, Profile profile) {
        return profile.behind(text)
                .map(profile::literal)
                .orElseGet(() -> file.literal(extent, member, Profile.typed(profile.fill(text))));
    }

    private List<Property> properties(XmlElement bean) {
        List<Property> found = new ArrayList<>();
        bean.attributes().forEach((name, value) -> {
            if (name.startsWith("p:")) {
                boolean isReference = name.endsWith("-ref");
                found.add(new Property(
                        ConfigEntry.relaxed(name.substring(2, name.length() - (isReference ? 4 : 0))),
                        bean.extentOf(name).orElse(bean.tag),
                        isReference ? "" : value,
                        isReference ? classOf(value) : ""));
            }
        });
        bean.children("property").forEach(property -> found.add(property(property)));
        return found;
    }

    private Property property(XmlElement element) {
        String value = element.attribute("value");
        String className = classOf(element.attribute("ref"));
        for (XmlElement child : element.children()) {
            value += child.name.equals("value") ? child.text() : "";
            className += child.attribute("class") + classOf(child.attribute("bean"));
        }
        return new Property(element.attribute("name"), element.tag, value, className);
    }

    private String classOf(String bean) {
        return bean.isEmpty()
                ? ""
                : xml.definitions.stream()
                        .filter(definition ->
                                definition.element().attribute("id").equals(bean))
                        .map(definition -> definition.element().attribute("class"))
                        .findFirst()
                        .orElse("");
    }

    /** All values stand at the tag, unless another file gives them. */
    private static void configureTask(XmlElement task, String member, SetupDraft draft) {
        Function<String, Node> value = text -> value(task.file, task.tag, member, text, draft.profile);
        String capacity = task.attribute("queue-capacity");
        String size = task.attribute("pool-size");
        Matcher range = RANGE.matcher(draft.profile.fill(size));
        if (!capacity.isEmpty()) {
            draft.bind(Setting.CAPACITY, value.apply(capacity));
        }
        if (!range.matches() && !size.isEmpty()) {
            draft.bind(Setting.THREADS, value.apply(size));
        } else if (range.matches() && !capacity.isEmpty()) {
            draft.bind(Setting.CORE, value.apply(range.group(1)));
            draft.bind(Setting.MAX, value.apply(range.group(2)));
        } else if (range.matches()) {
            draft.bind(Setting.THREADS, value.apply(range.group(2)));
            draft.bind(Setting.CORE_TIMEOUT, value.apply("true"));
            if (Profile.typed(range.group(1)) instanceof Long core && core != 0) {
                draft.refusal = Optional.of(new Setup.Clue(
                        value.apply(range.group(2)),
                        "has a range of sizes and no queue-capacity, so Spring refuses to start"));
            }
        }
        String policy = POLICIES.get(task.attribute("rejection-policy"));
        if (policy != null) {
            draft.bind(Setting.HANDLER, task.file.creation(task.tag, member, Types.THREAD_POOL + "." + policy));
        }
    }
}
