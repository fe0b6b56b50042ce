package dev.safepool.lint.writing;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.COORDINATES;
import static dev.safepool.lint.writing.Prerequisite.GROUP;

import dev.safepool.lint.options.CommandException;
import eu.maveniverse.domtrip.Comment;
import eu.maveniverse.domtrip.Document;
import eu.maveniverse.domtrip.DomTripException;
import eu.maveniverse.domtrip.Editor;
import eu.maveniverse.domtrip.Element;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Writes safe-pool into the text of a pom, in that pom's own format. What is there already is left as it is. */
final class PomEditor {
    private static final Set<String> AFTER_DEPENDENCIES =
            Set.of("repositories", "pluginRepositories", "build", "reporting", "profiles");

    /** Fewer may be in order by chance. */
    private static final int SORTED_LIST = 4;

    private final Editor editor;

    private PomEditor(Editor editor) {
        this.editor = editor;
    }

    /**
     * If the pom already declares it, the scope is only ever widened.
     *
     * @param scope empty if the default will do
     * @param forTests the artifacts whose test scope is managed
     */
    static String declare(String pom, Optional<String> version, Optional<String> scope, Set<String> forTests) {
        return edit(pom, each -> each.declare(version, scope, forTests));
    }

    /** The pom manages other dependencies. */
    static String manage(String pom, String version) {
        return edit(pom, each -> {
            Element managed = each.editor
                    .root()
                    .path("dependencyManagement", "dependencies")
                    .orElseThrow(() -> new CommandException(FileChange.CHANGED_SINCE_READ));
            if (safePoolIn(managed).isEmpty()) {
                each.addDependency(managed, Optional.of(version), Optional.empty(), Set.of());
            }
        });
    }

    /** The property joins the longest run of its peers, of which the pom defines some. */
    static String define(String pom, String name, String value, Set<String> peers) {
        return edit(pom, each -> {
            Element properties = each.editor
                    .root()
                    .childElement("properties")
                    .orElseThrow(() -> new CommandException(FileChange.CHANGED_SINCE_READ));
            if (properties.childElement(name).isEmpty()) {
                List<Element> run = runs(properties).stream()
                        .map(elements -> elements.stream()
                                .filter(element -> peers.contains(element.name()))
                                .toList())
                        .max(Comparator.comparingInt(List::size))
                        .orElse(List.of());
                each.editor.setTextContent(each.insertAmong(properties, run, name, Element::name, name), value);
            }
        });
    }

    static String includeInShadedJar(String pom, Predicate<List<String>> lacksSafePool) {
        return edit(
                pom,
                each -> each.editor
                        .root()
                        .descendants("plugin")
                        .filter(plugin -> ShadedJar.PLUGIN.equals(plugin.childTextTrimmed("artifactId")))
                        .flatMap(plugin -> plugin.descendants("artifactSet"))
                        .flatMap(set -> set.childElements("includes"))
                        .filter(includes -> lacksSafePool.test(includes.childElements()
                                .map(Element::textContentTrimmed)
                                .toList()))
                        .toList()
                        .forEach(includes -> each.editor.setTextContent(
                                each.insertAmong(
                                        includes,
                                        includes.childElements().toList(),
                                        "include",
                                        Element::textContentTrimmed,
                                        COORDINATES),
                                COORDINATES)));
    }

    private static String edit(String pom, Consumer<PomEditor> change) {
        try {
            Editor editor = new Editor(Document.of(pom));
            String unchanged = editor.toXml();
            change.accept(new PomEditor(editor));
            return editor.toXml().equals(unchanged) ? pom : editor.toXml();
        } catch (DomTripException unreadable) {
            throw new CommandException("it cannot be edited: " + unreadable.getMessage());
        }
    }

    private void declare(Optional<String> version, Optional<String> scope, Set<String> forTests) {
        Optional<Element> section = editor.root().childElement("dependencies");
        Element dependencies = section.orElseGet(this::addSection);
        Optional<Element> declared = safePoolIn(dependencies);
        if (declared.isEmpty()) {
            addDependency(dependencies, version, scope, forTests);
        } else if (!scope.equals(Optional.of("test"))) {
            declared.get()
                    .childElement("scope")
                    .ifPresentOrElse(
                            element -> editor.setTextContent(element, "compile"),
                            () -> scope.ifPresent(name -> editor.addElement(declared.get(), "scope", name)));
        }
        if (section.isEmpty() && lineBreaksBefore(dependencies) == 1) {
            editor.addBlankLineBefore(dependencies);
        }
    }

