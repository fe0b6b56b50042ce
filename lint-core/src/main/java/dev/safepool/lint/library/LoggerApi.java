package dev.safepool.lint.library;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** How each logging library is given a failure. */
public enum LoggerApi {
    /** SLF4J, Log4j, Commons Logging, and the many facades that follow them. */
    ERROR("%1$s.error(%2$s, %3$s);", ""),
    JDK("%1$s.log(%4$s.SEVERE, %2$s, %3$s);", "java.util.logging.Level"),
    PLATFORM("%1$s.log(%4$s.Logger.Level.ERROR, %2$s, %3$s);", "java.lang.System"),
    FLOGGER("%1$s.atSevere().withCause(%3$s).log(%2$s);", "");

    public static final String JDK_LOGGER = "java.util.logging.Logger";
    public static final String SLF4J_FACTORY = "org.slf4j.LoggerFactory";
    public static final String GET_LOGGER = "getLogger";
    /** The method of {@link #ERROR}. */
    public static final String ERROR_METHOD = "error";

    /** Without the start of the package, which shading changes. */
    private static final List<String> LIKE_SLF4J = List.of(
            ".slf4j.Logger",
            ".slf4j.ext.XLogger",
            ".log4j.Logger",
            ".commons.logging.Log",
            ".jboss.logging.Logger",
            ".logback.classic.Logger",
            ".internal.logging.InternalLogger");

    private final String statement;
    private final String levels;

    LoggerApi(String statement, String levels) {
        this.statement = statement;
        this.levels = levels;
    }

    public static Optional<LoggerApi> of(String type) {
        return switch (type) {
            case JDK_LOGGER -> Optional.of(JDK);
            case "java.lang.System.Logger" -> Optional.of(PLATFORM);
            case "com.google.common.flogger.FluentLogger" -> Optional.of(FLOGGER);
            default -> Optional.of(ERROR).filter(api -> LIKE_SLF4J.stream().anyMatch(type::endsWith));
        };
    }

    /** The first three are code. The function spells a type as the place of the statement needs it. */
    public String statement(String logger, String message, String failure, UnaryOperator<String> spelling) {
        return statement.formatted(logger, message, failure, levels.isEmpty() ? "" : spelling.apply(levels));
    }
}
