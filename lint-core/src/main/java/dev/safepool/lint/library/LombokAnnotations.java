package dev.safepool.lint.library;

import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Import;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.Modifiers.Annotation;
import dev.safepool.lint.tree.Unit;
import java.util.Optional;

/** Reads Lombok's annotations. Lombok runs before names are resolved, and goes by the file's imports, as this does. */
final class LombokAnnotations {
    private LombokAnnotations() {}

    /** The name is relative to the package {@code lombok}. */
    static Optional<Annotation> on(Declaration declaration, String name) {
        for (Annotation annotation : declaration.writtenModifiers().annotations()) {
            if (means(annotation.name(), name, declaration.unit())) {
                return Optional.of(annotation);
            }
        }
        return Optional.empty();
    }

    static boolean has(Declaration declaration, String name) {
        return on(declaration, name).isPresent();
    }

    /** Whether a name as written in the file means Lombok's type. */
    static boolean means(String written, String name, Unit unit) {
        if (!name.endsWith(written) && !written.endsWith(name)) {
            return false;
        }
        String wanted = "lombok." + name;
        String first = written.contains(".") ? written.substring(0, written.indexOf('.')) : written;
        boolean starred = false;
        for (Import declared : unit.imports) {
            boolean supplies = wanted.equals(declared.container() + "." + written);
            if (!declared.onDemand() && declared.simpleName().equals(first)) {
                return supplies;
            }
            starred |= declared.onDemand() && supplies;
        }
        return wanted.equals(written) || (starred && unit.type(first) == null);
    }

    static Optional<String> text(Annotation annotation, String attribute) {
        return annotation.values(attribute).stream().findFirst().filter(value -> !value.isEmpty());
    }

    static boolean isSet(Annotation annotation, String attribute) {
        return annotation.values(attribute).contains("true");
    }

    /** The modifiers for an {@code AccessLevel}, which is public by default; empty for {@code NONE}. */
    static Optional<Modifiers> access(Annotation annotation, String attribute) {
        String level = text(annotation, attribute).orElse("PUBLIC");
        int constant = level.length();
        while (constant > 0 && Character.isLetter(level.charAt(constant - 1))) {
            constant--;
        }
        return switch (level.substring(constant)) {
            case "NONE" -> Optional.empty();
            case "PRIVATE" -> Optional.of(Modifiers.of("private"));
            case "PROTECTED" -> Optional.of(Modifiers.of("protected"));
            case "PACKAGE", "MODULE" -> Optional.of(Modifiers.NONE);
            default -> Optional.of(Modifiers.of("public"));
        };
    }
}
