package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.ORDERS;
import static dev.safepool.spring.Apps.POOL;
import static dev.safepool.spring.Apps.VIRTUAL;
import static dev.safepool.spring.Apps.get;
import static dev.safepool.spring.Apps.hasVirtualThreads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.safepool.spring.Apps.Scheduling;
import dev.safepool.spring.Apps.Work;
import dev.safepool.spring.OwnBeansTest.JdkPool;
import io.micrometer.context.ContextRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.MDC;
import org.springframework.context.ApplicationContext;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;

/** Whose context a task runs in. There are more callers than threads, so every thread is used again. */
@Timeout(60)
class ContextTest {
    static final List<String> CALLERS =
            IntStream.rangeClosed(1, 12).mapToObj(i -> "user" + i).toList();

    private static final List<String> POOLS = List.of("applicationTaskExecutor", "taskScheduler", "orders");
    private static final ThreadLocal<String> TENANT = new InheritableThreadLocal<>();

    @RegisterExtension
    final Apps apps = new Apps();

    @AfterEach
    void forgetTheCaller() {
        SecurityContextHolder.clearContext();
        SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_THREADLOCAL);
        ContextRegistry.getInstance().removeThreadLocalAccessor("tenant");
        TENANT.remove();
        MDC.clear();
    }

    static void signIn(String user) {
        SecurityContextHolder.setContext(new SecurityContextImpl(new TestingAuthenticationToken(user, "")));
    }

    static String user() {
        Authentication user = SecurityContextHolder.getContext().getAuthentication();
        return user == null ? null : user.getName();
    }

    static List<String> seenByEachCaller(Executor executor, Consumer<String> become, Supplier<String> look) {
        return CALLERS.stream()
                .peek(become)
                .map(caller -> get(CompletableFuture.supplyAsync(look, executor)))
                .toList();
    }

    private static Executor async(ApplicationContext context) {
        return context.getBean(Work.class)::run;
    }

    private static List<Executor> pools(ApplicationContext context) {
        return POOLS.stream().map(name -> context.getBean(name, Executor.class)).toList();
    }

    @Test
    void aPooledThreadInheritsNothing() {
        var context = apps.start(BOUND, ORDERS, Scheduling.class);

        assertThat(pools(context))
                .allSatisfy(pool -> assertThat(seenByEachCaller(pool, TENANT::set, TENANT::get))
                        .containsOnlyNulls());
    }

    @Test
    void aCallThatHadAThreadOfItsOwnStillInheritsFromItsOwnCaller() {
        var context = apps.start(BOUND, JdkPool.class);

        assertThat(seenByEachCaller(async(context), TENANT::set, TENANT::get)).isEqualTo(CALLERS);
    }

    /** Only in Boot 3.5 does such a configurer leave Spring with two executors to choose from. */
    @Test
    void soDoesOneForWhichSpringCouldNotChooseAnExecutor() {
        assumeTrue(Apps.bootMajor() == 3);
        var context = apps.start(BOUND, Scheduling.class, OwnBeansTest.HandlerOnlyConfigurer.class);

        assertThat(seenByEachCaller(async(context), TENANT::set, TENANT::get)).isEqualTo(CALLERS);
    }

    @Test
    void aThreadHasItsSubmittersClassLoader() {
        var context = apps.start(BOUND, ORDERS, Scheduling.class);
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        ClassLoader application = new ClassLoader(usual) {};

        Thread.currentThread().setContextClassLoader(application);
        try {
            assertThat(pools(context))
                    .map(pool -> get(CompletableFuture.supplyAsync(
                            () -> Thread.currentThread().getContextClassLoader(), pool)))
                    .allMatch(application::equals);
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }
    }

    @Test
    void aTaskThatSignsInDoesSoForNoOtherTaskAndNotForItsCaller() {
        Work work = apps.start(BOUND).getBean(Work.class);
        SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_INHERITABLETHREADLOCAL);

        assertThat(get(work.ask(() -> {
                    SecurityContextHolder.getContext().setAuthentication(new TestingAuthenticationToken("admin", ""));
                    return user();
                })))
                .isEqualTo("admin");

        assertThat(get(work.ask(ContextTest::user))).isNull();
        assertThat(user()).isNull();
    }

    @Test
    void aCallThatHadAVirtualThreadStillInheritsFromItsOwnCaller() {
        assumeTrue(hasVirtualThreads());
        var context = apps.start(BOUND, ORDERS, VIRTUAL);

        assertThat(seenByEachCaller(async(context), TENANT::set, TENANT::get)).isEqualTo(CALLERS);
        assertThat(seenByEachCaller(context.getBean("orders", Executor.class), TENANT::set, TENANT::get))
                .containsOnlyNulls();
    }

    @Test
    void aCallThatWaitsInheritsWhatItsCallerHadWhenItCalled() {
        var context = apps.start(BOUND, JdkPool.class, POOL + "core-size=1");
        Work work = context.getBean(Work.class);
        work.run(apps::block);

        TENANT.set("first");
        CompletableFuture<String> seen = work.ask(TENANT::get);
        TENANT.set("second");
        apps.release.countDown();

        assertThat(get(seen)).isEqualTo("first");
    }

    @Test
    void securitysInheritableStrategyGivesEveryTaskItsOwnCaller() {
        var context = apps.start(BOUND, ORDERS, Scheduling.class);
        SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_INHERITABLETHREADLOCAL);

        assertThat(pools(context))
                .allSatisfy(pool -> assertThat(seenByEachCaller(pool, ContextTest::signIn, ContextTest::user))
                        .isEqualTo(CALLERS));
        SecurityContextHolder.clearContext();
        assertThat(get(context.getBean(Work.class).ask(ContextTest::user))).isNull();
    }

    @Test
    void nothingIsCarriedByDefault() {
        var context = apps.start(BOUND);

        assertThat(seenByEachCaller(async(context), ContextTest::signIn, ContextTest::user))
                .containsOnlyNulls();
        assertThat(seenByEachCaller(async(context), id -> MDC.put("id", id), () -> MDC.get("id")))
                .containsOnlyNulls();
    }

    @Test
    void propagationCarriesTheMdcTheUserAndWhatIsRegistered() {
        ContextRegistry.getInstance().registerThreadLocalAccessor("tenant", TENANT);
        var context = apps.start(BOUND, ORDERS, Scheduling.class, "safe-pool.propagate-context=true");

        assertThat(pools(context)).allSatisfy(pool -> {
            assertThat(seenByEachCaller(pool, ContextTest::signIn, ContextTest::user))
                    .isEqualTo(CALLERS);
            assertThat(seenByEachCaller(pool, id -> MDC.put("id", id), () -> MDC.get("id")))
                    .isEqualTo(CALLERS);
            assertThat(seenByEachCaller(pool, TENANT::set, TENANT::get)).isEqualTo(CALLERS);
            assertThat(seenByEachCaller(pool, id -> MDC.clear(), () -> MDC.get("id")))
                    .containsOnlyNulls();
        });
    }
}
