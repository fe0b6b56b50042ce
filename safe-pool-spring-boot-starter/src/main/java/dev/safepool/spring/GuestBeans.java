package dev.safepool.spring;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.BeanDefinitionHolder;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ContextAnnotationAutowireCandidateResolver;

/**
 * Lets the starter add executors to an application without making any of its injections ambiguous. Such a guest is injected
 * where it is asked for by qualifier or name, into collections, and where no other bean would fit.
 *
 * <p>Spring has no flag for this: a primary, fallback or non-default bean would send {@code Executor orders} to the default
 * pool in silence.
 */
final class GuestBeans extends ContextAnnotationAutowireCandidateResolver {
    private static final String IS_GUEST = GuestBeans.class.getName();

    /** A child context judges its parent's guests too, so each context needs this, with or without guests of its own. */
    static void install(DefaultListableBeanFactory beans) {
        if (beans.getAutowireCandidateResolver().getClass() == ContextAnnotationAutowireCandidateResolver.class) {
            beans.setAutowireCandidateResolver(new GuestBeans());
        }
    }

    static void register(DefaultListableBeanFactory beans, String name, RootBeanDefinition definition) {
        // An application with a resolver of its own keeps it, and gets ordinary beans.
        if (beans.getAutowireCandidateResolver() instanceof GuestBeans) {
            definition.setAutowireCandidate(false); // This is all that getBean(type) looks at.
            definition.setAttribute(IS_GUEST, true);
        }
        beans.registerBeanDefinition(name, definition);
    }

    @Override
    public boolean isAutowireCandidate(BeanDefinitionHolder bean, DependencyDescriptor dependency) {
        if (!bean.getBeanDefinition().hasAttribute(IS_GUEST)) {
            return super.isAutowireCandidate(bean, dependency);
        }
        RootBeanDefinition candidate = ((RootBeanDefinition) bean.getBeanDefinition()).cloneBeanDefinition();
        candidate.setAutowireCandidate(true);
        return super.isAutowireCandidate(
                        new BeanDefinitionHolder(candidate, bean.getBeanName(), bean.getAliases()), dependency)
                && (hasQualifier(dependency)
                        || bean.matchesName(dependency.getDependencyName())
                        || takesMany(dependency)
                        || onlyGuestsFit(dependency));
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

    private static boolean isGuest(@Nullable BeanFactory factory, String name) {
        if (!(factory instanceof ConfigurableListableBeanFactory)) {
            return false;
        }
        ConfigurableListableBeanFactory beans = (ConfigurableListableBeanFactory) factory;
        return beans.containsLocalBean(name)
                ? beans.containsBeanDefinition(name)
                        && beans.getBeanDefinition(name).hasAttribute(IS_GUEST)
                : isGuest(beans.getParentBeanFactory(), name);
    }
}
