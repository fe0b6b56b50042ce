package dev.safepool.spring;

import static java.util.Objects.requireNonNull;

import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanDefinitionHolder;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.AutowireCandidateResolver;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ContextAnnotationAutowireCandidateResolver;

/**
 * Lets the starter add executors to an application without changing any of its injections. Such a guest is injected where
 * the application asks for it by qualifier or name, and where no other bean would fit. A further pool joins collections
 * too. Boot's own classes get none.
 *
 * <p>Spring has no flag for this: a primary, fallback or non-default bean would send {@code Executor orders} to the default
 * pool in silence.
 */
final class GuestBeans extends ContextAnnotationAutowireCandidateResolver {
    private static final String BOOTSTRAP_EXECUTOR = "bootstrapExecutor";

    /** It decides all else. Spring Data, for one, installs a subclass of Spring's. */
    private final ContextAnnotationAutowireCandidateResolver previous;

    private GuestBeans(ContextAnnotationAutowireCandidateResolver previous) {
        this.previous = previous;
    }

    /** A child context judges its parent's guests too, so each context needs this, with or without guests of its own. */
    static void install(DefaultListableBeanFactory beans) {
        AutowireCandidateResolver previous = beans.getAutowireCandidateResolver();
        if (previous instanceof ContextAnnotationAutowireCandidateResolver && !(previous instanceof GuestBeans)) {
            beans.setAutowireCandidateResolver(new GuestBeans((ContextAnnotationAutowireCandidateResolver) previous));
        }
    }

    static void register(DefaultListableBeanFactory beans, String name, RootBeanDefinition definition) {
        // An application with a wholly different resolver keeps it, and gets ordinary beans.
        if (beans.getAutowireCandidateResolver() instanceof GuestBeans) {
            definition.setAutowireCandidate(false); // This is all that getBean(type) looks at.
        }
        beans.registerBeanDefinition(name, definition);
    }

    /** Boot gives this alias to any bean of its executor's name, and Spring then initializes beans on it. */
    static void withdrawBootstrapAlias(DefaultListableBeanFactory beans) {
        if (isGuest(beans, PoolBeans.EXECUTOR)
                && beans.canonicalName(BOOTSTRAP_EXECUTOR).equals(PoolBeans.EXECUTOR)) {
            beans.removeAlias(BOOTSTRAP_EXECUTOR);
        }
    }

    @Override
    public boolean isAutowireCandidate(BeanDefinitionHolder bean, DependencyDescriptor dependency) {
        if (!isGuest(bean.getBeanDefinition())) {
            return previous.isAutowireCandidate(bean, dependency);
        }
        RootBeanDefinition candidate = ((RootBeanDefinition) bean.getBeanDefinition()).cloneBeanDefinition();
        candidate.setAutowireCandidate(true);
        if (askerOf(dependency).startsWith("org.springframework.boot.")
                || !previous.isAutowireCandidate(
                        new BeanDefinitionHolder(candidate, bean.getBeanName(), bean.getAliases()), dependency)) {
            return false;
        } else if (hasQualifier(dependency) || bean.matchesName(dependency.getDependencyName())) {
            return true;
        }
        return takesMany(dependency)
                ? !bean.matchesName(PoolBeans.EXECUTOR) && !bean.matchesName(PoolBeans.SCHEDULER)
                : onlyGuestsFit(dependency);
    }

    @Override
    public @Nullable Object getLazyResolutionProxyIfNecessary(DependencyDescriptor dependency, @Nullable String bean) {
        return GuestlessFactory.isFor(askerOf(dependency), dependency.getDependencyType())
                        && isGuest(getBeanFactory(), PoolBeans.EXECUTOR)
                ? GuestlessFactory.of(requireNonNull(getBeanFactory()))
                : previous.getLazyResolutionProxyIfNecessary(dependency, bean);
    }

    @Override
    public boolean isRequired(DependencyDescriptor dependency) {
        return previous.isRequired(dependency);
    }

    @Override
    public boolean hasQualifier(DependencyDescriptor dependency) {
        return previous.hasQualifier(dependency);
    }

    @Override
    public @Nullable Object getSuggestedValue(DependencyDescriptor dependency) {
        return previous.getSuggestedValue(dependency);
    }

    @Override
    public void addQualifierType(Class<? extends Annotation> type) {
        previous.addQualifierType(type);
    }

    @Override
    public void setBeanFactory(BeanFactory beans) {
        super.setBeanFactory(beans);
        previous.setBeanFactory(beans);
    }

    @Override
    public AutowireCandidateResolver cloneIfNecessary() {
        return new GuestBeans((ContextAnnotationAutowireCandidateResolver) previous.cloneIfNecessary());
    }

    private static String askerOf(DependencyDescriptor dependency) {
        return dependency.getMember().getDeclaringClass().getName();
    }

    private static boolean takesMany(DependencyDescriptor dependency) {
        Field field = dependency.getField();
        Class<?> declared = field != null
                ? field.getType()
                : requireNonNull(dependency.getMethodParameter()).getParameterType();
        return declared.isArray()
                || Collection.class.isAssignableFrom(declared)
                || Map.class.isAssignableFrom(declared);
    }

    private boolean onlyGuestsFit(DependencyDescriptor dependency) {
        ConfigurableListableBeanFactory beans = (ConfigurableListableBeanFactory) requireNonNull(getBeanFactory());
        return Arrays.stream(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                        beans, dependency.getDependencyType(), true, false))
                .allMatch(name -> isGuest(beans, name));
    }

    static boolean isGuest(@Nullable BeanFactory factory, String name) {
        if (!(factory instanceof ConfigurableListableBeanFactory)) {
            return false;
        }
        ConfigurableListableBeanFactory beans = (ConfigurableListableBeanFactory) factory;
        return beans.containsLocalBean(name)
                ? beans.containsBeanDefinition(name) && isGuest(beans.getBeanDefinition(name))
                : isGuest(beans.getParentBeanFactory(), name);
    }

    private static boolean isGuest(BeanDefinition definition) {
        return !definition.isAutowireCandidate() && PoolBeans.isOurs(definition);
    }
}
