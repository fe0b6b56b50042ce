package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.CLOUD;
import static dev.safepool.spring.Apps.DATABASE;
import static dev.safepool.spring.Apps.INTEGRATION;
import static dev.safepool.spring.Apps.VIRTUAL;
import static dev.safepool.spring.Apps.hasVirtualThreads;
import static dev.safepool.spring.Apps.without;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.safepool.spring.Apps.Scheduling;
import dev.safepool.spring.Apps.Work;
import dev.safepool.spring.OwnBeansTest.JdkPool;
import dev.safepool.spring.OwnBeansTest.SpringPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.AsyncTaskExecutor;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.util.ClassUtils;
import org.springframework.web.socket.config.annotation.EnableWebSocketMessageBroker;
import org.springframework.web.socket.config.annotation.StompEndpointRegistry;
import org.springframework.web.socket.config.annotation.WebSocketMessageBrokerConfigurer;

/** Starts each application without the starter and with it. What differs must be what the manual names. */
@Tag("applications")
@Timeout(180)
class ComparisonTest {
    private static final List<String> STARTER = List.of(SafePoolAutoConfiguration.class.getName());
    private static final String OUR_POOL = "applicationTaskExecutor, a SafeTaskExecutor";
    private static final String OUR_SCHEDULER = "taskScheduler, a SafeTaskScheduler";

    @RegisterExtension
    final Apps apps = new Apps();

    private List<String> excluded = concat(INTEGRATION, DATABASE);

    @EnableAutoConfiguration
    @EnableAsync
    @Import(Work.class)
    static class Service {
        @Autowired
        ObjectProvider<Executor> byType;

        @Autowired(required = false)
        Map<String, AsyncTaskExecutor> all = Map.of();
    }

    @EnableWebSocketMessageBroker
    static class Sockets implements WebSocketMessageBrokerConfigurer {
        @Override
        public void registerStompEndpoints(StompEndpointRegistry registry) {
            registry.addEndpoint("/ws");
        }
    }

    @BeforeEach
    void inheritTheUser() {
        SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_INHERITABLETHREADLOCAL);
    }

    @AfterEach
    void forgetTheUser() {
        SecurityContextHolder.clearContext();
        SecurityContextHolder.setStrategyName(SecurityContextHolder.MODE_THREADLOCAL);
    }

    @Test
    void bootsOwnPoolsAreReplaced() {
        Map<String, String> differences = differences(Scheduling.class);

        assertThat(differences.remove("bootstrapExecutor")).isEqualTo(Apps.bootMajor() > 2 ? OUR_POOL : null);
        assertThat(differences)
                .isEqualTo(Map.of("MVC", OUR_POOL, "taskScheduler", OUR_SCHEDULER, "@Async runs as", "its caller"));
    }

    @Test
    void besideAJdkPoolOnlyAsyncAndMvcMove() {
        assertThat(differences(JdkPool.class)).isEqualTo(Map.of("@Async", "task", "MVC", OUR_POOL));
    }

    @Test
    void stompKeepsItsExecutors() {
        assertThat(differences(Sockets.class)).isEqualTo(Map.of("@Async", "task", "MVC", OUR_POOL));
    }

    @Test
    void integrationKeepsItsSchedulerEvenIfJobsShareIt() {
        excluded = DATABASE;

        assertThat(differences(SpringPool.class)).isEqualTo(Map.of("@Async", "task", "MVC", OUR_POOL));
        assertThat(differences(SpringPool.class, Scheduling.class))
                .isEqualTo(Map.of("@Async", "task", "MVC", OUR_POOL));
    }

    @Test
    void jpaStartsOnTheApplicationsOnlyExecutor() {
        excluded = INTEGRATION;

        assertThat(differences(
                        SpringPool.class,
                        "spring.data.jpa.repositories.bootstrap-mode=deferred",
                        "spring.jpa.bootstrap=async"))
                .isEqualTo(Map.of("MVC", OUR_POOL));
    }

    @Test
    void virtualThreadsKeepTheirCallers() {
        assumeTrue(hasVirtualThreads());

        assertThat(differences(VIRTUAL))
                .isEqualTo(Map.of("MVC", OUR_POOL, "by type", OUR_POOL, "bootstrapExecutor", OUR_POOL));
    }

    @Test
    void webFluxIsGivenNoExecutorThatItLacked() {
        assumeTrue(hasVirtualThreads());

        assertThat(differences(JdkPool.class, VIRTUAL, WebApplicationType.REACTIVE))
                .isEqualTo(Map.of("@Async", "task"));
    }

    /** The answers with the starter, where they are not those without it. */
    private Map<String, String> differences(Object... parts) {
        Map<String, String> before = whoGetsWhat(concat(excluded, STARTER), parts);
        Map<String, String> after = whoGetsWhat(excluded, parts);
        assertThat(after.keySet()).isEqualTo(before.keySet());
        after.entrySet().removeAll(before.entrySet());
        return after;
    }

    private Map<String, String> whoGetsWhat(List<String> exclusions, Object... parts) {
        SecurityContextHolder.clearContext();
        SpringApplicationBuilder builder = Apps.service(Service.class).properties(BOUND, without(exclusions, CLOUD));
        List<Object> others = new ArrayList<>(List.of(parts));
        if (others.remove(WebApplicationType.REACTIVE)) {
            builder.web(WebApplicationType.REACTIVE);
        }
        try (var context = apps.start(builder, others.toArray())) {
            Map<String, String> answers = new TreeMap<>();
            answers.put("@Async", Apps.asyncThread(context).replaceAll("-\\d+$", ""));
            List<String> users = ContextTest.seenByEachCaller(
                    context.getBean(Work.class)::run, ContextTest::signIn, ContextTest::user);
            answers.put("@Async runs as", users.equals(ContextTest.CALLERS) ? "its caller" : users.toString());
            answers.put(
                    "by type",
                    describe(context, context.getBean(Service.class).byType.getIfUnique()));
            answers.put(
                    "in a map",
                    context.getBean(Service.class).all.keySet().stream()
                            .sorted()
                            .toList()
                            .toString());
            for (String name : List.of("taskScheduler", "bootstrapExecutor")) {
                answers.put(name, describe(context, context.containsBean(name) ? context.getBean(name) : null));
            }
            Object adapter = context.getBean("requestMappingHandlerAdapter");
            if (adapter.getClass().getName().contains("reactive")) {
                answers.put("WebFlux has one", String.valueOf(field(adapter, "scheduler") != null));
            } else {
                answers.put("MVC", describe(context, field(adapter, "taskExecutor")));
            }
            for (String channel : List.of("clientInboundChannel", "clientOutboundChannel", "brokerChannel")) {
                if (context.containsBean(channel)) {
                    answers.put(channel, describe(context, field(context.getBean(channel), "executor")));
                }
            }
            if (context.containsBean("entityManagerFactory")) {
                answers.put(
                        "JPA", describe(context, field(context.getBean("&entityManagerFactory"), "bootstrapExecutor")));
            }
            return answers;
        }
    }

    private static Object field(Object bean, String name) {
        return new DirectFieldAccessor(bean).getPropertyValue(name);
    }

    private static String describe(ApplicationContext context, Object executor) {
        if (executor == null) {
            return "none";
        }
        String name = context.getBeansOfType(Executor.class).entrySet().stream()
                .filter(bean -> bean.getValue().equals(executor))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("no bean");
        return name + ", a " + ClassUtils.getShortName(executor.getClass());
    }

    private static List<String> concat(List<String> some, List<String> more) {
        return Stream.concat(some.stream(), more.stream()).toList();
    }
}
