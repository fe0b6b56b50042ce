package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.config.XmlElement;
import dev.safepool.lint.flow.AnnotationTexts;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.tree.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The bean definitions in the XML files of the modules that use Spring. */
final class SpringXml {
    private static final String SCHEMAS = "http://www.springframework.org/schema/";
    private static final String DTD = "springframework.org/dtd/";

    /**
     * An element, anywhere in its file.
     *
     * @param profiles the expressions of the {@code beans} elements around it
     */
    record Definition(XmlElement element, List<String> profiles, boolean isNested) {
        boolean is(String schema, String name) {
            return element.name.equals(name)
                    && (element.namespace.equals(SCHEMAS + schema) || element.namespace.isEmpty());
        }

        boolean holdsIn(Profile profile) {
            return profiles.stream()
                    .allMatch(expression ->
                            Profile.matches(expression.replaceAll("(?<=\\w) +(?=\\w)", ","), profile.active));
        }

        /** Its own, and those that an {@code alias} element gives it. */
        List<String> namesAmong(Stream<Definition> all) {
            return Stream.concat(
                            names().stream(),
                            all.filter(other -> other.is("beans", "alias")
                                            && names().contains(other.element.attribute("name")))
                                    .map(alias -> alias.element.attribute("alias")))
                    .toList();
        }

        List<String> names() {
            return Arrays.stream((element.attribute("id") + "," + element.attribute("name")).split("[,;\\s]", -1))
                    .filter(name -> !name.isEmpty())
                    .toList();
        }

        Unit unit() {
            return element.file.unit();
        }
    }

    final List<Definition> definitions = new ArrayList<>();

    SpringXml(List<BuildModule> modules, ConfigFiles files) {
        modules.stream()
                .flatMap(module -> files.in(module).stream())
                .filter(source -> source.name().endsWith(".xml"))
                .flatMap(source -> files.parseIfItHolds(source, SCHEMAS + "beans", DTD).stream())
                .flatMap(file -> file.root().stream())
                .filter(root -> root.name.equals("beans"))
                .forEachOrdered(root -> add(root, List.of(), false));
    }

    private void add(XmlElement element, List<String> profiles, boolean isNested) {
        List<String> inner = new ArrayList<>(profiles);
        if (!element.name.equals("beans")) {
            definitions.add(new Definition(element, profiles, isNested));
        } else if (!element.attribute("profile").isEmpty()) {
            inner.add(element.attribute("profile"));
        }
        element.children().forEach(child -> add(child, inner, !element.name.equals("beans")));
    }

    Stream<Definition> in(Application application) {
        return definitions.stream().filter(definition -> application.includes(definition.unit()));
    }

    /** Those in the files at these locations, and in the files that those import. */
    Stream<Definition> loadedFrom(List<String> locations, Application application) {
        Set<String> reached = new HashSet<>(locations);
        Predicate<Definition> isLoaded =
                definition -> reached.stream().anyMatch(location -> mayName(location, definition.unit()));
        for (int known = 0; known < reached.size(); ) {
            known = reached.size();
            reached.addAll(in(application)
                    .filter(isLoaded)
                    .filter(definition -> definition.is("beans", "import"))
                    .map(imported -> imported.element.attribute("resource"))
                    .toList());
        }
        return in(application).filter(isLoaded);
    }

    /** Goes by the file's name alone. A part that is not known may be anything. */
    private static boolean mayName(String location, Unit file) {
        String name = location.replaceAll("\\$\\{[^}]*}|" + AnnotationTexts.UNKNOWN, "*")
                .replaceFirst(".*[:/]", "");
        return String.valueOf(file.source.file().path().getFileName()).matches(Profiles.glob(name));
    }

    /** The locations of the files that fill its placeholders. */
    List<String> propertySources(Application application) {
        List<String> locations = new ArrayList<>();
        in(application).forEachOrdered(definition -> {
            XmlElement element = definition.element;
            if (definition.is("context", "property-placeholder")) {
                locations.addAll(List.of(element.attribute("location").split("\\s*,\\s*", -1)));
            } else if (element.attribute("class").endsWith("PlaceholderConfigurer")) {
                element.children("property").stream()
                        .filter(property -> property.attribute("name").startsWith("location"))
                        .forEachOrdered(property -> addValues(property, locations));
            }
        });
        locations.removeIf(String::isEmpty);
        return locations;
    }

    private static void addValues(XmlElement element, List<String> values) {
        values.add(element.attribute("value") + element.text());
        element.children().forEach(child -> addValues(child, values));
    }
}
