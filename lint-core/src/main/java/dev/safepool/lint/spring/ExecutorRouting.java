package dev.safepool.lint.spring;

import dev.safepool.lint.config.XmlElement;
import dev.safepool.lint.flow.Value;
import dev.safepool.lint.library.AnnotationRole;
import dev.safepool.lint.library.PoolApi;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.model.Setup;
import dev.safepool.lint.model.Submission;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.search.Search;
import dev.safepool.lint.syntax.Mention;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends the work of each application, under each profile, to its executor, and makes the pools that nobody wrote. */
final class ExecutorRouting {
    private static final List<String> MVC_RESULTS = List.of("Callable", "WebAsyncTask", "StreamingResponseBody");
    private static final List<String> INJECTABLE =
            List.of("TaskExecutor", "AsyncTaskExecutor", "ThreadPoolTaskExecutor");

    private record Made(Node site, BuiltIn builtIn, PoolApi api) {}

    /** The drafts of the pools that Spring makes itself. */
    final Map<Pool, List<SetupDraft>> drafts = new LinkedHashMap<>();

    final List<SharedThread> sharedThreads = new ArrayList<>();

    private final SpringProject spring;
    private final Model model;
    private final Annotations annotations;
    private final Map<Made, Pool> made = new HashMap<>();
    private final Map<Pool, BuiltIn> builtIns = new HashMap<>();
    private final Map<Pool, Set<Method>> asyncWork = new HashMap<>();
    private final Map<Pool, Map<Node, Submission>> otherWork = new HashMap<>();
    private final Set<Method> proxied = new LinkedHashSet<>();
    private final List<Annotated> jobs = new ArrayList<>();
    private final List<Method> handlers;
    private final List<Variable> injected;

    ExecutorRouting(SpringProject spring) {
        this.spring = spring;
        this.model = spring.model;
        this.annotations = spring.annotations;
        jobs.addAll(annotations.all(SpringAnnotation.SCHEDULED));
        jobs.addAll(annotations.all(SpringAnnotation.SCHEDULES));
        jobs.removeIf(job -> !(job.declaration() instanceof Method));
        handlers = annotations.inFilesWith(SpringAnnotation.MAPPING, MVC_RESULTS).stream()
                .flatMap(mapping -> mapping.declaration() instanceof Method method ? Stream.of(method) : Stream.empty())
                .filter(this::answersOnExecutor)
                .toList();
        injected = injectedExecutors();

        Set<Application> working = new LinkedHashSet<>();
        Stream.of(
                        spring.asyncMethods.all().stream().map(AsyncMethods.Entry::method),
                        jobs.stream().map(Annotated::declaration),
                        handlers.stream(),
                        injected.stream())
                .flatMap(declarations -> declarations)
                .forEachOrdered(declaration -> working.addAll(spring.applications.around(declaration)));
        spring.applications.whole.stream().filter(Application::hasStarter).forEachOrdered(working::add);
        spring.xml.definitions.stream()
                .filter(ExecutorRouting::isJobList)
                .forEachOrdered(list -> working.addAll(spring.applications.around(list.unit())));
        working.forEach(application -> spring.wirings(application).forEach(wiring -> new Round(wiring).assign()));
    }

    private static boolean isJobList(SpringXml.Definition definition) {
        return definition.is("task", "scheduled-tasks");
    }

    /** A task that brings its own executor does not need MVC's. */
    private boolean answersOnExecutor(Method handler) {
        TypeRef result = handler.signature.result();
        return Stream.concat(Stream.of(result), result.arguments().stream())
                        .anyMatch(type -> MVC_RESULTS.contains(type.simpleName()))
                && handler.all(Expr.New.class).stream()
                        .noneMatch(task -> task.type.simpleName().equals("WebAsyncTask") && task.arguments.size() == 3);
    }

    /** The fields of one of Spring's executor types that no code fills with a pool. */
    private List<Variable> injectedExecutors() {
        return INJECTABLE.stream()
                .flatMap(type -> spring.project.filesWith(Mention.ANY, type, "springframework").stream())
                .distinct()
                .flatMap(file -> Stream.ofNullable(file.unit()))
                .flatMap(unit -> unit.types.stream())
                .flatMap(type -> type.writtenFields().stream())
                .filter(field -> INJECTABLE.contains(field.type.simpleName())
                        && field.initializer == null
                        && model.resolver().isA(field, SpringTypes.TASK_EXECUTOR)
                        && (model.roles().isAnnotated(field, AnnotationRole.INJECTS)
                                || (field.isFinal() && isOnlyMadeBySpring(field.enclosingType())))
                        && annotations
                                .allOn(field, SpringAnnotation.QUALIFIER)
                                .allMatch(name -> name.mentions("askExecutor", "value")))
                .toList();
    }

    private boolean isOnlyMadeBySpring(TypeDecl type) {
        return !type.modifiers().annotations().isEmpty()
                && type.all(Expr.Invocation.class).stream().noneMatch(model::makesPool)
                && model.resolver().references().creations(Type.of(type)).isEmpty();
    }

