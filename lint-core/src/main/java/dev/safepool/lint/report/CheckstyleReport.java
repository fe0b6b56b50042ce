package dev.safepool.lint.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
import dev.safepool.lint.source.InputAccount.UnreadPoolFile;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Checkstyle's XML, which Jenkins and reviewdog read. */
final class CheckstyleReport {
    private record Remark(int line, int column, Severity severity, String message, String source) {}

    private CheckstyleReport() {}

    static String render(Report report) throws IOException {
        Map<String, List<Remark>> byPath = report.findings().stream()
                .collect(groupingBy(
                        finding -> finding.span().path(), TreeMap::new, mapping(CheckstyleReport::remark, toList())));
        report.account().unreadPoolFiles().forEach(file -> byPath.put(file.path(), List.of(remark(file))));
        StringWriter text = new StringWriter();
        try {
            // The JDK's own writer, so that the bytes do not depend on what else is on the class path.
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("checkstyle");
            xml.writeAttribute("version", "4.3");
            for (Map.Entry<String, List<Remark>> file : byPath.entrySet()) {
                file(xml, file.getKey(), file.getValue());
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
        return text.append('\n').toString();
    }

    private static Remark remark(Finding finding) {
        return new Remark(
                finding.span().line(),
                finding.span().column(),
                finding.severity(),
                Words.withAdvice(finding),
                finding.rule().id());
    }

    private static Remark remark(UnreadPoolFile file) {
        return new Remark(file.line(), 1, Severity.NOTE, AccountWords.message(file), AccountWords.NOT_READ);
    }

    private static void file(XMLStreamWriter xml, String path, List<Remark> remarks) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("file");
        xml.writeAttribute("name", Terminal.plain(path));
        for (Remark remark : remarks) {
            xml.writeCharacters("\n    ");
            xml.writeEmptyElement("error");
            xml.writeAttribute("line", Integer.toString(remark.line()));
            xml.writeAttribute("column", Integer.toString(remark.column()));
            xml.writeAttribute(
                    "severity",
                    remark.severity() == Severity.NOTE
                            ? "info"
                            : remark.severity().label());
            xml.writeAttribute("message", Terminal.plain(remark.message()));
            xml.writeAttribute("source", Tool.NAME + "." + remark.source());
        }
        xml.writeCharacters("\n  ");
        xml.writeEndElement();
    }
}
