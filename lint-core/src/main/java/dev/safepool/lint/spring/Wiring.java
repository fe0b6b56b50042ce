package dev.safepool.lint.spring;

import dev.safepool.lint.flow.AnnotationTexts;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.library.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which executor each kind of work gets in one application, under one profile. It follows Spring's own lookups. */
final class Wiring {
    private static final String ASYNC_DEFAULT = "taskExecutor";
    private static final String BOOT_NAME = "applicationTaskExecutor";
    private static final String SCHEDULER_DEFAULT = "taskScheduler";

    final Profile profile;
    private final Application application;
    private final Configurers configurers;
    private final List<ExecutorBean> own;
    private final List<ExecutorBean> beans;
    private final List<ExecutorBean> starterPools;
    private final Optional<ExecutorBean> bootExecutor;

    /** @param starterPools those that the starter makes from properties, which displace nothing */
    Wiring(Profile profile, List<ExecutorBean> own, List<ExecutorBean> starterPools, Configurers configurers) {
        this.profile = profile;
        this.application = profile.application;
        this.configurers = configurers;
        this.own = own;
        this.beans = new ArrayList<>(own);
        this.starterPools = starterPools;
        bootExecutor = application.boot.flatMap(this::executorOf);
        bootExecutor.ifPresent(beans::add);
        application.boot.flatMap(this::schedulerOf).ifPresent(beans::add);
    }

    private Optional<ExecutorBean> executorOf(Boot boot) {
        if (!isAutoConfigured(boot, "TaskExecutionAutoConfiguration")
                || named(BOOT_NAME).isPresent()) {
            return Optional.empty();
        } else if (!isForced()
                && candidates(own, Types.EXECUTOR).stream()
                        .anyMatch(bean -> !bean.has(ExecutorBean.Trait.HIDES_EXECUTOR))) {
            // The starter adds its own all the same, as a bean that only its name finds.
            return Optional.of(ExecutorBean.of(BuiltIn.BOOT_EXECUTOR, List.of(BOOT_NAME)))
                    .filter(any -> profile.hasStarter());
        }
        List<String> names = boot.callsExecutorTaskExecutor() ? List.of(BOOT_NAME, ASYNC_DEFAULT) : List.of(BOOT_NAME);
        return Optional.of(ExecutorBean.of(BuiltIn.BOOT_EXECUTOR, names, Types.EXECUTOR, SpringTypes.TASK_EXECUTOR));
    }

    private Optional<ExecutorBean> schedulerOf(Boot boot) {
        boolean displaced = Stream.of(SpringTypes.TASK_SCHEDULER, Types.SCHEDULED_SERVICE)
                        .flatMap(type -> candidates(own, type).stream())
                        .anyMatch(bean -> !bean.has(ExecutorBean.Trait.HIDES_SCHEDULER))
                || (boot.leavesSchedulerToConfigurer()
                        && !profile.hasStarter()
                        && configurers.hasSchedulingConfigurer(profile));
        if (displaced
                || !isAutoConfigured(boot, "TaskSchedulingAutoConfiguration")
                || (configurers.schedulingSwitch(profile).isEmpty() && !application.has(Application.INTEGRATION))) {
            return Optional.empty();
        }
        return Optional.of(ExecutorBean.of(
                BuiltIn.BOOT_SCHEDULER,
                List.of(SCHEDULER_DEFAULT),
                Types.EXECUTOR,
                SpringTypes.TASK_EXECUTOR,
                SpringTypes.TASK_SCHEDULER));
    }

    private boolean isAutoConfigured(Boot boot, String configuration) {
        return boot.makesExecutors()
                && !profile.excludes(configuration)
                && application
                        .start
                        .filter(start -> start.mentions(configuration, "exclude", "excludeName"))
                        .isEmpty();
    }

    private boolean isForced() {
        return application.boot.filter(Boot::knowsForceMode).isPresent()
                && profile.text("spring.task.execution.mode").equalsIgnoreCase("force");
    }

    /** For a method whose annotation names this bean, or none. */
    ExecutorBean async(String qualifier) {
        if (!qualifier.isEmpty()) {
            return byName(qualifier);
        }
        return configurers
                .asyncExecutor(profile, this::byName)
                .or(() -> bootExecutor.filter(boots -> isForced() || own.isEmpty()))
                .orElseGet(() -> {
                    ExecutorBean chosen = defaultExecutor(false);
                    return chosen.equals(defaultExecutor(true)) ? chosen : ExecutorBean.UNKNOWN;
                });
    }