    Optional<BuiltIn> builtIn(Pool pool) {
        return Optional.ofNullable(builtIns.get(pool));
    }

    List<Submission> asyncCalls() {
        return proxied.stream()
                .flatMap(method -> spring.asyncMethods.submissions(method).soFar().stream())
                .filter(call -> call.kind() == Submission.Kind.SUBMIT)
                .toList();
    }

    Search<Submission> submissionsTo(Pool pool) {
        List<Search<Submission>> parts = new ArrayList<>();
        asyncWork.getOrDefault(pool, Set.of()).forEach(method -> parts.add(spring.asyncMethods.submissions(method)));
        parts.add(Search.complete(
                List.copyOf(otherWork.getOrDefault(pool, Map.of()).values())));
        return Search.concat(parts);
    }

    /** The work of one application under one profile. One of Spring's own pools stands where it is first needed. */
    private final class Round {
        private final Wiring wiring;
        private final Profile profile;
        private final Map<BuiltIn, Pool> provided = new EnumMap<>(BuiltIn.class);

        Round(Wiring wiring) {
            this.wiring = wiring;
            this.profile = wiring.profile;
        }

        void assign() {
            boolean asyncIsOn = spring.configurers.isAsyncOn(profile);
            if (asyncIsOn) {
                assignAsync();
            }
            for (Method handler : handlers) {
                if (isActive(handler)) {
                    Expr.Invocation site = annotations.siteAtName(handler);
                    poolsOf(wiring.mvc(), site).forEach(pool -> add(pool, Submission.Kind.EXECUTE, site, null));
                }
            }
            for (Variable field : injected) {
                if (profile.application.isWhole
                        && isActive(field)
                        && wiring.passedOver().isEmpty()) {
                    wiring.bootExecutor().ifPresent(boots -> assignCalls(field, boots));
                }
            }
            spring.configurers.schedulingSwitch(profile).ifPresent(site -> assignJobs(site, asyncIsOn));
            spring.configurers
                    .definitions(profile)
                    .filter(ExecutorRouting::isJobList)
                    .forEachOrdered(list -> assignJobsInXml(list.element()));
            if (profile.hasStarter()) { // It makes its executor at the start, needed or not.
                profile.application.start.ifPresent(
                        main -> wiring.bootExecutor().ifPresent(made -> poolsOf(made, annotations.site(main))));
            }
        }

        private void assignJobsInXml(XmlElement list) {
            for (XmlElement job : list.children()) {
                Expr.Invocation site = job.file.creation(job.tag, job.attribute("ref"), Types.OBJECT);
                wiring.scheduler(list.attribute("scheduler"))
                        .pools()
                        .forEach(pool -> add(pool, Submission.Kind.PERIODIC, site, null));
            }
        }

        private boolean isActive(Declaration member) {
            return spring.beans.isActive(member, profile);
        }

        private void assignAsync() {
            Optional<Annotated> enabled = spring.configurers.asyncSwitch(profile);
            boolean woven = spring.configurers.weavesAsync(profile.application);
            for (AsyncMethods.Entry entry : spring.asyncMethods.all()) {
                Method method = entry.method();
                if (isActive(method) && (woven || spring.asyncMethods.canBeProxied(method, profile.application))) {
                    proxied.add(method);
                    ExecutorBean executor = wiring.async(spring.asyncMethods.qualifier(entry));
                    poolsOf(executor, annotations.site(enabled.orElse(entry.annotation())))
                            .forEach(pool -> asyncWork
                                    .computeIfAbsent(pool, key -> new LinkedHashSet<>())
                                    .add(method));
                }
            }
        }

        private void assignCalls(Variable field, ExecutorBean executor) {
            for (Expr use : model.resolver().references().uses(field)) {
                Submission submission = Submission.at(model, Value.of(use.parent()));
                if (submission != null) {
                    poolsOf(executor, annotations.siteAtName(field))
                            .forEach(pool -> workOf(pool).putIfAbsent(submission.call(), submission));
                }
            }
        }

        private void assignJobs(Expr.Invocation enabled, boolean asyncIsOn) {
            Map<Pool, List<Annotated>> byScheduler = new LinkedHashMap<>();
            for (Annotated job : jobs) {
                boolean isOff = profile.fill(annotations.string(job, "cron")).equals("-");
                if (isActive(job.declaration()) && !isOff) {
                    for (Pool pool : poolsOf(wiring.scheduler(annotations.string(job, "scheduler")), enabled)) {
                        byScheduler
                                .computeIfAbsent(pool, key -> new ArrayList<>())
                                .add(job);
                    }
                }
            }
            byScheduler.forEach((pool, its) -> {
                List<SharedThread.Job> sharing = new ArrayList<>();
                for (Annotated job : its) {
                    Method method = (Method) job.declaration();
                    boolean leaves = asyncIsOn && spring.asyncMethods.covers(method);
                    add(pool, Submission.Kind.PERIODIC, annotations.registration(job), leaves ? null : method);
                    if (pool.kind() != PoolKind.THREAD_PER_TASK || hasFixedDelay(job)) {
                        sharing.add(new SharedThread.Job(method, annotations.site(job), leaves));
                    }
                }
                if (sharing.stream().map(SharedThread.Job::method).distinct().count() > 1 && hasOneThread(pool)) {
                    sharedThreads.add(shared(pool, sharing));
                }
            });
        }

