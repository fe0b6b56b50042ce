package dev.safepool.lint.launch;

import java.util.ArrayList;
import java.util.List;

/** Java sources that a module compiles together. */
public final class CompiledSources {
    public boolean test;

    /** The scope or configuration in which a library is declared for them. */
    public String configuration = "";

    public List<String> roots = new ArrayList<>();

    /** A file is compiled if one of these takes it, or if there is none. */
    public List<Selection> selections = new ArrayList<>();

    /** Ant's patterns, relative to a root. With no includes, it takes all that is not excluded. */
    public static final class Selection {
        public List<String> includes = new ArrayList<>();
        public List<String> excludes = new ArrayList<>();
    }
}
