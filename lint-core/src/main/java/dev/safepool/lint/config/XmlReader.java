package dev.safepool.lint.config;

import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Extent;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads XML with the JDK's parser, which is told to fetch no schema, DTD or entity. */
final class XmlReader extends DefaultHandler {
    private static final int MAX_DEPTH = 500;

    /** The parser says only roughly where it is, so the start tags are found in step with it. */
    private static final Pattern MARKUP = Pattern.compile(
            "<!--.*?-->|<!\\[CDATA\\[.*?]]>|<\\?.*?\\?>|<!ENTITY(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>"
                    + "|<([^\\s/>!?]++)(?:[^>\"']++|\"[^\"]*+\"|'[^']*+')*+>",
            Pattern.DOTALL);

    private final ConfigFile file;
    private final Matcher markup;
    private final Deque<XmlElement> open = new ArrayDeque<>();
    private int position;
    private @Nullable XmlElement root;

    private XmlReader(ConfigFile file) {
        this.file = file;
        this.markup = MARKUP.matcher(file.text());
    }

    static @Nullable XmlElement read(ConfigFile file) throws MalformedConfig {
        XmlReader reader = new XmlReader(file);
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            factory.newSAXParser().parse(new InputSource(new StringReader(file.text())), reader);
        } catch (SAXParseException e) {
            SourceText source = file.source();
            int line = Math.max(1, Math.min(e.getLineNumber(), source.lineCount()));
            // A name in quotes may be the rest of a password after an ampersand.
            String cause = String.valueOf(e.getMessage()).replaceAll("(?<=entity )\"[^\"]*\" ", "");
            throw new MalformedConfig("invalid XML: " + cause, source.startOfLine(line));
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new MalformedConfig("invalid XML: " + e.getMessage(), 0);
        }
        return reader.root;
    }

    @Override
    public void startElement(String namespace, String name, String written, Attributes given) throws SAXException {
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int i = 0; i < given.getLength(); i++) {
            attributes.put(given.getQName(i), given.getValue(i));
        }
        XmlElement element = new XmlElement(file, namespace, name, nextTag(written), attributes);
        if (open.size() == MAX_DEPTH) {
            throw new SAXException("elements are nested deeper than the limit of " + MAX_DEPTH);
        } else if (open.isEmpty()) {
            root = element;
        } else {
            open.element().children.add(element);
        }
        open.push(element);
    }

    /** An element that comes out of an entity has no tag in the text. */
    private Extent nextTag(String name) {
        while (markup.find(position)
                && (markup.group(1) == null || markup.group(1).equals(name))) {
            position = markup.end();
            if (markup.group(1) != null) {
                return new Extent(markup.start(), markup.end());
            }
        }
        return new Extent(position, position);
    }

    @Override
    public void endElement(String namespace, String name, String written) {
        open.pop();
    }

    @Override
    public void characters(char[] chars, int start, int length) {
        open.element().text.append(chars, start, length);
    }
}
