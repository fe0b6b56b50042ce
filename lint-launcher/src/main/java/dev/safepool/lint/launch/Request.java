package dev.safepool.lint.launch;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a goal or task asks of the analysis. */
public final class Request {
    /** {@code check}, {@code fix}, {@code baseline} or {@code explain}. */
    public String command = "";

    /** The settings on the command line, by their keys. */
    public Map<String, String> typed = new TreeMap<>();

    public Spelling spelling = new Spelling();

    /** Whether a person watches the output, on a terminal that understands escape codes. */
    public boolean terminal;

    /** That of the output. */
    public String charset = "UTF-8";

    /** {@code explain} needs none. */
    public BuildDescription build = new BuildDescription();

    /** How the tool's user writes things, so that messages suggest what can be typed. */
    public static final class Spelling {
        /** The words that run each command, such as {@code mvn threadpool-lint:fix}. */
        public Map<String, List<String>> commands = new TreeMap<>();

        /** What stands before the name of a property, such as {@code -D}. */
        public String property = "";

        /** The arguments that chose this run's modules. */
        public List<String> selection = new ArrayList<>();

        /** An example of giving the tool a larger heap. */
        public String moreMemory = "";
    }

    public static Request fromJson(String json) {
        return new Gson().fromJson(json, Request.class);
    }

    public String toJson() {
        return new Gson().toJson(this);
    }
}
