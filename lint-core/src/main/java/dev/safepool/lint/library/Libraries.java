package dev.safepool.lint.library;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that some models say, for the analysis to consult. Immutable. */
public final class Libraries {
    private final Facts facts = new Facts();

    private Libraries(List<LibraryModel> models) {
        models.forEach(model -> model.describe(facts));
    }

    /** The libraries that the linter knows by itself, and those that a user declares. */
    public static Libraries standard(LibraryModel... declared) {
        List<LibraryModel> models = new ArrayList<>(List.of(
                new JdkPools(),
                new JdkEffects(),
                new JdkSignals(),
                new RemoteClients(),
                new Conventions(),
                new EditFacts(),
                new SpringModel(),
                new SafePoolModel(),
                new GuavaModel(),
                new HutoolPools(),
                new NettyPools(),
                new ServerPools(),
                new ReactorPools(),
                new UtilityLibraries(),
                new Lifecycles(),
                new Borrowers(),
                new ServiceFrameworks(),
                new Frameworks()));
        models.addAll(List.of(declared));
        return new Libraries(models);
    }

    /** The JDK's types and signatures, for one thread. What its methods do is in the models, like any library's. */
    public JdkApi jdk() {
        return new JdkApi();
    }

    public List<PoolApi> pools() {
        return Collections.unmodifiableList(facts.pools);
    }

    /** The patterns that give a method of this name the role. */
    public List<MethodPattern> patterns(Role role, String method) {
        List<MethodPattern> found =
                facts.methodsByName.getOrDefault(role, Map.of()).getOrDefault(method, List.of());
        for (MethodPattern family : facts.methodFamilies.getOrDefault(role, List.of())) {
            if (family.name.matches(method)) {
                found = new ArrayList<>(found);
                found.add(family);
            }
        }
        return found;
    }

    /** The names of the methods with the role, apart from those that only a star matches. */
    public Set<String> methodNames(Role role) {
        return Collections.unmodifiableSet(
                facts.methodsByName.getOrDefault(role, Map.of()).keySet());
    }

    /** For a name that starts with {@code ?.}, since its package is not known, the simple name decides. */
    public boolean typeHas(String type, Role role) {
        for (NamePattern pattern : facts.typesByRole.getOrDefault(role, List.of())) {
            if (pattern.matches(type)
                    || (type.startsWith("?.") && pattern.text().endsWith(type.substring(1)))) {
                return true;
            }
        }
        return false;
    }

    /** The names of the types with the role, in which a star stands for any text. */
    public List<String> types(Role role) {
        return facts.typesByRole.getOrDefault(role, List.of()).stream()
                .map(NamePattern::text)
                .toList();
    }

    public List<String> simpleTypeNames(Role role) {
        return types(role).stream().map(Types::simpleName).distinct().toList();
    }

    /** Whether a model names the type, so that a star import can find it. */
    public boolean names(String type) {
        return facts.types.contains(type);
    }

    /** Whether a model lists the type's supertypes. */
    public boolean outlines(String type) {
        return facts.supertypes.containsKey(type);
    }

    public Set<String> outlinedTypes() {
        return Collections.unmodifiableSet(facts.supertypes.keySet());
    }

    public List<String> supertypes(String type) {
        return facts.supertypes.getOrDefault(type, List.of());
    }

    public @Nullable String result(String owner, String method) {
        return outlines(owner)
                ? facts.results.getOrDefault(owner + "#" + method, facts.results.get(owner + "#*"))
                : null;
    }

    /** A truth value is 0 or 1. */
    public @Nullable Number constant(String owner, String field) {
        return facts.constants.get(owner + "#" + field);
    }

    /** The queue that a factory method or a constructor makes. */
    public @Nullable QueueApi queue(String owner, String method) {
        return facts.queues.get(owner + "#" + method);
    }

    /** The classes, each with its static method, that make such a queue. */
    public List<Map.Entry<String, String>> factoriesOf(QueueApi queue) {
        return facts.queues.keySet().stream()
                .sorted()
                .filter(key -> facts.queues.get(key) == queue)
                .map(key -> key.split("#", -1))
                .filter(names -> !names[1].equals(MethodPattern.CONSTRUCTOR))
                .map(names -> Map.entry(names[0], names[1]))
                .toList();
    }

    /** What the arguments of a call on a pool, or on its builder, set. */
    public List<Setting> settings(String method, int argumentCount) {
        return facts.setters.getOrDefault(method + "/" + argumentCount, List.of());
    }

    /** What the setter of a bean's property sets. Case does not count. */
    public Optional<Setting> settingOfProperty(String property) {
        return facts.setters.entrySet().stream()
                .filter(setter -> setter.getKey().equalsIgnoreCase("set" + property + "/1"))
                .map(setter -> setter.getValue().get(0))
                .findFirst();
    }

    /** The call that makes a builder of thread factories name its threads; empty for any other type. */
    public String namingStep(String builder, String name) {
        return facts.namingSteps.getOrDefault(builder, "").replace("NAME", name);
    }
}
