package dev.safepool.spring;

import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Boot's entry to the starter. Exclude this class to switch the starter off. */
@AutoConfiguration
@EnableConfigurationProperties(SafePoolProperties.class)
public class SafePoolAutoConfiguration {
    @Bean
    static PoolBeans safePoolBeans(Environment environment) {
        return new PoolBeans(Binder.get(environment));
    }

    @Bean
    PoolLifecycle safePoolLifecycle(ApplicationContext context) {
        return new PoolLifecycle(context);
    }

    @Bean(PoolFactory.BEAN_NAME)
    PoolFactory safePoolFactory(ApplicationContext context, SafePoolProperties properties, PoolLifecycle lifecycle) {
        return new PoolFactory(context, properties, lifecycle);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
    static class MetricsConfiguration {
        @Bean
        PoolMetrics safePoolMetrics(PoolLifecycle lifecycle, ObjectProvider<MeterRegistry> registries) {
            return new PoolMetrics(lifecycle, registries);
        }
    }
}
