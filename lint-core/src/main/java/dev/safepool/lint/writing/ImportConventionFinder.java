package dev.safepool.lint.writing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.safepool.lint.discovery.Codebase;
import dev.safepool.lint.fix.DeclaredImportOrder;
import dev.safepool.lint.fix.ImportConventions;
import dev.safepool.lint.fix.ImportList;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.syntax.SyntaxError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds how a project orders its imports: what its build states, and what the files around a source show. */
final class ImportConventionFinder {
    /** In some modules, hardly a file imports another library. */
    private static final int MAX_EXAMPLES = 2_000;

    private static final Pattern XML_COMMENT = Pattern.compile("(?s)<!--.*?-->");
    private static final Pattern MAVEN_SPOTLESS = Pattern.compile("(?s)<importOrder\\s*(?:/>|>(.*?)</importOrder>)");
    private static final Pattern MAVEN_ORDER = Pattern.compile("<order>([^<]*)<");
    private static final Pattern MAVEN_FILE = Pattern.compile("<file>([^<]*)<");
    private static final Pattern GRADLE_ORDER =
            Pattern.compile("(?m)^[^/\n]*\\bimportOrder[ (]\\s*+((?:['\"][^'\"\n]*['\"]\\s*+,?\\s*+)*+)");
    private static final Pattern GRADLE_FILE = Pattern.compile("\\bimportOrderFile\\b[^'\"\n]*['\"]([^'\"\n]+)");
    private static final Pattern QUOTED = Pattern.compile("['\"]([^'\"]*)['\"]");
    private static final Pattern ORDER_FILE_ENTRY = Pattern.compile("(?m)^(\\d{1,9})=(.*)$");
    private static final Pattern CHECKSTYLE_LOCATION = Pattern.compile("<configLocation>([^<]*)<");
    private static final Pattern CHECKSTYLE_MODULE =
            Pattern.compile("(?s)<module\\s+name=\"ImportOrder\"\\s*>(.*?)</module>");
    private static final String CHECKSTYLE_IN_GRADLE = "config/checkstyle/checkstyle.xml";

    private final List<SourceFile> byName;
    private final Map<Path, Optional<ImportList>> examples = new HashMap<>();
    private final Map<Path, List<DeclaredImportOrder>> declared = new HashMap<>();

    ImportConventionFinder(List<SourceFile> files) {
        byName = files.stream().sorted(Comparator.comparing(SourceFile::name)).toList();
    }

    ImportConventions around(SourceFile source) {
        BuildModule module = source.module();
        List<DeclaredImportOrder> orders = Codebase.upFrom(module.folder())
                .takeWhile(folder -> folder.isAbsolute() && folder.startsWith(module.build()))
                .flatMap(folder -> declared.computeIfAbsent(folder, key -> declaredIn(key, module.build())).stream())
                .toList();
        return new ImportConventions(orders, () -> examplesNear(source));
    }

    /** Takes turns between the files before and after the source. */
    private Stream<ImportList> examplesNear(SourceFile source) {
        int index = Collections.binarySearch(byName, source, Comparator.comparing(SourceFile::name));
        return IntStream.range(2, 2 * byName.size())
                .map(step -> index + (step % 2 == 0 ? step / 2 : -step / 2))
                .filter(other -> other >= 0 && other < byName.size())
                .limit(MAX_EXAMPLES)
                .mapToObj(byName::get)
                .filter(file -> file.module().build().equals(source.module().build()))
                .flatMap(file -> examples.computeIfAbsent(file.path(), path -> importsOf(file)).stream());
    }

    private static Optional<ImportList> importsOf(SourceFile file) {
        try {
            return isSmall(file.path()) ? Optional.of(ImportList.of(SourceText.read(file))) : Optional.empty();
        } catch (IOException | SyntaxError unreadable) {
            return Optional.empty();
        }
    }

