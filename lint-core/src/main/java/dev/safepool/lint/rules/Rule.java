package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.fix.Replacements;
import dev.safepool.lint.library.Role;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.observed.Observations;
import dev.safepool.lint.spring.Spring;
import java.util.List;

/** One kind of fault. */
public interface Rule {
    RuleId id();

    void check(Context context, Findings findings);

    /** The roles of the calls that the rule starts from. Their members are parsed ahead of time, in parallel. */
    default List<Role> rolesOfInterest() {
        return List.of();
    }

    /** What a rule may consult. */
    record Context(Model model, Replacements replacements, Spring spring, Observations observations) {}

    static List<Rule> all() {
        return List.of(
                new UnboundedQueue(),
                new UnboundedThreads(),
                new UnboundedScheduler(),
                new UnreachableMaxThreads(),
                new InvalidPoolConfig(),
                new UnnamedThreads(),
                new SilentRejection(),
                new LeakedPool(),
                new UnclosedPool(),
                new SharedPoolShutdown(),
                new UncancelledPeriodicTask(),
                new AwaitWithoutShutdown(),
                new ShutdownOrder(),
                new UnstoppableTask(),
                new SelfDeadlock(),
                new IgnoredFuture(),
                new UnguardedPeriodicTask(),
                new CancelledTaskRetention(),
                new UnsafeResize(),
                new IgnoredOffer(),
                new BlockingCommonPool(),
                new IneffectiveAsync(),
                new StarvedScheduler(),
                new LegacyTimer(),
                new RawThread(),
                new UnboundedBlockingQueue(),
                // These come to files that no thread has taken yet, so as the last they even out the threads' work.
                new SkippedSignal(),
                new PooledThreadLocal(),
                new LostContext());
    }
}
