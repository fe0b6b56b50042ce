package dev.safepool.lint.library;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The sheet that models fill in. Lists of names are separated by spaces. */
public final class Facts {
    final Map<Role, Map<String, List<MethodPattern>>> methodsByName = new HashMap<>();
    final Map<Role, List<MethodPattern>> methodFamilies = new HashMap<>();
    final Map<Role, List<NamePattern>> typesByRole = new HashMap<>();
    final Set<String> types = new HashSet<>();
    final Map<String, List<String>> supertypes = new HashMap<>();

    /** By {@code type#member}. */
    final Map<String, String> results = new HashMap<>();

    final Map<String, Number> constants = new HashMap<>();
    final Map<String, QueueApi> queues = new HashMap<>();

    /** By {@code method/count}. */
    final Map<String, List<Setting>> setters = new HashMap<>();

    final Map<String, String> namingSteps = new HashMap<>();
    final List<PoolApi> pools = new ArrayList<>();

    Facts() {}

    /** A star at the start or the end of a name stands for any text. */
    public TypeFacts type(String... qualifiedNames) {
        types.addAll(List.of(qualifiedNames));
        return new TypeFacts(List.of(qualifiedNames), 0);
    }

    /** Several types of one package, whose name ends in a dot. */
    TypeFacts types(String packageName, String simpleNames) {
        return type(words(simpleNames).stream().map(packageName::concat).toArray(String[]::new));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    /** What is said here holds for each of some types. */
    public final class TypeFacts {
        private final List<String> names;
        private final int since;

        private TypeFacts(List<String> names, int since) {
            this.names = names;
            this.since = since;
        }

        /** The roles that follow hold only from this Java release on. */
        TypeFacts since(int release) {
            return new TypeFacts(names, release);
        }

        @CanIgnoreReturnValue
        TypeFacts is(Role... roles) {
            for (Role role : roles) {
                for (String name : names) {
                    typesByRole.computeIfAbsent(role, key -> new ArrayList<>()).add(new NamePattern(name));
                }
            }
            return this;
        }

        /** Lists all of its direct supertypes that matter. The JDK's come from its own table. */
        @CanIgnoreReturnValue
        TypeFacts extend(String... direct) {
            names.forEach(name -> supertypes.put(name, List.of(direct)));
            return this;
        }

        /** Each method is written as {@link MethodPattern} says. */
        @CanIgnoreReturnValue
        TypeFacts does(String methods, Role... roles) {
            for (String owner : names) {
                for (String method : words(methods)) {
                    MethodPattern pattern = new MethodPattern(owner, method, since);
                    for (Role role : roles) {
                        listFor(role, pattern.name).add(pattern);
                    }
                }
            }
            return this;
        }

        private List<MethodPattern> listFor(Role role, NamePattern method) {
            return method.isExact()
                    ? methodsByName
                            .computeIfAbsent(role, key -> new LinkedHashMap<>())
                            .computeIfAbsent(method.text(), key -> new ArrayList<>())
                    : methodFamilies.computeIfAbsent(role, key -> new ArrayList<>());
        }

        /** A lone star stands for all methods that are not listed. */
        @CanIgnoreReturnValue
        TypeFacts returns(String methods, String type) {
            for (String owner : names) {
                words(methods).forEach(method -> results.put(owner + "#" + method, type));
            }
            return this;
        }

        @CanIgnoreReturnValue
        TypeFacts constant(String field, Number value) {
            names.forEach(owner -> constants.put(owner + "#" + field, value));
            return this;
        }

        /** The settings say what the arguments mean; shorter overloads leave out the last ones. */
        @CanIgnoreReturnValue
        public TypeFacts makesPool(String method, PoolKind kind, Setting... parameters) {
            names.forEach(owner -> pools.add(new PoolApi(owner, method, kind, List.of(parameters))));
            return this;
        }

        /** One overload, with a setting for each of its arguments. Of several that fit a call, the first counts. */
        @CanIgnoreReturnValue
        TypeFacts makesPool(String method, LibraryPool pool, Setting... parameters) {
            return makes(method, PoolKind.LIBRARY, pool, parameters);
        }

        /** As {@link #makesPool(String, LibraryPool, Setting...)}, for a library that hands out the JDK's scheduler. */
        @CanIgnoreReturnValue
        TypeFacts makesScheduler(String method, LibraryPool pool, Setting... parameters) {
            return makes(method, PoolKind.SCHEDULER, pool, parameters);
        }

        @CanIgnoreReturnValue
        private TypeFacts makes(String method, PoolKind kind, LibraryPool pool, Setting... parameters) {
            names.forEach(owner -> pools.add(new PoolApi(owner, method, kind, List.of(parameters), null, pool)));
            return this;
        }

        @CanIgnoreReturnValue
        TypeFacts makesQueue(String method, QueueApi queue) {
            names.forEach(owner -> queues.put(owner + "#" + method, queue));
            return this;
        }

        /** Each method is written with its exact number of arguments. */
        @CanIgnoreReturnValue
        TypeFacts sets(String methods, Setting... parameters) {
            words(methods).forEach(method -> setters.put(method, List.of(parameters)));
            return this;
        }

        /** A builder of thread factories, and the step that names its threads, with {@code NAME} for the name. */
        @CanIgnoreReturnValue
        TypeFacts buildsFactories(String namingStep) {
            for (String builder : names) {
                namingSteps.put(builder, namingStep);
                results.put(builder + "#*", builder);
            }
            return extend().returns("build", Types.THREAD_FACTORY)
                    .does("build", ThreadRole.BUILDS_FACTORY)
                    .does(namingStep.substring(1, namingStep.indexOf('(')), ThreadRole.NAMES_THREADS);
        }
    }
}
