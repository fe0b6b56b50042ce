package dev.safepool.lint.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.safepool.lint.source.Omission;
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
    private static final Pattern TESTS =
            Pattern.compile("it|tests?|test(Fixtures|-fixtures|Debug|Release)|\\w+(Test|-test)s?");
    private static final Pattern GENERATED = Pattern.compile("generated([-_A-Z].*)?");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^\\W*package\\s+([^;\\s]+)\\s*;");

    private final ModuleFinder modules;
    private final boolean includeTests;
    private final Map<Path, Boolean> passages = new HashMap<>();

    ConventionalLayout(ModuleFinder modules, boolean includeTests) {
        this.modules = modules;
        this.includeTests = includeTests;
    }

    public static boolean hasBuildFile(Path folder) {
        return BuildFiles.ON_DISK.hasOneIn(folder);
    }

    /** Whether a folder's name, which is no part of a package, says that a tool wrote what is in it. */
    public static boolean isGenerated(String folderName) {
        return GENERATED.matcher(folderName).matches();
    }

    @Override
    public Optional<Omission> leavesOut(Path folder) {
        return byConvention(folder).or(() -> besideModule(folder)).filter(reason -> !modules.leadsToModule(folder));
    }

    @Override
    public Path moduleSearchStart(Path folder) {
        return folder;
    }

    /** A folder such as {@code build} may be entered only because a module lies in it. The rest of it stays out. */
    private Optional<Omission> besideModule(Path folder) {
        return Codebase.upFrom(folder)
                .skip(1)
                .takeWhile(this::isPassage)
                .flatMap(passage -> byConvention(passage).stream())
                .findFirst()
                .filter(reason -> !modules.isModule(folder));
    }

    private boolean isPassage(Path folder) {
        return passages.computeIfAbsent(folder, key -> modules.leadsToModule(folder) && !modules.isModule(folder));
    }

    private Optional<Omission> byConvention(Path folder) {
        Path parent = folder.getParent();
        if (parent == null) {
            return Optional.empty();
        }
        return byName(parent, nameOf(folder))
                .filter(reason -> !isInJavaRoot(parent)
                        && !modules.isModule(folder)
                        && ((modules.isModule(parent) && has(parent, "src")) || !mayBePackage(folder)));
    }

    private Optional<Omission> byName(Path parent, String name) {
        if (name.equals("node_modules")) {
            return Optional.of(Omission.BUILD_OUTPUT);
        } else if (name.equals("target") || name.equals("build")) {
            // Maven never writes to "build", so there it is the user's own.
            boolean tool = isProjectFolder(parent) && (name.equals("target") || !has(parent, PomFile.NAME));
            return when(
                    tool || has(parent, name + "/generated") || has(parent, name + "/generated-sources"),
                    Omission.BUILD_OUTPUT);
        } else if (name.equals("resources")) {
            return when(isSourceSet(parent), Omission.RESOURCE);
        } else if (isGenerated(name)) {
            return when(isSrc(parent) || isSourceSet(parent) || isProjectFolder(parent), Omission.GENERATED);
        }
        return when(
                !includeTests
                        && TESTS.matcher(name).matches()
                        && (isSrc(parent)
                                || (name.matches("tests?") && isProjectFolder(parent) && !has(parent, name + "/src"))),
                Omission.TEST);
    }

    private static Optional<Omission> when(boolean holds, Omission reason) {
        return holds ? Optional.of(reason) : Optional.empty();
    }

    /** Below a folder such as {@code src/main/java}, every folder is a package. */
    private boolean isInJavaRoot(Path folder) {
        Path parent = folder.getParent();
        return parent != null
                && !modules.isModule(folder)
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

    private boolean isProjectFolder(Path folder) {
        return has(folder, "src") || modules.isModule(folder);
    }

    private static boolean isSourceSet(Path folder) {
        Path parent = folder.getParent();
        return parent != null && isSrc(parent);
    }

    private static boolean isSrc(Path folder) {
        return nameOf(folder).equals("src");
    }

    private static boolean has(Path folder, String name) {
        return Files.exists(folder.resolve(name));
    }

    private static String nameOf(Path path) {
        return Objects.toString(path.getFileName(), "");
    }
}
