package dev.safepool.spring;

import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The endpoint, health and meters, each where its library is present. */
final class ActuatorConfigurations {
    private static final String HEALTH_BEAN = "threadPoolsHealthIndicator";

    private ActuatorConfigurations() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
    static class Meters {
        @Bean
        PoolMetrics safePoolMetrics(LivePools live, ObjectProvider<MeterRegistry> registries) {
            return new PoolMetrics(live, registries);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = "org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint")
    static class Endpoint {
        @Bean
        @ConditionalOnAvailableEndpoint
        ThreadPoolsEndpoint safePoolEndpoint(LivePools live) {
            return new ThreadPoolsEndpoint(live);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = "org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator")
    static class HealthBeforeBoot4 {
        @Bean(HEALTH_BEAN)
        @ConditionalOnMissingBean(name = HEALTH_BEAN)
        @ConditionalOnEnabledHealthIndicator("threadpools")
        HealthIndicator threadPools(LivePools live) {
            return () -> {
                PoolHealth now = new PoolHealth(live);
                return Health.status(now.status).withDetails(now.details).build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    static class HealthFromBoot4 {
        @Bean(HEALTH_BEAN)
        @ConditionalOnMissingBean(name = HEALTH_BEAN)
        @org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator("threadpools")
        org.springframework.boot.health.contributor.HealthIndicator threadPools(LivePools live) {
            return () -> {
                PoolHealth now = new PoolHealth(live);
                return org.springframework.boot.health.contributor.Health.status(now.status)
                        .withDetails(now.details)
                        .build();
            };
        }
    }
}
