package dev.safepool.spring;

import static dev.safepool.spring.Apps.POOL;
import static dev.safepool.spring.Apps.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.safepool.SafePool;
import dev.safepool.SafePools;
import dev.safepool.spring.Apps.Work;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.http.HttpStatus;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** A service in trouble, as the person on call sees it over HTTP. */
@Timeout(120)
class OnCallTest {
    private static final String EXECUTOR = "/actuator/threadpools/applicationTaskExecutor";

    @RegisterExtension
    final Apps apps = new Apps();

    private final HttpClient http = HttpClient.newHttpClient();
    private ApplicationContext context;

    @EnableAutoConfiguration
    @EnableAsync
    @Import({Work.class, Handling.class})
    @RestController
    static class Service {
        @Autowired
        Work work;

        @GetMapping("/async")
        void async() {
            work.run(() -> {});
        }

        @GetMapping("/callable")
        Callable<String> callable() {
            return () -> "done";
        }

        @GetMapping("/nested")
        CompletableFuture<Void> nested() {
            return CompletableFuture.runAsync(this::async, Runnable::run);
        }

        @GetMapping("/broken")
        void broken() {
            throw new IllegalStateException();
        }
    }

    @RestController
    static class Handling {
        @Autowired
        Work work;

        @GetMapping("/handled")
        void handled() {
            work.run(() -> {});
        }

        @ExceptionHandler
        @ResponseStatus(HttpStatus.TOO_MANY_REQUESTS)
        void busy(TaskRejectedException refusal) {}
    }

    private void startFull(Object... more) {
        context = apps.start(
                Apps.service(Service.class)
                        .properties(
                                POOL + "core-size=1",
                                POOL + "queue-capacity=1",
                                "safe-pool.execution.stall-after=100ms",
                                "management.endpoint.health.show-details=always"),
                more);
        context.getBean(Work.class).run(apps::block);
        context.getBean(Work.class).run(() -> {});
    }

    private HttpResponse<String> send(String path, String json) throws IOException, InterruptedException {
        String port = context.getEnvironment().getProperty("local.server.port");
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
        if (json != null) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(json));
        }
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return send(path, null);
    }

    @Test
    void aStallShowsWhereItIsAndAResizeCuresIt() throws Exception {
        startFull("management.endpoints.web.exposure.include=*", OwnBeansTest.JdkPool.class);
        until(() -> get("/actuator/health/threadPools").body().contains("STALLED"));

        assertThat(get("/actuator/health").statusCode()).isEqualTo(200);
        assertThat(get("/actuator/health").body()).contains("applicationTaskExecutor", "Apps.block");
        assertThat(get("/actuator/metrics/safepool.stalls").body()).contains("\"value\":1.0");
        assertThat(get(EXECUTOR).body()).contains("\"stalled\":true", "\"queued\":1", "Apps.block", "\"advice\"");
        try (SafePool noBean = SafePools.cached("uploads", 7)) {
            assertThat(get("/actuator/threadpools").body())
                    .contains("\"uploads\"", "\"maxSize\":" + noBean.getMaximumPoolSize());
            assertThat(send("/actuator/threadpools/uploads", "{\"queueCapacity\":5}")
                            .statusCode())
                    .isEqualTo(400);
        }
        for (String bad : new String[] {
            "{}", "{\"coreSize\":3,\"maxSize\":2,\"queueCapacity\":9}", "{\"coreSize\":2,\"queueCapacity\":-1}"
        }) {
            assertThat(send(EXECUTOR, bad).statusCode()).as(bad).isEqualTo(400);
        }
        assertThat(get("/actuator/threadpools/none").statusCode()).isEqualTo(404);
        assertThat(get(EXECUTOR).body()).contains("\"coreSize\":1,\"maxSize\":1,\"queueCapacity\":1");

        try (Logged log = new Logged()) {
            assertThat(send(EXECUTOR, "{\"coreSize\":2}").body()).contains("\"coreSize\":2,\"maxSize\":2");

            assertThat(log.lines()).singleElement().asString().contains("applicationTaskExecutor", "2");
        }
        until(() -> get("/actuator/health/threadPools").body().contains("\"UP\""));
        assertThat(get(EXECUTOR).body()).contains("\"stalled\":false", "\"lastStall\"");
    }

    @Test
    void aRefusedRequestGets503UnlessTheApplicationHandlesIt() throws Exception {
        startFull();

        assertThat(get("/async").statusCode()).isEqualTo(503);
        assertThat(get("/callable").statusCode()).isEqualTo(503);
        assertThat(get("/nested").statusCode()).isEqualTo(503);
        assertThat(get("/handled").statusCode()).isEqualTo(429);
        assertThat(get("/broken").statusCode()).isEqualTo(500);
        assertThat(get("/actuator/threadpools").statusCode()).as("not exposed").isEqualTo(404);
    }

    @Test
    void webFluxIsToldTheSameStatus() {
        Work work = apps.start(POOL + "core-size=1", POOL + "queue-capacity=0").getBean(Work.class);
        work.run(apps::block);
        var handler = new OverloadResponses.WebFlux().safePoolOverloadHandler();
        Throwable refusal = catchThrowable(() -> work.run(() -> {}));
        Throwable other = new IllegalStateException();

        assertThatThrownBy(handler.handle(null, refusal)::block)
                .isInstanceOf(ResponseStatusException.class)
                .hasMessageContaining("503");
        assertThatThrownBy(handler.handle(null, other)::block).isSameAs(other);
    }

    @Test
    @Tag("applications")
    void aStallDecidesTheOverallStatusOnlyWhereThatIsOrdered() throws Exception {
        startFull(
                "management.endpoint.health.status.order=down,stalled,up",
                "management.endpoint.health.status.http-mapping.stalled=503");

        until(() -> get("/actuator/health").statusCode() == 503);

        assertThat(get("/actuator/health").body()).contains("STALLED");
    }
}
