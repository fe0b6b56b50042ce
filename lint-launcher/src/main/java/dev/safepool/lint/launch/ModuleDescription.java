package dev.safepool.lint.launch;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A Maven module or a Gradle project. */
public final class ModuleDescription {
    /** What reports call it. */
    public String name = "";

    /** With the next two, what other modules' requirements call it. */
    public String group = "";

    public String artifact = "";
    public String version = "";

    public String folder = "";
    public String buildFile = "";
    public String outputFolder = "";

    /** False if the command line leaves it out. */
    public boolean selected = true;

    /** Whether it compiles nothing, though it may inherit source roots. */
    public boolean aggregator;

    /** The Java that it is compiled for, such as {@code 1.8} or {@code 17}. */
    public String release = "";

    public String encoding = "";

    public List<CompiledSources> sources = new ArrayList<>();

    /** Where it keeps code in other languages than Java. */
    public List<String> otherLanguageRoots = new ArrayList<>();

    /** What it declares or inherits, the nearest first, but not what those bring in turn. */
    public List<Requirement> requirements = new ArrayList<>();

    /** Those of safe-pool's own artifacts for which the build has settled a version and a use, should it want them. */
    public List<Requirement> managed = new ArrayList<>();

    /** The plugin's configuration. One that is set only for another command has no values. */
    public Map<String, List<String>> parameters = new LinkedHashMap<>();

    /** The settings among its properties, by their keys and the weakest first. Parameters overrule them. */
    public Map<String, List<String>> properties = new TreeMap<>();
}