    /** @param opaqueToo whether to take a bean of unseen class for a {@code TaskExecutor} */
    private ExecutorBean defaultExecutor(boolean opaqueToo) {
        List<ExecutorBean> candidates = candidates(beans, Types.EXECUTOR).stream()
                .filter(bean -> bean.isCandidateFor(SpringTypes.TASK_EXECUTOR)
                        || (opaqueToo && bean.has(ExecutorBean.Trait.OPAQUE)))
                .toList();
        return unique(candidates)
                .filter(only -> !(profile.hasStarter() && only.isCandidateFor(SpringTypes.TASK_SCHEDULER)))
                .or(() -> named(ASYNC_DEFAULT))
                .or(() -> profile.hasStarter() ? named(BOOT_NAME) : bootExecutor)
                .orElseGet(() -> fallback(BuiltIn.ASYNC_FALLBACK));
    }

    ExecutorBean scheduler(String qualifier) {
        if (!qualifier.isEmpty()) {
            return byName(qualifier);
        }
        List<ExecutorBean> schedulers = candidates(beans, SpringTypes.TASK_SCHEDULER);
        List<ExecutorBean> candidates = schedulers.isEmpty() ? candidates(beans, Types.SCHEDULED_SERVICE) : schedulers;
        return configurers
                .scheduler(profile, this::byName)
                .or(() -> unique(candidates))
                .or(() -> named(SCHEDULER_DEFAULT).filter(candidates::contains))
                .orElseGet(() -> fallback(BuiltIn.SCHEDULER_FALLBACK));
    }

    ExecutorBean mvc() {
        return configurers
                .mvcExecutor(profile, this::byName)
                .or(() -> named(BOOT_NAME)
                        .filter(bean ->
                                application.boot.filter(Boot::makesExecutors).isPresent()
                                        && !configurers.replacesBootsMvc(profile)
                                        && (bean.builtIn() != null
                                                || bean.has(ExecutorBean.Trait.OPAQUE)
                                                || bean.types().contains(SpringTypes.TASK_EXECUTOR))))
                .orElseGet(() -> fallback(BuiltIn.MVC_FALLBACK));
    }

    /** Boot's executor, which code can also have injected. */
    Optional<ExecutorBean> bootExecutor() {
        return bootExecutor;
    }

    /** Whether Boot would once have answered to the name, and now nothing does. */
    boolean lacksFormerAlias(String name) {
        return name.equals(ASYNC_DEFAULT)
                && application.boot.filter(Boot::isStated).isPresent()
                && bootExecutor.isPresent()
                && byName(name).equals(ExecutorBean.UNKNOWN)
                && !hasUnknownName();
    }

    /** The application's own beans, which Spring passed over on its way to one of its own. */
    List<ExecutorBean> passedOver() {
        return own;
    }

    private ExecutorBean fallback(BuiltIn builtIn) {
        return hasUnknownName() ? ExecutorBean.UNKNOWN : ExecutorBean.of(builtIn, List.of());
    }

    private boolean hasUnknownName() {
        return own.stream()
                .flatMap(bean -> bean.names().stream())
                .anyMatch(name -> name.contains(AnnotationTexts.UNKNOWN));
    }

    private ExecutorBean byName(String name) {
        String wanted = profile.fill(name);
        return named(wanted)
                .or(() -> own.stream()
                        .filter(bean -> bean.qualifier().equals(wanted))
                        .findFirst())
                .orElse(ExecutorBean.UNKNOWN);
    }

    private Optional<ExecutorBean> named(String name) {
        return Stream.concat(beans.stream(), starterPools.stream())
                .filter(bean ->
                        !name.contains(AnnotationTexts.UNKNOWN) && bean.names().contains(name))
                .findFirst();
    }

    private static List<ExecutorBean> candidates(List<ExecutorBean> among, String type) {
        return among.stream().filter(bean -> bean.isCandidateFor(type)).toList();
    }

    /** Definitions of one name, under different conditions, are one bean. */
    private static Optional<ExecutorBean> unique(List<ExecutorBean> candidates) {
        List<ExecutorBean> primary = candidates.stream()
                .filter(bean -> bean.has(ExecutorBean.Trait.PRIMARY))
                .toList();
        List<ExecutorBean> usual = candidates.stream()
                .filter(bean -> !bean.has(ExecutorBean.Trait.FALLBACK))
                .toList();
        List<ExecutorBean> left = !primary.isEmpty() ? primary : usual.isEmpty() ? candidates : usual;
        return left.stream().map(ExecutorBean::names).distinct().count() == 1
                ? Optional.of(left.get(0))
                : Optional.empty();
    }
}
