package dev.safepool.lint.maven;

import static dev.safepool.lint.writing.Prerequisite.ARTIFACT;
import static dev.safepool.lint.writing.Prerequisite.GROUP;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.options.CommandException;
import eu.maveniverse.domtrip.Comment;
import eu.maveniverse.domtrip.Document;
import eu.maveniverse.domtrip.DomTripException;
import eu.maveniverse.domtrip.Editor;
import eu.maveniverse.domtrip.Element;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the safe-pool dependency into the text of a pom, in that pom's own format. */
final class PomEditor {
    private static final Set<String> AFTER_DEPENDENCIES =
            Set.of("repositories", "pluginRepositories", "build", "reporting", "profiles");

    private PomEditor() {}

    /** If the pom already declares it, only the scope is set. */
    static List<Edit> addSafePool(String pom, Optional<String> version, Optional<String> scope) {
        try {
            Editor editor = new Editor(Document.of(pom));
            Optional<Element> section = editor.root().childElement("dependencies");
            Element dependencies = section.orElseGet(() -> addDependencies(editor));
            Element dependency = dependencies
                    .childElements("dependency")
                    .filter(each -> ARTIFACT.equals(each.childTextTrimmed("artifactId"))
                            && GROUP.equals(each.childTextTrimmed("groupId")))
                    .findFirst()
                    .orElseGet(() -> addDependency(editor, dependencies, version));
            scope.ifPresent(name -> dependency
                    .childElement("scope")
                    .ifPresentOrElse(
                            element -> editor.setTextContent(element, name),
                            () -> editor.addElement(dependency, "scope", name)));
            if (section.isEmpty() && dependencies.precedingWhitespace().lines().count() == 2) {
                editor.addBlankLineBefore(dependencies);
            }
            return List.of(difference(pom, editor.toXml()));
        } catch (DomTripException unreadable) {
            throw new CommandException("it cannot be edited: " + unreadable.getMessage());
        }
    }

    /** The section goes where it usually stands, and parts no comment from what it is about. */
    private static Element addDependencies(Editor editor) {
        Element project = editor.root();
        int index = project.childElements()
                .takeWhile(element -> !AFTER_DEPENDENCIES.contains(element.name()))
                .reduce((earlier, later) -> later)
                .map(previous -> previous.siblingIndex() + 1)
                .orElse(0);
        while (index < project.childCount()
                && project.child(index) instanceof Comment comment
                && !comment.precedingWhitespace().contains("\n")) {
            index++;
        }
        return editor.insertElementAt(project, index, "dependencies");
    }

    private static Element addDependency(Editor editor, Element dependencies, Optional<String> version) {
        Element dependency = editor.addElement(dependencies, "dependency");
        editor.addElement(dependency, "groupId", GROUP);
        editor.addElement(dependency, "artifactId", ARTIFACT);
        version.ifPresent(number -> editor.addElement(dependency, "version", number));
        return dependency;
    }

    private static Edit difference(String before, String after) {
        int shortest = Math.min(before.length(), after.length());
        int head = 0;
        while (head < shortest && before.charAt(head) == after.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shortest
                && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
            tail++;
        }
        return new Edit(head, before.length() - tail, after.substring(head, after.length() - tail));
    }
}
