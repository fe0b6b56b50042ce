package dev.safepool.lint.discovery;

import dev.safepool.lint.discovery.GradleScript.Statement;
import dev.safepool.lint.source.Coordinates;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The Java release and the libraries that the scripts give one Gradle project. */
final class GradleDeclarations {
    /** A string, a number or a variable. */
    private static final String VALUE = "(\"[^\"]*+\"|[\\w.]++)";

    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(?:(?:def|val|var|String|set|ext\\.set|extra\\.set|ext|extra|project\\.ext)[ .(\\[]++)?\"?(\\w++)\"?]?"
                    + "(?: ?: ?String)? ?(?:[=,]|by extra ?\\() ?(\"[^\"]*+\"|\\d[\\d.]*+|JavaVersion\\.\\w++)\\)?");
    private static final Pattern REFERENCE = Pattern.compile(
            "\\$\\{?(?:(?:rootProject|project|ext)\\.)*+(?:(?:property|findProperty|extra)[(\\[]')?(\\w++)(?:'[)\\]])?}?");
    private static final Pattern PLUGIN =
            Pattern.compile("(?:id|apply[ (]plugin ?[:=])[ (]*+\"([^\"]++)\"\\)?(?:[ .]version[ (]*+" + VALUE + ")?");
    private static final Pattern NOT_APPLIED = Pattern.compile("apply[ (]+false");
    private static final Pattern NOTATION = Pattern.compile("\"([\\w.-]++):([\\w.-]++)(?::([^\":@]*+))?[^\"]*+\"");
    private static final Pattern MAP_NOTATION = Pattern.compile(
            "group ?[:=] ?\"([^\"]++)\" ?, ?name ?[:=] ?\"([^\"]++)\"" + "(?: ?, ?version ?[:=] ?" + VALUE + ")?");
    private static final String LEVEL = "(?: ?= ?|\\.set\\(| )(?:JavaVersion\\.toVersion\\()?" + VALUE;

    /** The strongest first. */
    private static final List<Pattern> RELEASES = List.of(
            Pattern.compile("\\boptions\\.release" + LEVEL),
            Pattern.compile("\\bsourceCompatibility" + LEVEL),
            Pattern.compile("\\btargetCompatibility" + LEVEL),
            Pattern.compile("(?:JavaLanguageVersion\\.of|jvmToolchain)\\(" + VALUE));

    private static final String VERSION_CONSTANT = "JavaVersion.VERSION_";

    private final List<Statement> own;
    private final List<Statement> around;
    private final VersionCatalog catalog;
    private final Map<String, String> properties = new HashMap<>();

    /**
     * Each list has the nearest first.
     *
     * @param own the statements that configure the project
     * @param around those of the scripts above it and of the settings, which lend it properties and plugins' versions
     * @param propertyFiles the content of each {@code gradle.properties} around it
     */
    GradleDeclarations(
            List<Statement> own, List<Statement> around, List<byte[]> propertyFiles, VersionCatalog catalog) {
        this.catalog = catalog;
        this.own = own;
        this.around = around;
        Stream.concat(own.stream(), around.stream())
                .map(statement -> ASSIGNMENT.matcher(statement.text()))
                .filter(Matcher::matches)
                .forEach(assignment -> properties.putIfAbsent(
                        assignment.group(1), assignment.group(2).replace("\"", "")));
        propertyFiles.forEach(this::readProperties);
    }

    OptionalInt release() {
        return BuildValues.firstRelease(RELEASES.stream()
                .flatMap(setting -> matches(setting, own.stream().filter(GradleDeclarations::isForMainCode)))
                .map(found -> value(found.group(1)).replace(VERSION_CONSTANT, "")));
    }

    List<Coordinates> libraries() {
        Stream<Statement> declarations = Stream.concat(
                own.stream()
                        .filter(each ->
                                (each.isIn("dependencies") && !each.text().matches("(add\\W+)?\\w*[tT]est[A-Z].*"))
                                        || each.isIn("dependencyManagement", "imports")),
                around.stream().filter(each -> each.isIn("buildscript", "dependencies")));
        Stream<Statement> applied =
                own.stream().filter(each -> !NOT_APPLIED.matcher(each.text()).find());
        return Stream.concat(declarations.flatMap(this::librariesIn), applied.flatMap(this::pluginsIn))
                .distinct()
                .toList();
    }

    /** Their ids. */
    static Stream<String> pluginsAppliedBy(Statement statement) {
        return matches(
                        PLUGIN,
                        Stream.of(statement)
                                .filter(each ->
                                        !NOT_APPLIED.matcher(each.text()).find()))
                .map(found -> found.group(1));
    }

    private Stream<Coordinates> pluginsIn(Statement statement) {
        return Stream.concat(
                pluginsAppliedBy(statement).map(this::plugin),
                statement.isIn("plugins") ? catalog.namedIn(statement.text()) : Stream.empty());
    }

    private Stream<Coordinates> librariesIn(Statement statement) {
        return Stream.concat(writtenIn(statement), catalog.namedIn(statement.text()));
    }

    private Stream<Coordinates> writtenIn(Statement statement) {
        return Stream.concat(
                NOTATION.matcher(statement.text())
                        .results()
                        .map(found -> library(found, found.group(3) == null ? "" : '"' + found.group(3) + '"')),
                MAP_NOTATION
                        .matcher(statement.text())
                        .results()
                        .map(found -> library(found, found.group(3) == null ? "" : found.group(3))));
    }

    private Coordinates library(MatchResult found, String version) {
        return new Coordinates(found.group(1), found.group(2), value(version));
    }

    private Coordinates plugin(String id) {
        String version = matches(PLUGIN, around.stream())
                .filter(found -> found.group(1).equals(id) && found.group(2) != null)
                .map(found -> value(found.group(2)))
                .findFirst()
                .or(() -> around.stream()
                        .flatMap(each -> catalog.namedIn(each.text()))
                        .filter(plugin -> plugin.artifact().equals(id + ".gradle.plugin"))
                        .map(Coordinates::version)
                        .findFirst())
                .orElse("");
        return new Coordinates(id, id + ".gradle.plugin", version);
    }

    private String value(String expression) {
        boolean variable = !expression.isEmpty()
                && Character.isLetter(expression.charAt(0))
                && !expression.startsWith(VERSION_CONSTANT);
        String text = variable ? "${" + expression + "}" : expression.replace("\"", "");
        return BuildValues.fillIn(text, REFERENCE, name -> Optional.ofNullable(properties.get(name)));
    }

    private void readProperties(byte[] file) {
        Properties read = new Properties();
        try {
            read.load(new ByteArrayInputStream(file));
        } catch (IOException | IllegalArgumentException broken) {
            return; // Its values stay unknown.
        }
        read.stringPropertyNames().forEach(name -> properties.putIfAbsent(name, read.getProperty(name)));
    }

    private static boolean isForMainCode(Statement statement) {
        return !statement.text().contains("Test")
                && statement.blocks().stream().noneMatch(block -> block.contains("Test") || block.equals("test"));
    }

    private static Stream<MatchResult> matches(Pattern pattern, Stream<Statement> statements) {
        return statements.flatMap(statement -> pattern.matcher(statement.text()).results());
    }
}