    private static List<DeclaredImportOrder> declaredIn(Path folder, Path top) {
        String pom = XML_COMMENT.matcher(read(folder.resolve("pom.xml"))).replaceAll("");
        String gradle = read(folder.resolve("build.gradle")) + "\n" + read(folder.resolve("build.gradle.kts"));
        Optional<String> spotless = group(MAVEN_SPOTLESS, pom);
        Optional<List<String>> groups = spotless.flatMap(settings -> group(MAVEN_ORDER, settings))
                .map(order -> List.of(order.split(",", -1)))
                .or(() -> spotless.flatMap(settings -> group(MAVEN_FILE, settings))
                        .or(() -> group(GRADLE_FILE, gradle))
                        .map(file -> groupsInOrderFile(read(file, folder, top)))
                        .filter(found -> !found.isEmpty()))
                .or(() -> group(GRADLE_ORDER, gradle)
                        .map(arguments -> QUOTED.matcher(arguments)
                                .results()
                                .map(quoted -> quoted.group(1))
                                .toList()))
                .or(() -> spotless.filter(settings -> !settings.contains("<file>"))
                        .map(settings -> List.of()));
        String checkstyle = read(group(CHECKSTYLE_LOCATION, pom).orElse(CHECKSTYLE_IN_GRADLE), folder, top);
        return Stream.concat(
                        groups.stream()
                                .map(found -> new DeclaredImportOrder(
                                        found.stream()
                                                .map(each -> each.replace("\\", ""))
                                                .toList(),
                                        true)),
                        group(CHECKSTYLE_MODULE, XML_COMMENT.matcher(checkstyle).replaceAll(""))
                                .flatMap(ImportConventionFinder::checkstyleOrder)
                                .stream())
                .toList();
    }

    private static List<String> groupsInOrderFile(String text) {
        return ORDER_FILE_ENTRY
                .matcher(text)
                .results()
                .sorted(Comparator.comparingInt(entry -> Integer.parseInt(entry.group(1))))
                .map(entry -> entry.group(2))
                .toList();
    }

    /** Of the regular expressions that may stand for a group, only the usual one for the JDK is understood. */
    private static Optional<DeclaredImportOrder> checkstyleOrder(String module) {
        List<String> groups = new ArrayList<>();
        for (String group : property("groups", module).orElse("*").split(",", -1)) {
            String prefix =
                    group.strip().replaceAll("^/\\^([\\w.\\\\?]+)/$", "$1").replace("\\", "");
            if (prefix.startsWith("/") || (prefix.contains("?") && !prefix.startsWith("javax?"))) {
                return Optional.empty();
            }
            groups.add(prefix.equals("*") ? "" : prefix.contains("?") ? "java" : prefix.replaceAll("\\.?$", "") + ".");
        }
        if (!groups.contains("")) {
            groups.add("");
        }
        if (!property("option", module).orElse("under").matches("top|above")) {
            groups.add("#");
        }
        return Optional.of(new DeclaredImportOrder(
                groups, property("separated", module).orElse("false").equals("true")));
    }

    private static Optional<String> property(String name, String module) {
        return group(Pattern.compile("name=\"" + name + "\"\\s+value=\"([^\"]*)\""), module);
    }

    private static Optional<String> group(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        return matcher.find()
                ? Optional.of(matcher.group(1) == null ? "" : matcher.group(1).strip())
                : Optional.empty();
    }

    /** A variable at the start of the name is taken for the folder of the build file, or else for the top one. */
    private static String read(String name, Path folder, Path top) {
        try {
            String relative = name.replaceFirst("^\\$[^/]*/", "");
            return read(Files.exists(folder.resolve(relative)) ? folder.resolve(relative) : top.resolve(relative));
        } catch (InvalidPathException notOnDisk) {
            return "";
        }
    }

    /** A file that cannot be read states no order. */
    private static String read(Path file) {
        try {
            return isSmall(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException unreadable) {
            return "";
        }
    }

    private static boolean isSmall(Path file) throws IOException {
        return Files.isRegularFile(file) && Files.size(file) <= 1 << 20;
    }
}
