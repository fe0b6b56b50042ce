package dev.safepool.spring;

import static dev.safepool.spring.Apps.BOUND;
import static dev.safepool.spring.Apps.ORDERS;
import static dev.safepool.spring.Apps.POOL;
import static dev.safepool.spring.Apps.pool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.PoolStats;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cloud.autoconfigure.ConfigurationPropertiesRebinderAutoConfiguration;
import org.springframework.cloud.context.environment.EnvironmentChangeEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;

@Timeout(60)
class RefreshTest {
    private static final String OF_ORDERS = "safe-pool.pools.orders.";

    @RegisterExtension
    final Apps apps = new Apps();

    private final Map<String, Object> changed = new HashMap<>();
    private ConfigurableApplicationContext context;

    @BeforeEach
    void start() {
        context = apps.start(
                BOUND, ORDERS, Apps.Scheduling.class, ConfigurationPropertiesRebinderAutoConfiguration.class);
        context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("changed", changed));
    }

    private void refresh(String... properties) {
        for (String property : properties) {
            String[] parts = property.split("=", 2);
            changed.put(parts[0], parts[1]);
        }
        context.publishEvent(new EnvironmentChangeEvent(context, changed.keySet()));
    }

    private static String sizes(String name) {
        PoolStats stats = pool(name).stats();
        return stats.corePoolSize() + "/" + stats.maximumPoolSize() + "/" + stats.queueCapacity();
    }

    @Test
    void everyPoolFollowsItsProperties() {
        refresh(
                POOL + "core-size=20",
                POOL + "queue-capacity=30",
                OF_ORDERS + "max-size=2",
                "spring.task.scheduling.pool.size=3",
                "safe-pool.scheduling.queue-capacity=40");

        assertThat(sizes("applicationTaskExecutor")).isEqualTo("20/20/30");
        assertThat(sizes("orders")).isEqualTo("2/2/5");
        assertThat(sizes("taskScheduler")).isEqualTo("3/3/40");
    }

    @Test
    void aPropertyThatIsRemovedGivesWayToItsDefault() {
        refresh(POOL + "core-size=2", POOL + "max-size=30");
        changed.clear();

        refresh();

        assertThat(sizes("applicationTaskExecutor")).isEqualTo("8/8/10");
    }

    @Test
    void aSizeThatWasSetByHandOutlastsAChangeOfAnother() {
        pool("orders").resize(3, 30);

        refresh(OF_ORDERS + "queue-capacity=6");

        assertThat(sizes("orders")).isEqualTo("3/30/6");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "queue-capacity=many",
                "queue-capacity=-1",
                "queue-capacity=0",
                "queue-capacity=",
                "max-size=1",
                "max-sise=1"
            })
    void aBadValueIsLoggedAndChangesNothingUntilItIsCorrected(String bad) {
        try (Logged log = new Logged()) {
            refresh(OF_ORDERS + "core-size=2", OF_ORDERS + "queue-capacity=9", OF_ORDERS + bad);

            assertThat(log.lines()).anyMatch(line -> line.startsWith("Pool \"orders\" keeps its sizes, as "));
        }
        assertThat(sizes("orders")).isEqualTo("8/8/5");

        changed.clear();
        refresh(OF_ORDERS + "core-size=2");
        assertThat(sizes("orders")).isEqualTo("2/2/5");
    }
}
