package dev.safepool.lint.discovery;

import dev.safepool.lint.discovery.GradleScript.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a Gradle script takes from others: convention plugins that are scripts, and {@code apply from}. */
final class AppliedScripts {
    private static final Pattern FROM =
            Pattern.compile("apply[ (]from ?[:=] ?(rootProject\\.)?(?:file\\()?\"([^\"]++)\"");
    private static final Pattern ROOT_FOLDER =
            Pattern.compile("^\\$\\{?(?:rootDir|rootProject\\.(?:projectDir|rootDir))}?/");
    private static final Pattern INCLUDED_BUILD = Pattern.compile("includeBuild[ (]\"([^\"$]++)\"");

    private final Path root;
    private final BuildFiles files;
    private final List<Path> pluginBuilds;
    private final Map<Path, List<Statement>> parsed = new HashMap<>();

    AppliedScripts(Path root, List<Statement> settings, BuildFiles files) {
        this.root = root;
        this.files = files;
        Stream<String> included = settings.stream()
                .flatMap(each -> INCLUDED_BUILD.matcher(each.text()).results())
                .map(found -> found.group(1));
        this.pluginBuilds = Stream.concat(Stream.of("buildSrc"), included)
                .flatMap(name -> BuildValues.resolve(root, name).stream())
                .toList();
    }

    /** These statements, then those of each script that they apply to the project in the folder, directly or not. */
    List<Statement> with(List<Statement> own, Path folder) {
        List<Statement> all = new ArrayList<>(own);
        Set<Path> seen = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            for (Path script : appliedBy(all.get(i), folder).toList()) {
                if (seen.add(script)) {
                    all.addAll(parsed.computeIfAbsent(script, key -> GradleScript.parse(files.text(script))));
                }
            }
        }
        return all;
    }

    private Stream<Path> appliedBy(Statement statement, Path folder) {
        Matcher from = FROM.matcher(statement.text());
        if (!statement.isIn() && !statement.isIn("plugins")) {
            return Stream.empty(); // It may be meant for other projects, or only under some condition.
        } else if (from.lookingAt()) {
            String path = ROOT_FOLDER.matcher(from.group(2)).replaceFirst("");
            boolean fromRoot = from.group(1) != null || !path.equals(from.group(2));
            return BuildValues.resolve(fromRoot ? root : folder, path).stream();
        }
        return GradleDeclarations.pluginsAppliedBy(statement)
                .flatMap(id -> Stream.of("src/main/groovy/" + id + ".gradle", "src/main/kotlin/" + id + ".gradle.kts"))
                .flatMap(name -> pluginBuilds.stream().flatMap(build -> BuildValues.resolve(build, name).stream()));
    }
}
