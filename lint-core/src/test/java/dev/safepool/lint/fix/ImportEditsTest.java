package dev.safepool.lint.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Sources;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportEditsTest {
    /** Lines that start with "-" are there only before the edit, and those with "+" only after it. */
    private static void assertEdits(String diff, ImportConventions conventions) {
        Set<String> added = Pattern.compile("(?m)^\\+import (.*);")
                .matcher(diff)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
        for (String lineEnd : List.of("\n", "\r\n")) {
            String before = diff.replaceAll("(?m)^\\+.*\n|^-", "").replace("\n", lineEnd);
            String after = diff.replaceAll("(?m)^-.*\n|^\\+", "").replace("\n", lineEnd);
            List<Edit> changes = Pattern.compile("Old(?= field)")
                    .matcher(before)
                    .results()
                    .map(found -> new Edit(found.start(), found.end(), "int"))
                    .toList();

            assertThat(Rewriter.apply(before, new ImportEdits(source(before), conventions).supporting(changes, added)))
                    .isEqualTo(after);
        }
    }

    private static SourceText source(String text) {
        return Sources.parse(text).source;
    }

    /** Each word is an import, and "_" a blank line. */
    private static String file(String imports) {
        return Arrays.stream(imports.split(" +"))
                .map(word -> word.replaceAll("^([+-]?)([^_]+)$", "$1import $2;")
                        .replace("#", "static ")
                        .replace("_", ""))
                .collect(Collectors.joining("\n", "package org.acme.shop.cart;\n\n", "\n\nclass A { Old field; }\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#org.X.y _ com.g.A +dev.s.P io.n.B +java.time.D java.util.L org.acme.shop.C",
                "java.util.L +java.util.M _ +dev.s.P org.slf4j.L _ #org.X.y",
                "org.acme.shop.C _ +java.time.D java.util.L _ com.g.A +dev.s.P _ #org.X.y",
                "com.g.A +dev.s.P org.acme.shop.C _ javax.x.Y +java.time.D java.util.L",
                "com.g.A _ +dev.s.P +_ org.slf4j.L _ java.util.L",
                "+dev.s.P java.util.L _ #org.X.y",
                "#org.X.y +_ +dev.s.P +java.time.D",
                "org.acme.shop.C _ -java.util.Old -_ io.n.B",
                "org.acme.shop.C _ +java.time.D -java.util.Old",
                "java.util.L -java.util.Old _ io.n.B"
            })
    void followsTheOrderThatTheFileShows(String imports) {
        assertEdits(file(imports), ImportConventions.UNKNOWN);
    }

    @ParameterizedTest
    @CsvSource({
        "org.acme.shop.C _ java.util.L _ io.n.B, org.acme.shop.C _ java.util.L +_ +dev.s.P",
        "io.n.B _ java.util.L, +dev.s.P +_ java.util.L",
        "io.n.B java.util.L org.acme.shop.C _ #org.X.y, +dev.s.P +java.time.D +_ #org.X.y"
    })
    void learnsFromOtherFilesWhatThisOneLeavesOpen(String example, String imports) {
        assertEdits(
                file(imports), new ImportConventions(List.of(), () -> Stream.of(ImportList.of(source(file(example))))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            java|javax,org,com,,#; java.util.L _ org.s.L +_ +dev.s.P _ #org.X.y
            org.acme,,java;        org.acme.shop.C _ +dev.s.P +_ java.util.L
            java,org;              #org.X.y _ +java.time.D +_ org.s.L +_ +dev.s.P
            java,org;              +dev.s.P org.s.L _ java.util.L
            """)
    void followsADeclaredOrderIfTheFileKeepsIt(String groups, String imports) {
        DeclaredImportOrder order = new DeclaredImportOrder(List.of(groups.split(",", -1)), true);

        assertEdits(file(imports), new ImportConventions(List.of(order), Stream::empty));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/*\n * Copyright Acme.\n */\n+\n+import a.B;\n\n/** The class. */\n",
                "/** Licensed to you. */\n+\n+import a.B;\n+\n",
                "// Copyright Acme.\n// All rights reserved.\n+\n+import a.B;\n+\n",
                "+import a.B;\n+\n/** The class. */\n",
                "/* Copyright Acme. */\npackage shop; // why\n+\n+import a.B;\n\n"
            })
    void putsTheFirstImportBelowTheLicenceAndAboveTheClassComment(String head) {
        assertEdits(head + "class A {}\n", ImportConventions.UNKNOWN);
    }

    @Test
    void addsNothingThatAStarCovers() {
        ImportEdits imports = new ImportEdits(source(file("dev.s.*")), ImportConventions.UNKNOWN);

        assertThat(imports.supporting(List.of(), Set.of("dev.s.P"))).isEmpty();
    }
}
