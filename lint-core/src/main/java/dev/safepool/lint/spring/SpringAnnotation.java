package dev.safepool.lint.spring;

import java.util.List;

/** The annotations that decide about Spring's pools. Some change their package between versions, and none its name. */
enum SpringAnnotation {
    ASYNC("Async"),
    ENABLE_ASYNC("EnableAsync"),
    SCHEDULED("Scheduled"),
    SCHEDULES("Schedules"),
    ENABLE_SCHEDULING("EnableScheduling"),
    ENABLE_BROKER("EnableWebSocketMessageBroker"),
    ENABLE_WEB_MVC("EnableWebMvc"),
    BOOT_APPLICATION("SpringBootApplication", "EnableAutoConfiguration", "SpringCloudApplication"),
    BEAN("Bean"),
    COMPONENT("Component", "Service", "Configuration", "AutoConfiguration"),
    MAPPING("RequestMapping", "GetMapping", "PostMapping", "PutMapping", "DeleteMapping", "PatchMapping"),
    PRIMARY("Primary"),
    FALLBACK("Fallback"),
    QUALIFIER("Qualifier"),
    PROFILE("Profile"),
    ON_PROPERTY("ConditionalOnProperty"),
    /** Those whose outcome the sources do not show. */
    ON_UNKNOWN(
            "Conditional",
            "ConditionalOnBean",
            "ConditionalOnClass",
            "ConditionalOnMissingClass",
            "ConditionalOnExpression",
            "ConditionalOnBooleanProperty",
            "ConditionalOnThreading"),
    VALUE("Value"),
    DEFAULT_VALUE("DefaultValue"),
    PROPERTIES("ConfigurationProperties"),
    PROPERTY_SOURCE("PropertySource"),
    IMPORT_RESOURCE("ImportResource");

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
    final List<String> names;

    SpringAnnotation(String... names) {
        this.names = List.of(names);
    }
}