    private Element addSection() {
        Element project = editor.root();
        int index = project.childElements()
                .takeWhile(element -> !AFTER_DEPENDENCIES.contains(element.name()))
                .reduce((earlier, later) -> later)
                .map(PomEditor::indexAfter)
                .orElse(0);
        return editor.insertElementAt(project, index, "dependencies");
    }

    /** One for the main code goes above those that only tests use. */
    private void addDependency(Element list, Optional<String> version, Optional<String> scope, Set<String> forTests) {
        boolean forMain = !scope.equals(Optional.of("test"));
        List<Element> peers = list.childElements("dependency")
                .filter(each -> !forMain
                        || !(each.childTextOr("scope", "").strip().equals("test")
                                || forTests.contains(
                                        each.childTextOr("artifactId", "").strip())))
                .toList();
        Element dependency = insertAmong(
                list,
                peers,
                "dependency",
                each -> each.childTextTrimmed("groupId") + ":" + each.childTextTrimmed("artifactId"),
                COORDINATES);
        editor.addElement(dependency, "groupId", GROUP);
        editor.addElement(dependency, "artifactId", ARTIFACT);
        version.ifPresent(number -> editor.addElement(dependency, "version", number));
        scope.ifPresent(name -> editor.addElement(dependency, "scope", name));
        dependency.previousSiblingElement().or(dependency::nextSiblingElement).ifPresent(neighbour -> {
            dependency.innerPrecedingWhitespace(lastLineOf(neighbour.innerPrecedingWhitespace()));
            neighbour
                    .childElements()
                    .findFirst()
                    .ifPresent(part -> dependency
                            .childElements()
                            .forEach(each -> each.precedingWhitespace(lastLineOf(part.precedingWhitespace()))));
        });
    }

    /** In order if the peers are sorted, and else after them; with a blank line before it if they have one. */
    private Element insertAmong(
            Element parent, List<Element> peers, String name, Function<Element, String> sortKey, String key) {
        List<String> keys = peers.stream().map(sortKey).toList();
        boolean sorted =
                keys.size() >= SORTED_LIST && keys.equals(keys.stream().sorted().toList());
        List<Element> above = peers.stream()
                .filter(peer -> !sorted || sortKey.apply(peer).compareTo(key) < 0)
                .toList();
        if (parent.childElements().findAny().isEmpty()) {
            return editor.addElement(parent, name);
        }
        int index =
                above.isEmpty() ? (sorted ? peers.get(0).siblingIndex() : 0) : indexAfter(above.get(above.size() - 1));
        Element added = editor.insertElementAt(parent, index, name);
        // Poms often mix tabs and spaces, so the neighbour is a better guide than the document.
        added.previousSiblingElement()
                .or(added::nextSiblingElement)
                .ifPresent(neighbour -> added.precedingWhitespace(lastLineOf(neighbour.precedingWhitespace())));
        boolean spaced = peers.stream()
                                .skip(1)
                                .filter(peer -> lineBreaksBefore(peer) > 1)
                                .count()
                        * 2
                >= peers.size();
        if (spaced && !above.isEmpty() && lineBreaksBefore(added) == 1) {
            editor.addBlankLineBefore(added);
        }
        return added;
    }

    /** Parts no comment from the line that it ends. */
    private static int indexAfter(Element previous) {
        Element parent = previous.parentElement();
        int index = previous.siblingIndex() + 1;
        while (index < parent.childCount()
                && parent.child(index) instanceof Comment comment
                && !comment.precedingWhitespace().contains("\n")) {
            index++;
        }
        return index;
    }

    /** The children, in the stretches that blank lines divide. */
    private static List<List<Element>> runs(Element parent) {
        List<List<Element>> runs = new ArrayList<>(List.of(new ArrayList<>()));
        parent.children().forEach(child -> {
            if (child.precedingWhitespace().chars().filter(c -> c == '\n').count() > 1) {
                runs.add(new ArrayList<>());
            }
            if (child instanceof Element element) {
                runs.get(runs.size() - 1).add(element);
            }
        });
        return runs;
    }

    /** The last line end, and the indentation after it. */
    private static String lastLineOf(String whitespace) {
        int lineFeed = whitespace.lastIndexOf('\n');
        return whitespace.substring(Math.max(0, whitespace.startsWith("\r", lineFeed - 1) ? lineFeed - 1 : lineFeed));
    }

    private static long lineBreaksBefore(Element element) {
        return element.precedingWhitespace().chars().filter(c -> c == '\n').count();
    }

    private static Optional<Element> safePoolIn(Element dependencies) {
        return dependencies
                .childElements("dependency")
                .filter(each -> ARTIFACT.equals(each.childTextTrimmed("artifactId"))
                        && GROUP.equals(each.childTextTrimmed("groupId")))
                .findFirst();
    }
}
