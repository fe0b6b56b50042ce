package dev.safepool.lint.options;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** Globs for what not to report. One without a slash matches a name at any depth, and a folder takes in its content. */
public final class ExcludeGlobs {

    private final List<PathMatcher> matchers;
    private final List<Path> homes;

    /** {@code homes} are folders that the globs may be written from, whatever is being searched. */
    ExcludeGlobs(List<String> globs, List<Path> homes) {
        this.homes = homes;
        matchers = globs.stream().map(ExcludeGlobs::matcher).toList();
    }

    public boolean isEmpty() {
        return matchers.isEmpty();
    }

    /** Whether a glob matches the path as it reads from one of these folders. */
    public boolean match(Path path, List<Path> startingFolders) {
        return matchFrom(startingFolders, path) || matchFrom(homes, path);
    }

    private boolean matchFrom(List<Path> folders, Path path) {
        for (Path folder : folders) {
            if (path.startsWith(folder)) {
                Path rooted = Path.of("/").resolve(folder.relativize(path));
                if (matchers.stream().anyMatch(matcher -> matcher.matches(rooted))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Glob and path both get a leading slash, so that {@code **} can stand for no folder at all, as in git and Ant. */
    private static PathMatcher matcher(String glob) {
        String trimmed = glob.replace('\\', '/').replaceAll("/$", "");
        String rooted = trimmed.contains("/") ? "/" + trimmed.replaceAll("^\\.?/", "") : "/**/" + trimmed;
        String pattern = rooted.replaceAll("/\\*\\*$", "").replaceAll("(/\\*\\*)+/(?![^{]*})", "{/,/**/}") + "{,/**}";
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + pattern);
        } catch (PatternSyntaxException invalid) {
            throw new CommandException("cannot exclude '%s': %s".formatted(glob, invalid.getDescription()));
        }
    }
}
