package dev.safepool.spring;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** Boot's entry to the starter. Exclude this class to switch the starter off. */
@AutoConfiguration
@Import({
    ActuatorConfigurations.Meters.class,
    ActuatorConfigurations.Endpoint.class,
    ActuatorConfigurations.HealthBeforeBoot4.class,
    ActuatorConfigurations.HealthFromBoot4.class,
    OverloadResponses.Mvc.class,
    OverloadResponses.WebFlux.class
})
public class SafePoolAutoConfiguration {
    @Bean
    static PoolBeans safePoolBeans(Environment environment) {
        return new PoolBeans(environment);
    }

    /** Having no order, it comes after the post-processor that makes the proxies. */
    @Bean
    static AsyncCalls safePoolAsyncCalls() {
        return new AsyncCalls();
    }

    /** A bean post-processor is the first thing that is made once Boot's factory post-processors have run. */
    @Bean
    static BeanPostProcessor safePoolAliasRemoval(ConfigurableListableBeanFactory beans) {
        GuestBeans.withdrawBootstrapAlias((DefaultListableBeanFactory) beans);
        return new BeanPostProcessor() {};
    }

    @Bean(PoolLifecycle.BEAN_NAME)
    PoolLifecycle safePoolLifecycle(ApplicationContext context) {
        return new PoolLifecycle(context);
    }

    @Bean(PoolFactory.BEAN_NAME)
    PoolFactory safePoolFactory(ApplicationContext context, PoolLifecycle lifecycle) {
        return new PoolFactory(context, lifecycle);
    }

    @Bean
    LivePools safePoolLivePools(PoolLifecycle lifecycle) {
        return new LivePools(lifecycle);
    }

    @Bean
    @ConditionalOnClass(name = PoolRefresh.EVENT)
    PoolRefresh safePoolRefresh(Environment environment, PoolLifecycle lifecycle) {
        return new PoolRefresh(new Settings(environment), lifecycle);
    }
}
