package dev.safepool.corpus;

import java.io.IOException;
import java.nio.file.Path;
import net.sourceforge.pmd.PMDConfiguration;
import net.sourceforge.pmd.PmdAnalysis;
import net.sourceforge.pmd.lang.java.JavaLanguageModule;
import net.sourceforge.pmd.lang.rule.RuleSet;
import net.sourceforge.pmd.lang.rule.xpath.XPathRule;
import net.sourceforge.pmd.lang.rule.xpath.XPathVersion;

/** The peer: PMD 7 with one XPath rule for three {@code Executors} calls, on as many threads as there are CPUs. */
public final class Pmd {
    private Pmd() {}

    public static void main(String[] args) throws IOException {
        XPathRule rule = new XPathRule(
                XPathVersion.DEFAULT,
                "//MethodCall[@MethodName = ('newFixedThreadPool', 'newSingleThreadExecutor', 'newCachedThreadPool')]"
                        + "[TypeExpression[pmd-java:typeIs('java.util.concurrent.Executors')]]");
        rule.setName("UnboundedPool");
        rule.setMessage("unbounded pool");
        rule.setLanguage(JavaLanguageModule.getInstance());
        PMDConfiguration configuration = new PMDConfiguration();
        configuration.setThreads(Runtime.getRuntime().availableProcessors());
        configuration.setIgnoreIncrementalAnalysis(true);
        // The check leaves tests out, so PMD is spared them too.
        Corpus.files(Path.of(args[0])).stream()
                .filter(file -> file.toString().endsWith(".java")
                        && !file.toUri().getPath().contains("/src/test/"))
                .forEach(configuration::addInputPath);
        try (PmdAnalysis analysis = PmdAnalysis.create(configuration)) {
            analysis.addRuleSet(RuleSet.forSingleRule(rule));
            int found =
                    analysis.performAnalysisAndCollectReport().getViolations().size();
            if (found == 0) {
                throw new IllegalStateException("PMD found nothing, so it can't have done the work");
            }
            System.out.println(found + " violations");
        }
    }
}