        private static boolean hasFixedDelay(Annotated job) {
            return job.mentions("", "fixedDelay", "fixedDelayString");
        }

        /** Boot's scheduler of virtual threads keeps one thread for the jobs with a fixed delay. */
        private boolean hasOneThread(Pool pool) {
            if (pool.kind() == PoolKind.THREAD_PER_TASK) {
                return builtIns.containsKey(pool);
            }
            List<SetupDraft> own = drafts.getOrDefault(pool, List.of());
            SetupDraft draft = own.isEmpty() ? spring.draft(pool, profile) : own.get(own.size() - 1);
            Setup setup = draft.toSetup(spring.injections.in(profile, source -> {}), List.of());
            return Search.answer(() -> pool.under(setup).settings().max().is(1))
                    .soFar()
                    .contains(true);
        }

        private SharedThread shared(Pool pool, List<SharedThread.Job> sharing) {
            String remedy = "give the scheduler more threads";
            String code = "";
            if (pool.kind() == PoolKind.THREAD_PER_TASK) {
                remedy = "use `fixedRate` or `cron`, whose runs each get a virtual thread";
            } else if (builtIns.get(pool) == BuiltIn.BOOT_SCHEDULER) {
                code = BootSettings.SCHEDULER_SIZE + "=" + sharing.size();
            } else if (builtIns.containsKey(pool)) {
                remedy = "define a `TaskScheduler` bean named `taskScheduler` with more threads";
            }
            String name = spring.wirings(profile.application).size() > 1 ? profile.name : "";
            return new SharedThread(sharing, pool.holder(), remedy, code, name);
        }

        private void add(Pool pool, Submission.Kind kind, Expr.Invocation site, @Nullable Method task) {
            workOf(pool).computeIfAbsent(site, key -> Submission.byContainer(model, kind, site, task));
        }

        private Map<Node, Submission> workOf(Pool pool) {
            return otherWork.computeIfAbsent(pool, key -> new LinkedHashMap<>());
        }

        private List<Pool> poolsOf(ExecutorBean executor, Expr.Invocation site) {
            BuiltIn builtIn = executor.builtIn();
            // An application that includes the place judges it with more knowledge than a library can.
            boolean isJudgedElsewhere = !profile.application.isWhole
                    && spring.applications.around(site).get(0).isWhole;
            return builtIn == null || isJudgedElsewhere
                    ? executor.pools()
                    : List.of(provided.computeIfAbsent(builtIn, key -> provide(builtIn, site)));
        }

        private Pool provide(BuiltIn builtIn, Expr.Invocation site) {
            PoolApi api = BootSettings.apiOf(builtIn, profile);
            Pool pool = made.computeIfAbsent(
                    new Made(site, builtIn, api), key -> Pool.provided(model, api, site, builtIn.containerOrigin()));
            builtIns.put(pool, builtIn);
            SetupDraft draft = new SetupDraft(profile);
            spring.boot.configure(builtIn, api.kind(), site, draft);
            if (builtIn == BuiltIn.BOOT_EXECUTOR || builtIn == BuiltIn.BOOT_SCHEDULER) {
                customize(
                        profile.hasStarter()
                                ? builtIn == BuiltIn.BOOT_EXECUTOR ? SpringTypes.POOL : SpringTypes.SCHEDULER
                                : api.owner(),
                        site,
                        draft);
            } else {
                draft.doubt = profile.application.isWhole ? "" : draft.doubt; // No property bounds a fallback.
            }
            if (builtIn != BuiltIn.BOOT_EXECUTOR) {
                wiring.passedOver().forEach(bean -> explain(bean, draft));
            }
            drafts.computeIfAbsent(pool, key -> new ArrayList<>()).add(draft);
            return pool;
        }

        private void customize(String type, Node site, SetupDraft draft) {
            for (Expr.Call setter : spring.configurers.customizations(type, profile)) {
                model.roles().settings(setter).forEach(setting -> draft.bind(setting, setter.arguments.get(0)));
            }
            draft.refusal = draft.refusal.filter(
                    refusal -> refusal.place() != site || !draft.bound.containsKey(Setting.CAPACITY));
            if (spring.configurers.replacesBuilder(type, profile)) {
                spring.boot.forget(site, draft);
            }
        }

        private void explain(ExecutorBean bean, SetupDraft draft) {
            Node place = bean.place();
            if (place != null && bean.isCandidateFor(Types.EXECUTOR)) {
                boolean displaces =
                        profile.application.boot.filter(Boot::makesExecutors).isPresent()
                                && wiring.bootExecutor().isEmpty();
                draft.clues.add(new Setup.Clue(
                        place,
                        displaces
                                ? "this bean removes Boot's executor, and is not taken in its place"
                                : "Spring does not choose this bean"));
                if (bean.has(ExecutorBean.Trait.UNCERTAIN)) {
                    draft.doubt = "it depends on a bean's condition";
                }
            }
        }
    }
}
