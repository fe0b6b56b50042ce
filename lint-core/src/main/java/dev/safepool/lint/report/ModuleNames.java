package dev.safepool.lint.report;

import static dev.safepool.lint.report.Terminal.plain;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.source.Span;
import java.util.List;

/** Names the module of a finding. Outside a build, the first folder in which the findings' paths differ stands in. */
final class ModuleNames {
    private final String sharedFolder;

    ModuleNames(List<Finding> findings) {
        sharedFolder = findings.stream()
                .map(finding -> folder(finding.span().path()))
                .reduce(ModuleNames::sharedFolder)
                .orElse("");
    }

    String of(Finding finding) {
        Span span = finding.span();
        String module = span.source().file().module().name();
        if (!module.isEmpty()) {
            return plain(module);
        }
        int end = span.path().indexOf('/', sharedFolder.length());
        return end < 0 ? "(top folder)" : plain(span.path().substring(sharedFolder.length(), end));
    }

    private static String sharedFolder(String one, String other) {
        String shared = one;
        while (!other.startsWith(shared)) {
            shared = folder(shared.substring(0, shared.length() - 1));
        }
        return shared;
    }

    /** Ends in a slash, unless it is empty. */
    private static String folder(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
