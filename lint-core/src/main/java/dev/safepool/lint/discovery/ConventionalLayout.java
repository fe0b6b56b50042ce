package dev.safepool.lint.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells modules, tests and build output by the usual layouts, where no build tool is there to ask.
 *
 * <p>A name alone leaves nothing out. The folder must also stand where such a folder stands, and be neither a package
 * nor a module.
 */
public final class ConventionalLayout implements FolderLayout {
    private static final List<String> BUILD_FILES = List.of(
            "pom.xml",
            "build.gradle",
            "build.gradle.kts",
            "settings.gradle",
            "settings.gradle.kts",
            "build.xml",
            "build.sbt");
    private static final Pattern TESTS =
            Pattern.compile("it|tests?|test(Fixtures|-fixtures|Debug|Release)|\\w+(Test|-test)s?");
    private static final Pattern GENERATED = Pattern.compile("generated([-_A-Z].*)?");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W*package\\s+([^;\\s]+)\\s*;");

    private final Path base;
    private final boolean includeTests;
    private final Map<Path, Optional<Path>> moduleFolders = new HashMap<>();

    ConventionalLayout(Path base, boolean includeTests) {
        this.base = base;
        this.includeTests = includeTests;
    }

    /** Whether a folder's name, which is no part of a package, says that a tool wrote what is in it. */
    public static boolean isGenerated(String folderName) {
        return GENERATED.matcher(folderName).matches();
    }

    @Override
    public boolean leavesOut(Path folder) {
        Path parent = folder.getParent();
        return parent != null
                && looksLeftOut(parent, nameOf(folder))
                && !isInJavaRoot(parent)
                && !hasBuildFile(folder)
                && ((hasBuildFile(parent) && has(parent, "src")) || !mayBePackage(folder));
    }

    @Override
    public String moduleOf(Path folder) {
        return moduleFolder(folder)
                .map(module -> base.startsWith(module) ? nameOf(module) : Codebase.name(base, module))
                .orElse("");
    }

    /** The nearest folder, from this one up, that has a build file. */
    Optional<Path> moduleFolder(Path folder) {
        Optional<Path> module = moduleFolders.get(folder);
        if (module == null) {
            Path parent = folder.getParent();
            module = hasBuildFile(folder)
                    ? Optional.of(folder)
                    : parent == null ? Optional.empty() : moduleFolder(parent);
            moduleFolders.put(folder, module);
        }
        return module;
    }

    private boolean looksLeftOut(Path parent, String name) {
        if (name.equals("node_modules")) {
            return true;
        } else if (name.equals("target") || name.equals("build")) {
            // Maven never writes to "build", so there it is the user's own.
            boolean tool = isProjectFolder(parent) && (name.equals("target") || !has(parent, "pom.xml"));
            return tool || has(parent, name + "/generated") || has(parent, name + "/generated-sources");
        } else if (name.equals("resources")) {
            return isSourceSet(parent);
        } else if (isGenerated(name)) {
            return isSrc(parent) || isSourceSet(parent) || isProjectFolder(parent);
        }
        return !includeTests
                && TESTS.matcher(name).matches()
                && (isSrc(parent)
                        || (name.matches("tests?") && isProjectFolder(parent) && !has(parent, name + "/src")));
    }

    /** Below a folder such as {@code src/main/java}, every folder is a package. */
    private static boolean isInJavaRoot(Path folder) {
        Path parent = folder.getParent();
        return parent != null
                && !hasBuildFile(folder)
                && ((nameOf(folder).equals("java") && isSourceSet(parent)) || isInJavaRoot(parent));
    }

    /** Whether the first Java file below has this folder in its package. What can't be read is not left out. */
    private static boolean mayBePackage(Path folder) {
        try (Stream<Path> below = Files.walk(folder)) {
            Optional<Path> sample = below.filter(path -> SourceFinder.isJava(path) && Files.isRegularFile(path))
                    .findFirst();
            if (sample.isEmpty()) {
                return false;
            }
            Matcher declared = PACKAGE.matcher(Files.readString(sample.get(), ISO_8859_1));
            int depth = sample.get().getNameCount() - folder.getNameCount();
            List<String> parts = declared.find() ? List.of(declared.group(1).split("\\.")) : List.of();
            return parts.size() >= depth && parts.get(parts.size() - depth).equals(nameOf(folder));
        } catch (IOException | UncheckedIOException unreadable) {
            return true;
        }
    }

    private static boolean isProjectFolder(Path folder) {
        return has(folder, "src") || hasBuildFile(folder);
    }

    private static boolean isSourceSet(Path folder) {
        Path parent = folder.getParent();
        return parent != null && isSrc(parent);
    }

    private static boolean isSrc(Path folder) {
        return nameOf(folder).equals("src");
    }

    public static boolean hasBuildFile(Path folder) {
        for (String name : BUILD_FILES) {
            if (has(folder, name)) {
                return true;
            }
        }
        return false;
    }

    private static boolean has(Path folder, String name) {
        return Files.exists(folder.resolve(name));
    }

    private static String nameOf(Path path) {
        return Objects.toString(path.getFileName(), "");
    }
}
