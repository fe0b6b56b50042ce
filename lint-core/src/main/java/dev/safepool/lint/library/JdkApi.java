package dev.safepool.lint.library;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's API from Java 8 on, so that no result depends on the JDK that runs the check. For one thread.
 *
 * <p>Each package that matters has a table, which {@code JdkTableWriter} in the tests writes, and which is read when
 * first needed. A type's line lists its supertypes, and is followed by an indented line for each member:
 *
 * <pre>{@code
 * Future<V>
 *  get(long,TimeUnit) V
 *  state() Future.State @19
 * }</pre>
 *
 * A name without a package is of the same package, or else of {@code java.lang}. The number is the first release.
 */
public final class JdkApi {
    public static final int OLDEST_RELEASE = 8;

    private static final String LANG = "java.lang";

    /** For each package, its types' lines by their names within it. */
    private final Map<String, Map<String, String>> tables = new HashMap<>();

    private final Map<String, Optional<JdkType>> types = new HashMap<>();

    /** Whether the name lies in one of the JDK's packages, with or without a table. */
    public static boolean owns(String qualifiedName) {
        return qualifiedName.startsWith("java.")
                || qualifiedName.startsWith("javax.sql.")
                || qualifiedName.startsWith("javax.net.");
    }

    public @Nullable JdkType type(String qualifiedName) {
        return owns(qualifiedName)
                ? types.computeIfAbsent(qualifiedName, this::find).orElse(null)
                : null;
    }

    private Optional<JdkType> find(String qualifiedName) {
        int dot = qualifiedName.indexOf('.');
        while (dot >= 0 && Character.isLowerCase(qualifiedName.charAt(dot + 1))) {
            dot = qualifiedName.indexOf('.', dot + 1);
        }
        if (dot < 0) {
            return Optional.empty();
        }
        String home = qualifiedName.substring(0, dot);
        String lines = table(home).get(qualifiedName.substring(dot + 1));
        return lines == null ? Optional.empty() : Optional.of(new JdkType(lines, name -> qualify(name, home)));
    }

    private String qualify(String name, String home) {
        if (table(home).containsKey(name)) {
            return home + "." + name;
        }
        return table(LANG).containsKey(name) ? LANG + "." + name : name;
    }

    private Map<String, String> table(String packageName) {
        return tables.computeIfAbsent(packageName, JdkApi::read);
    }

    private static Map<String, String> read(String packageName) {
        try (InputStream table = JdkApi.class.getResourceAsStream("jdk/" + packageName + ".txt")) {
            return table == null ? Map.of() : byType("\n" + new String(table.readAllBytes(), US_ASCII));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, String> byType(String table) {
        Map<String, String> byType = new HashMap<>();
        for (int start = 0, end; start + 1 < table.length(); start = end) {
            int nameEnd = start + 1;
            while (table.charAt(nameEnd) > ' ' && table.charAt(nameEnd) != '<') {
                nameEnd++;
            }
            end = table.indexOf('\n', nameEnd);
            while (table.startsWith(" ", end + 1)) {
                end = table.indexOf('\n', end + 1);
            }
            byType.put(table.substring(start + 1, nameEnd), table.substring(start, end));
        }
        return byType;
    }
}
