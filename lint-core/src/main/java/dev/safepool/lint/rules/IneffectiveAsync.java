package dev.safepool.lint.rules;

import dev.safepool.lint.finding.RuleId;
import dev.safepool.lint.spring.AsyncMisuse;
import dev.safepool.lint.tree.Node;

/** Finds {@code @Async} that leaves a method on its caller's thread, or makes each call of it fail. */
final class IneffectiveAsync implements Rule {
    @Override
    public RuleId id() {
        return RuleId.INEFFECTIVE_ASYNC;
    }

    @Override
    public void check(Context context, Findings findings) {
        context.spring().asyncMisuses().forEach(misuse -> findings.add(complain(misuse)));
    }

    private static Violation complain(AsyncMisuse misuse) {
        Node place = misuse.place();
        String method = "`" + misuse.method().name() + "`";
        String staysPut = ", so it runs on its caller's thread";
        return switch (misuse.kind()) {
            case NOT_ENABLED ->
                Violation.at(
                                place,
                                "nothing in this application switches `@Async` on, so the method runs on its caller's thread")
                        .advise(
                                "add `@EnableAsync` to a configuration class, and bound the executor that it then uses",
                                "@EnableAsync");
            case PRIVATE ->
                Violation.at(place, "Spring's proxy cannot override the private method " + method + staysPut)
                        .advise("make it visible, and call it through the bean from another class", "");
            case STATIC ->
                Violation.at(place, "Spring's proxy cannot override the static method " + method + staysPut)
                        .advise("make it an instance method of a bean, and call it through that bean", "");
            case FINAL ->
                Violation.at(place, "Spring's proxy cannot override the final method " + method + staysPut)
                        .advise("remove `final`", "");
            case CALLED_ON_THIS ->
                Violation.at(place, "this call of " + method + " does not pass through Spring's proxy" + staysPut)
                        .related(misuse.method(), "marked `@Async` here")
                        .advise(
                                "move the method to another bean, or call it through the injected bean",
                                "@Autowired @Lazy private "
                                        + misuse.method()
                                                .enclosingType()
                                                .named()
                                                .name() + " self;");
            case RESULT_IS_LOST ->
                Violation.at(
                                place,
                                method
                                        + " returns no `Future`, so its callers get null before Spring 6, and an exception since")
                        .failsBy("The proxy cannot return a value that has not been worked out yet.")
                        .advise("return `void` or a `CompletableFuture`", "");
            case NO_SUCH_EXECUTOR ->
                Violation.at(
                                place,
                                "since Boot 3.5 no bean is called `taskExecutor`, so each call of " + method
                                        + " throws")
                        .failsBy(
                                "Spring looks the executor up at the first call, and throws NoSuchBeanDefinitionException.")
                        .advise("leave the name out, or use Boot's own", "@Async(\"applicationTaskExecutor\")");
        };
    }
}
