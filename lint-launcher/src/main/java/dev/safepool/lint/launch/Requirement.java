package dev.safepool.lint.launch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A library, another module, a parent or a BOM that a module names. */
public final class Requirement {
    /** What it is needed for. */
    public enum Use {
        COMPILE,
        RUN,
        /** The module's tests are compiled against it. */
        TEST,
        /** So are the modules that depend on this one. */
        USERS_COMPILE,
        /** Those modules have it at run time. */
        USERS_RUN,
        /** It has no classes, and says which versions go together. */
        VERSIONS
    }

    public String group = "";
    public String artifact = "";
    public String version = "";
    public Set<Use> uses = EnumSet.noneOf(Use.class);

    /** What it must not bring along, as {@code group:artifact}. Either part may be {@code *}. */
    public List<String> exclusions = new ArrayList<>();

    public static Requirement of(String group, String artifact, String version, Set<Use> uses) {
        Requirement requirement = new Requirement();
        requirement.group = group;
        requirement.artifact = artifact;
        requirement.version = version;
        requirement.uses.addAll(uses);
        return requirement;
    }

    /** What a scope of Maven's stands for. The empty one is {@code compile}. */
    public static Set<Use> usesOfScope(String scope, boolean optional) {
        Set<Use> uses = EnumSet.of(Use.TEST);
        boolean compiled = scope.isEmpty() || scope.equals("compile");
        if (compiled || scope.equals("provided") || scope.equals("system")) {
            Collections.addAll(uses, Use.COMPILE, Use.RUN);
        } else if (scope.equals("runtime")) {
            uses.add(Use.RUN);
        }
        if (!optional && compiled) {
            Collections.addAll(uses, Use.USERS_COMPILE, Use.USERS_RUN);
        } else if (!optional && scope.equals("runtime")) {
            uses.add(Use.USERS_RUN);
        }
        return uses;
    }

    /** Whether an exclusion names it. */
    public boolean isExcludedBy(List<String> patterns) {
        return Stream.of(group + ":" + artifact, group + ":*", "*:" + artifact, "*:*")
                .anyMatch(patterns::contains);
    }
}
