package dev.safepool.lint.spring;

import dev.safepool.lint.flow.Injection;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gathers how one pool is configured under one profile. */
final class SetupDraft {
    final Profile profile;
    final Map<Setting, Value> defaults = new EnumMap<>(Setting.class);
    final Map<Setting, Value> bound = new EnumMap<>(Setting.class);
    final Set<Node> sources = new LinkedHashSet<>();
    final List<Setup.Clue> clues = new ArrayList<>();
    Optional<Setup.Clue> refusal = Optional.empty();
    boolean knowsBindings;
    String doubt;

    SetupDraft(Profile profile) {
        this.profile = profile;
        this.doubt = profile.doubt;
    }

    void byDefault(Setting setting, Node value) {
        put(defaults, setting, value);
    }

    void bind(Setting setting, Node value) {
        put(bound, setting, value);
        if (setting != Setting.NAME && !value.unit().source.file().isJava()) {
            sources.add(value);
        }
    }

    void bindIfGiven(Setting setting, String key) {
        profile.entry(key).ifPresent(entry -> bind(setting, profile.literal(entry)));
    }

    private static void put(Map<Setting, Value> target, Setting setting, Node value) {
        for (Setting each : setting == Setting.THREADS ? List.of(Setting.CORE, Setting.MAX) : List.of(setting)) {
            target.put(each, Value.of(value));
        }
    }

    Setup toSetup(Injection injection, List<String> profiles) {
        Setup.Grounds grounds = new Setup.Grounds(List.copyOf(sources), List.copyOf(clues), refusal, doubt, profiles);
        return new Setup(injection, Map.copyOf(defaults), Map.copyOf(bound), knowsBindings, grounds);
    }
}
