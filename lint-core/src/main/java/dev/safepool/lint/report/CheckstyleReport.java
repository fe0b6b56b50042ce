package dev.safepool.lint.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.safepool.lint.finding.Finding;
import dev.safepool.lint.finding.Severity;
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

    private CheckstyleReport() {}

    static String render(Report report) throws IOException {
        Map<String, List<Finding>> byPath = report.findings().stream()
                .collect(groupingBy(finding -> finding.span().path(), TreeMap::new, toList()));

        StringWriter text = new StringWriter();
        try {
            // The JDK's own writer, so that the bytes do not depend on what else is on the class path.
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("checkstyle");
            xml.writeAttribute("version", "4.3");
            for (Map.Entry<String, List<Finding>> file : byPath.entrySet()) {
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

    private static void file(XMLStreamWriter xml, String path, List<Finding> findings) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("file");
        xml.writeAttribute("name", Terminal.plain(path));
        for (Finding finding : findings) {
            xml.writeCharacters("\n    ");
            xml.writeEmptyElement("error");
            xml.writeAttribute("line", Integer.toString(finding.span().line()));
            xml.writeAttribute("column", Integer.toString(finding.span().column()));
            xml.writeAttribute(
                    "severity",
                    finding.severity() == Severity.NOTE
                            ? "info"
                            : finding.severity().label());
            xml.writeAttribute("message", Terminal.plain(Words.withAdvice(finding)));
            xml.writeAttribute("source", Tool.NAME + "." + finding.rule().id());
        }
        xml.writeCharacters("\n  ");
        xml.writeEndElement();
    }
}
