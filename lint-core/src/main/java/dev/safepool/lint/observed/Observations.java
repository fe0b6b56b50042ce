package dev.safepool.lint.observed;

import dev.safepool.lint.finding.Measurement;
import dev.safepool.lint.finding.Observed;
import dev.safepool.lint.finding.RecordingAccount;
import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.flow.Frame;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.observed.RecordedPlace.RecordedCall;
import dev.safepool.lint.resolve.Project;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.source.Span;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The recordings, tied to the pools of one model. Like the model, it serves one thread. */
public final class Observations {
    /** These make a pool on behalf of their caller. */
    private static final Pattern POOL_API = Pattern.compile(
            "(java\\.util\\.concurrent|dev\\.safepool|org\\.springframework\\.scheduling\\.concurrent)\\.[^.]+");

    private final Model model;
    private final Recordings recordings;
    private final CheckedCode code;
    private final Map<Span, List<RecordedPlace>> bySite = new HashMap<>();
    private final Set<RecordedPlace.Origin> matched = new HashSet<>();
    private final List<RecordedPlace> rest = new ArrayList<>();
    private final Set<Span> sites = new HashSet<>();
    private boolean isMatched;

    public Observations(Project project, Model model, Recordings recordings) {
        this.model = model;
        this.recordings = recordings;
        this.code = new CheckedCode(project);
    }

    /** For the pools that are made through this call. */
    public Optional<Measurement> at(Span site) {
        return Optional.of(placesAt(site)).filter(places -> !places.isEmpty()).map(RecordedPlace::merged);
    }

    /**
     * What is on record for a finding.
     *
     * @param subjects the pools' holders, or the calls on pools, that the rule judged
     */
    public Optional<Observed> about(RuleId rule, Node place, List<Node> subjects) {
        if (recordings.places.isEmpty()) {
            return Optional.empty();
        }
        match();
        Set<RecordedPlace> places = Collections.newSetFromMap(new IdentityHashMap<>());
        (sites.contains(place.span()) ? Stream.of(place) : subjects.stream().flatMap(this::holders))
                .forEach(site -> places.addAll(placesAt(site.span())));
        if (places.isEmpty()) {
            return Optional.empty();
        }
        Measurement measured = RecordedPlace.merged(places.stream()
                .sorted(Comparator.comparingInt(RecordedPlace::recording)
                        .thenComparing(each -> each.origin().toString()))
                .toList());
        return Optional.of(new Observed(measured, Harm.shows(rule, measured) && blames(rule, place, subjects, places)));
    }

    private Stream<Node> holders(Node subject) {
        return !sites.contains(subject.span()) && subject instanceof Expr.Invocation call
                ? model.poolsOf(call).soFar().stream().map(Pool::holder)
                : Stream.of(subject);
    }

    /** One pool runs many tasks, so a stall or a failure counts only against the code that is on its stack. */
    private boolean blames(RuleId rule, Node place, List<Node> subjects, Set<RecordedPlace> places) {
        return switch (rule) {
            case SELF_DEADLOCK ->
                stacks(places, RecordedPlace::stallStacks).stream()
                        .anyMatch(stack -> code.runs(stack, place.routine()) && isInside(stack, place));
            case UNGUARDED_PERIODIC_TASK -> runsTask(subjects, stacks(places, RecordedPlace::deathStacks));
            case IGNORED_FUTURE -> runsTask(subjects, stacks(places, RecordedPlace::failureStacks));
            default -> true;
        };
    }

    private static List<List<StackFrame>> stacks(
            Set<RecordedPlace> places, Function<RecordedPlace, List<List<StackFrame>>> kind) {
        return places.stream().map(kind).flatMap(List::stream).distinct().toList();
    }

    private static boolean isInside(List<StackFrame> stack, Node wait) {
        return !(wait instanceof Expr.Invocation call)
                || IntStream.range(1, stack.size())
                        .anyMatch(
                                i -> stack.get(i).isIn(call) && stack.get(i - 1).isEnteredBy(call));
    }

