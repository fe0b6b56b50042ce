package dev.safepool.lint.report;

import dev.safepool.lint.source.InputAccount;
import dev.safepool.lint.source.Omission;
import java.util.stream.Collectors;

/** How every format says what was checked and what was not. */
final class AccountWords {

    private AccountWords() {}

    /** Such as {@code Checked 120 files. Left out: 30 in tests, 2 generated.} */
    static String counts(InputAccount account) {
        String leftOut = account.leftOut().entrySet().stream()
                .map(count -> count.getValue() + " " + reason(count.getKey()))
                .collect(Collectors.joining(", "));
        return "Checked " + Words.count(account.checked(), "file") + "."
                + (leftOut.isEmpty() ? "" : " Left out: " + leftOut + ".");
    }

    /** The name of a reason in formats that programs read. */
    static String key(Omission reason) {
        return switch (reason) {
            case UNREADABLE -> "unreadable";
            case OTHER_LANGUAGE -> "otherLanguage";
            case EXCLUDED -> "excluded";
            case SKIPPED -> "skipped";
            case TEST -> "test";
            case GENERATED -> "generated";
            case BUILD_OUTPUT -> "buildOutput";
            case RESOURCE -> "resource";
            case HIDDEN -> "hidden";
            case NOT_COMPILED -> "notCompiled";
        };
    }

    private static String reason(Omission reason) {
        return switch (reason) {
            case UNREADABLE -> "unreadable";
            case OTHER_LANGUAGE -> "in Kotlin, Groovy or Scala";
            case EXCLUDED -> "excluded";
            case SKIPPED -> "in skipped modules";
            case TEST -> "in tests";
            case GENERATED -> "generated";
            case BUILD_OUTPUT -> "in build output";
            case RESOURCE -> "in resources";
            case HIDDEN -> "hidden";
            case NOT_COMPILED -> "outside the source roots";
        };
    }
}
