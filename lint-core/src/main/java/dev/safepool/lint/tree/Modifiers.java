package dev.safepool.lint.tree;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The keywords and annotations on a declaration. */
public record Modifiers(Set<String> keywords, List<Annotation> annotations) {
    public static final Modifiers NONE = new Modifiers(Set.of(), List.of());

    /**
     * An annotation as written.
     *
     * @param name perhaps qualified
     * @param strings the string literals anywhere among its arguments
     */
    public record Annotation(String name, Extent extent, List<String> strings, Map<String, List<String>> attributes) {
        public String simpleName() {
            return name.substring(name.lastIndexOf('.') + 1);
        }

        /**
         * The attribute's values, with an array flattened: the text of a string literal or of a concatenation of them,
         * and the source of anything else. The unnamed attribute is "value". Empty if the attribute is absent.
         */
        public List<String> values(String attribute) {
            return attributes.getOrDefault(attribute, List.of());
        }
    }

    public static Modifiers of(String... keywords) {
        return new Modifiers(Set.of(keywords), List.of());
    }

    public Modifiers with(String keyword) {
        Set<String> more = new HashSet<>(keywords);
        more.add(keyword);
        return new Modifiers(Set.copyOf(more), annotations);
    }

    public boolean isStatic() {
        return keywords.contains("static");
    }

    public boolean isFinal() {
        return keywords.contains("final");
    }

    public boolean isPrivate() {
        return keywords.contains("private");
    }

    public boolean isSynchronized() {
        return keywords.contains("synchronized");
    }

    public boolean isPackagePrivate() {
        return !isPrivate() && !keywords.contains("public") && !keywords.contains("protected");
    }

    public boolean annotated(String... names) {
        for (Annotation annotation : annotations) {
            if (List.of(names).contains(annotation.simpleName())) {
                return true;
            }
        }
        return false;
    }
}
