package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.model.Pool;
import org.jspecify.annotations.Nullable;

/** Finds pools whose threads can't be told apart in a thread dump. */
final class UnnamedThreads extends CreationRule {

    @Override
    public RuleId id() {
        return RuleId.UNNAMED_THREADS;
    }

    @Override
    @Nullable
    Violation inspect(Pool pool, Context context) {
        Value factory = pool.settings().get(Setting.FACTORY);
        if ((factory == null && pool.isUnfinishedSubclass()) || !pool.settings().leavesThreadsUnnamed()) {
            return null;
        }
        String cause = factory == null ? " has no thread factory" : " has a thread factory that sets no name";
        return Violation.at(
                        pool.site(),
                        Phrases.pool(pool) + cause + ", so thread dumps and logs won't show what its threads are for")
                .related(
                        factory == null || pool.site().contains(factory.node()) ? null : factory.node(),
                        "factory given here")
                .suggest(() -> context.replacements().named(pool));
    }
}