    private boolean runsTask(List<Node> calls, List<List<StackFrame>> stacks) {
        return !Search.<Node>run(failing -> calls.stream()
                        .distinct()
                        .flatMap(this::routinesOfTask)
                        .filter(routine -> stacks.stream().anyMatch(stack -> code.runs(stack, routine)))
                        .forEach(failing::add))
                .soFar()
                .isEmpty();
    }

    private Stream<Node> routinesOfTask(Node call) {
        Submission submission = Submission.at(model, Value.of(call));
        return submission == null
                ? Stream.ofNullable(
                        call instanceof Expr.Invocation proxied
                                ? model.resolver().callee(proxied).method()
                                : null)
                : submission.forEachCaller().soFar().stream()
                        .flatMap(each -> each.task().runs().stream())
                        .map(Frame::routine);
    }

    /** One for each method that makes pools outside the checked code, and each checked call that leads there. Pools that never had a thread are left out. */
    public List<OutsidePool> outside() {
        match();
        record Key(String maker, Optional<Node> nearest) {}
        IdentityHashMap<RecordedPlace.Origin, Key> keys = new IdentityHashMap<>();
        Map<Key, List<RecordedPlace>> groups = rest.stream()
                .filter(place -> !isInCheckedCode(place.origin()))
                .collect(Collectors.groupingBy(
                        place -> keys.computeIfAbsent(
                                place.origin(),
                                origin -> new Key(
                                        origin.bean().isEmpty()
                                                ? maker(origin)
                                                        .map(frame -> OutsidePool.simpleName(frame.binaryType()) + "."
                                                                + frame.method())
                                                        .orElse("the JDK")
                                                : "bean " + origin.bean(),
                                        origin.calls().stream()
                                                .flatMap(call -> code.at(call).stream())
                                                .findFirst())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<OutsidePool> pools = new ArrayList<>();
        groups.values()
                .removeIf(places ->
                        places.stream().allMatch(place -> place.measured().peakThreads() == 0));
        groups.forEach((key, places) -> pools.add(OutsidePool.of(
                key.maker(),
                key.nearest().orElse(null),
                key.nearest().map(Node::span).orElseGet(() -> Objects.requireNonNull(recordings.home)),
                places)));
        pools.sort(Comparator.comparing(OutsidePool::span).thenComparing(OutsidePool::maker));
        return pools;
    }

    public RecordingAccount account() {
        match();
        List<RecordedPlace.Origin> others = rest.stream()
                .map(RecordedPlace::origin)
                .distinct()
                .filter(origin -> !matched.contains(origin))
                .toList();
        int unmatched = (int) others.stream().filter(this::isInCheckedCode).count();
        return new RecordingAccount(
                recordings.count, matched.size(), others.size() - unmatched, unmatched, recordings.omittedPools);
    }

    private boolean isInCheckedCode(RecordedPlace.Origin origin) {
        return maker(origin)
                .flatMap(frame -> code.declaring(frame.binaryType()))
                .isPresent();
    }

    private static Optional<StackFrame> maker(RecordedPlace.Origin origin) {
        return origin.calls().stream()
                .map(RecordedCall::caller)
                .filter(frame -> !POOL_API.matcher(frame.binaryType()).matches())
                .findFirst();
    }

    private List<RecordedPlace> placesAt(Span site) {
        match();
        return bySite.getOrDefault(site, List.of());
    }

    private void match() {
        if (isMatched || recordings.places.isEmpty()) {
            return;
        }
        isMatched = true;
        model.pools()
                .forEach(pool ->
                        pool.chain().forEach(view -> sites.add(view.site().span())));
        PoolMatcher matcher = new PoolMatcher(model, code);
        for (RecordedPlace place : recordings.places) {
            List<Span> found = matcher.sitesOf(place);
            found.forEach(site ->
                    bySite.computeIfAbsent(site, key -> new ArrayList<>()).add(place));
            if (found.isEmpty()) {
                rest.add(place);
            } else {
                matched.add(place.origin());
            }
        }
    }
}
