package dev.safepool.lint.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A method in a jar that makes a pool, as a user describes it. What the description leaves out is unknown.
 *
 * @param method or {@link MethodPattern#CONSTRUCTOR}
 * @param argumentCount empty if this holds for every overload
 * @param arguments what the argument at each index gives
 * @param constants the sizes that the method chooses itself; {@link Integer#MAX_VALUE} is no limit
 * @param name what the method itself calls the pool
 */
public record DeclaredFactory(
        String owner,
        String method,
        OptionalInt argumentCount,
        boolean scheduled,
        Map<Integer, Setting> arguments,
        Map<Setting, Integer> constants,
        Optional<String> name)
        implements LibraryModel {

    @Override
    public void describe(Facts facts) {
        int length =
                arguments.keySet().stream().mapToInt(index -> index + 1).max().orElse(0);
        List<Setting> parameters = IntStream.range(0, length)
                .mapToObj(index -> arguments.getOrDefault(index, Setting.OTHER))
                .toList();
        PoolApi api =
                new PoolApi(owner, method, scheduled ? PoolKind.SCHEDULER : PoolKind.PLAIN, parameters, this, null);
        // The user's word replaces a model's, so that no call makes two pools.
        facts.pools.removeIf(known -> known.declared() == null
                && known.owner().equals(owner)
                && known.method().equals(method));
        facts.pools.add(api);

        String service = scheduled ? Types.SCHEDULED_SERVICE : Types.EXECUTOR_SERVICE;
        Facts.TypeFacts type = facts.type(owner);
        facts.supertypes.putIfAbsent(owner, List.of());
        if (!api.isConstructor()) {
            type.returns(method, service);
        } else if (facts.supertypes.getOrDefault(owner, List.of()).isEmpty()) {
            type.extend(service);
        }
    }

    public boolean accepts(int count) {
        return argumentCount.isEmpty() || argumentCount.getAsInt() == count;
    }

    public boolean overlaps(DeclaredFactory other) {
        return owner.equals(other.owner)
                && method.equals(other.method)
                && (argumentCount.isEmpty() || other.accepts(argumentCount.getAsInt()));
    }

    /** A pool without a thread limit is taken to be a cached one, unless it is said to have a core size or a queue. */
    public Optional<Integer> constant(Setting setting) {
        Optional<Integer> threads = Optional.ofNullable(constants.get(Setting.THREADS));
        boolean cached = threads.equals(Optional.of(Integer.MAX_VALUE)) && !scheduled;
        return Optional.ofNullable(constants.get(setting)).or(() -> switch (setting) {
            case CORE -> cached ? Optional.of(0) : threads;
            case MAX -> threads;
            case CAPACITY ->
                scheduled ? Optional.of(Integer.MAX_VALUE) : Optional.of(0).filter(none -> cached);
            default -> Optional.empty();
        });
    }
}
