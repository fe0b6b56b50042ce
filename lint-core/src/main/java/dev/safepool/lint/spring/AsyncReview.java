package dev.safepool.lint.spring;

import dev.safepool.lint.library.Types;
import dev.safepool.lint.model.Model;
import dev.safepool.lint.resolve.Type;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the uses of {@code @Async} that take effect in none of the applications around them. */
final class AsyncReview {
    private final SpringProject spring;
    private final Model model;

    AsyncReview(SpringProject spring) {
        this.spring = spring;
        this.model = spring.model;
    }

    List<AsyncMisuse> misuses() {
        List<AsyncMisuse> found = new ArrayList<>();
        for (AsyncMethods.Entry entry : spring.asyncMethods.all()) {
            Method method = entry.method();
            List<Application> around = spring.applications.around(method);
            boolean woven = around.stream().anyMatch(spring.configurers::weavesAsync);
            Optional<AsyncMisuse.Kind> fault = faultOf(entry, around, woven);
            if (fault.isPresent()) {
                Node place = entry.isMarkedItself() || fault.get() != AsyncMisuse.Kind.NOT_ENABLED
                        ? spring.annotations.siteAtName(method)
                        : spring.annotations.site(entry.annotation());
                found.add(new AsyncMisuse(fault.get(), place, method));
            } else if (!woven && entry.isMarkedItself()) {
                Stream.concat(Stream.of(method), model.calls().overrides(method).stream())
                        .flatMap(body -> model.calls().callers(body).stream())
                        .distinct()
                        .filter(call -> AsyncMethods.isOnThis(call) && !passesOnOwnWork(call, method))
                        .forEach(call -> found.add(new AsyncMisuse(AsyncMisuse.Kind.CALLED_ON_THIS, call, method)));
            }
        }
        return found;
    }

    /** An asynchronous overload or override that delegates has left the caller's thread already. */
    private boolean passesOnOwnWork(Expr.Invocation call, Method method) {
        return call.routine() instanceof Method caller
                && caller.name().equals(method.name())
                && spring.asyncMethods.covers(caller);
    }

    private Optional<AsyncMisuse.Kind> faultOf(AsyncMethods.Entry entry, List<Application> around, boolean woven) {
        Method method = entry.method();
        if (!woven && around.stream().noneMatch(application -> spring.asyncMethods.canBeProxied(method, application))) {
            return Optional.of(
                    method.modifiers().isPrivate()
                            ? AsyncMisuse.Kind.PRIVATE
                            : method.modifiers().isStatic() ? AsyncMisuse.Kind.STATIC : AsyncMisuse.Kind.FINAL);
        } else if (around.stream().noneMatch(spring.configurers::mayAsyncBeOn)) {
            return Optional.of(AsyncMisuse.Kind.NOT_ENABLED);
        } else if (entry.isMarkedItself() && losesResult(method, around)) {
            return Optional.of(AsyncMisuse.Kind.RESULT_IS_LOST);
        }
        String qualifier = spring.asyncMethods.qualifier(entry);
        boolean missing = around.stream()
                .allMatch(application -> application.isWhole
                        && spring.wirings(application).stream().allMatch(wiring -> wiring.lacksFormerAlias(qualifier)));
        return missing ? Optional.of(AsyncMisuse.Kind.NO_SUCH_EXECUTOR) : Optional.empty();
    }

    /** A library's type may be a future without showing it. Before Spring 6 the caller gets null, which suits {@code Void}. */
    private boolean losesResult(Method method, List<Application> around) {
        Type result = model.resolver().types().resolve(method.signature.result(), method);
        boolean isSeen = result.isJdk()
                || result.isNumber()
                || result.name().equals("boolean")
                || (result.declaration() != null
                        && model.resolver().types().libraryAncestors(result).stream()
                                .allMatch(Type::isJdk));
        return isSeen
                && !result.name().equals("void")
                && !model.resolver().types().isA(result, Types.FUTURE)
                && (!result.name().equals("java.lang.Void")
                        || around.stream()
                                .allMatch(application -> application
                                        .boot
                                        .filter(Boot::refusesOtherResults)
                                        .isPresent()));
    }
}
