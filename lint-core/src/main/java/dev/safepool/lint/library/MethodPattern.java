package dev.safepool.lint.library;

import org.jspecify.annotations.Nullable;

/** Some methods of a type and its subtypes, as a model names them. */
public final class MethodPattern {
    /** The name under which constructors are listed. */
    public static final String CONSTRUCTOR = "new";

    /** An owner for methods that mean the same in every library, though not in the project. */
    static final String ANY_LIBRARY = "(library)";

    /** An owner for names that mean the same wherever they are declared. */
    static final String ANYONE = "(anyone)";

    final NamePattern name;
    private final NamePattern owner;
    private final int fewest;
    private final int most;
    private final int since;

    /** Written as {@code get}, or with its number of arguments as {@code get/0} or {@code wait/1+}. */
    MethodPattern(String owner, String written, int since) {
        int slash = written.indexOf('/');
        this.owner = new NamePattern(owner);
        this.name = new NamePattern(slash < 0 ? written : written.substring(0, slash));
        this.fewest = slash < 0 ? 0 : written.charAt(slash + 1) - '0';
        this.most = slash < 0 || written.endsWith("+") ? Integer.MAX_VALUE : fewest;
        this.since = since;
    }

    /** A count of -1 is unknown, and fits. */
    public boolean accepts(int argumentCount) {
        return argumentCount < 0 || (fewest <= argumentCount && argumentCount <= most);
    }

    public boolean holdsIn(int javaRelease) {
        return javaRelease >= since;
    }

    public boolean isOfAnyone() {
        return owner.text().equals(ANYONE);
    }

    public boolean isOfAnyLibrary() {
        return owner.text().equals(ANY_LIBRARY);
    }

    /** The owner's qualified name, or null if it is a family of names. */
    public @Nullable String owner() {
        return owner.isExact() ? owner.text() : null;
    }

    public boolean isOf(String type) {
        return owner.matches(type);
    }
}
