package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigEntry;
import dev.safepool.lint.config.ConfigFile;
import dev.safepool.lint.finding.Edit;
import dev.safepool.lint.fix.Rewriter;
import dev.safepool.lint.library.PoolKind;
import dev.safepool.lint.library.Setting;
import dev.safepool.lint.library.SpringTypes;
import dev.safepool.lint.model.Pool;
import dev.safepool.lint.source.SourceText;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a pool's bounds into the file that sets it up, in that file's own style. */
final class ConfigEditor {
    private static final Pattern NO_LIMIT = Pattern.compile("2_?147_?483_?6\\d\\d|(?<![\\w-])-\\d+");
    private static final Pattern LAST_PART = Pattern.compile("[\\w-]++(?=[\"']?$)");
    private static final Pattern SEPARATOR = Pattern.compile("\\h*+[=:]?\\h*+");
    private static final Pattern ZERO_CORE = Pattern.compile("pool-size\\s*=\\s*[\"'](0-)");
    private static final Pattern LINE_END = Pattern.compile("\\R");

    private final ConfigFile file;
    private final SourceText source;
    private final Pool pool;
    private final boolean hasBootsNames;

    ConfigEditor(ConfigFile file, Pool pool, boolean hasBootsNames) {
        this.file = file;
        this.source = file.source();
        this.pool = pool;
        this.hasBootsNames = hasBootsNames;
    }

    /** Empty unless all of the settings can be written into this file.
     *
     * @param comment what to say above them, or empty
     */
    Optional<ConfigEdit> setting(Map<Setting, Long> wanted, Node place, String comment) {
        Optional<ConfigEdit> all = Optional.of(ConfigEdit.NONE).filter(none -> !wanted.isEmpty());
        for (Map.Entry<Setting, Long> each : wanted.entrySet()) {
            Optional<Node> given = pool.settings().source(each.getKey());
            Optional<ConfigEdit> one = given.isPresent()
                    ? replace(given.get(), each.getValue())
                    : add(each.getKey(), each.getValue(), place);
            all = all.flatMap(earlier -> one.map(earlier::and));
        }
        return all.map(edit -> comment.isEmpty() ? edit : commented(edit, place, comment))
                .filter(edit -> file.isXml() || changedEntries(edit) == wanted.size());
    }

    private ConfigEdit commented(ConfigEdit edit, Node place, String comment) {
        int start = file.isXml()
                ? pool.site().start
                : file.entryAt(place).map(entry -> entry.writtenKey().start()).orElse(-1);
        if (start < 0
                || (file.isXml() && pool.site().unit() != file.unit())
                || !text(source.startOfLine(source.lineOf(start)), start).isBlank()) {
            return edit;
        }
        String line = file.isXml() ? "<!-- " + comment + " -->" : "# " + comment;
        return ConfigEdit.of(start, start, line + lineEnd() + indentAt(start), line)
                .and(edit);
    }

    /** An anchor or a merge lets one piece of text stand for several settings. */
    private long changedEntries(ConfigEdit edit) {
        List<Edit> inOrder = edit.edits().stream()
                .sorted(Comparator.comparingInt(Edit::start))
                .toList();
        List<String> after = new ArrayList<>(
                settingsOf(ConfigFile.parse(new SourceText(source.file(), Rewriter.apply(file.text(), inOrder)))));
        settingsOf(file).forEach(after::remove);
        return after.size();
    }

    private static List<String> settingsOf(ConfigFile file) {
        return file.documents().stream()
                .flatMap(List::stream)
                .map(entry -> entry.key() + "=" + entry.value())
                .toList();
    }

    private Optional<ConfigEdit> replace(Node given, long value) {
        if (given.unit() != file.unit()) {
            return Optional.empty();
        }
        Matcher number = NO_LIMIT.matcher(file.text()).region(given.start, given.end);
        if (!number.find()) {
            return Optional.empty();
        }
        String shown = text(given.start, number.start()) + value + text(number.end(), given.end);
        return Optional.of(ConfigEdit.of(number.start(), number.end(), Long.toString(value), shown));
    }

    private Optional<ConfigEdit> add(Setting setting, long value, Node place) {
        if (!pool.kind().isSpring() || pool.api().owner().equals(SpringTypes.REDIS_LISTENERS)) {
            return Optional.empty();
        }
        String name = setting == Setting.CAPACITY
                ? "queue-capacity"
                : pool.kind() == PoolKind.SPRING_SIMPLE
                        ? "concurrency-limit"
                        : hasBootsNames ? "max-size" : "max-pool-size";
        if (file.isXml()) {
            return Optional.of(inXml(setting, name, value));
        }
        // A key that only fills a placeholder has no siblings that Spring would bind.
        boolean isBound = pool.site().unit().source.file().isJava()
                && pool.setup().bound().values().stream().anyMatch(bound -> bound.node() == place);
        return file.entryAt(place).filter(entry -> isBound).map(entry -> beside(entry, name, value));
    }

    private ConfigEdit beside(ConfigEntry entry, String name, long value) {
        String wanted = ConfigEntry.relaxed(LAST_PART.matcher(entry.path()).replaceFirst(name));
        for (ConfigEntry blank : file.blanksBeside(entry)) {
            if (blank.key().equals(wanted)) {
                Matcher separator = SEPARATOR
                        .matcher(file.text())
                        .region(blank.writtenKey().end(), file.text().length());
                int end = Math.max(
                        blank.end(),
                        separator.lookingAt()
                                ? separator.start()
                                        + separator.group().stripTrailing().length()
                                : 0);
                Extent blankKey = blank.writtenKey();
                String filled = (file.isProperties() ? "=" : ": ") + value;
                return ConfigEdit.of(blankKey.end(), end, filled, text(blankKey.start(), blankKey.end()) + filled);
            }
        }
        Extent key = entry.writtenKey();
        String spelt = text(key.start(), key.end());
        // A properties key may go on over several lines.
        Matcher last = LAST_PART.matcher(spelt.contains("\\") ? entry.path() : spelt);
        boolean isCamel = last.find() && !last.group().equals(last.group().toLowerCase(Locale.ROOT));
        Matcher separator = SEPARATOR.matcher(file.text()).region(key.end(), entry.end());
        String written = last.replaceFirst(isCamel ? camel(name) : name)
                + (file.isProperties() && separator.lookingAt() ? separator.group() : ": ")
                + value;
        int lastLine = source.lineOf(entry.end());
        int lineEnd = source.startOfLine(lastLine) + source.line(lastLine).length();
        if (!file.isProperties() && isInBraces(entry)) {
            return ConfigEdit.of(entry.end(), entry.end(), ", " + written, written);
        }
        return ConfigEdit.of(lineEnd, lineEnd, lineEnd() + indentAt(key.start()) + written, written);
    }

    /** In a flow mapping, a comma or a brace follows each value. */
    private boolean isInBraces(ConfigEntry entry) {
        return Pattern.compile("(?:\\s++|#.*+)*+[,}]")
                .matcher(file.text())
                .region(entry.end(), file.text().length())
                .lookingAt();
    }

    private ConfigEdit inXml(Setting setting, String name, long value) {
        Node tag = pool.site();
        String text = text(tag.start, tag.end);
        boolean isEmpty = text.endsWith("/>");
        int afterAttributes = tag.start
                + text.substring(0, text.length() - (isEmpty ? 2 : 1))
                        .stripTrailing()
                        .length();
        String element = text.substring(1).split("[\\s/>]", 2)[0];
        if (element.endsWith("bean")) {
            String property = "<" + element.replace("bean", "property") + " name=\"" + camel(name) + "\" value=\""
                    + value + "\"/>";
            return inBean(tag, isEmpty, element, property, setting);
        }
        long core = (long) pool.settings().core().low(1);
        String attribute = setting == Setting.CAPACITY
                ? name + "=\"" + value + "\""
                : "pool-size=\"" + (value == core ? "" : core + "-") + value + "\"";
        ConfigEdit added = ConfigEdit.of(afterAttributes, afterAttributes, " " + attribute, attribute);
        // With a capacity, the range 0-25 would mean one thread until the queue is full.
        Matcher range = ZERO_CORE.matcher(file.text()).region(tag.start, tag.end);
        return range.find() ? added.and(ConfigEdit.of(range.start(1), range.end(1), "", "")) : added;
    }

    /** An empty element is opened by the first of its new properties, and closed by the last. */
    private ConfigEdit inBean(Node tag, boolean isEmpty, String element, String property, Setting setting) {
        String indent = indentAt(tag.start);
        Matcher child = Pattern.compile("\\h*+\\R(\\h*+)<[^/]")
                .matcher(file.text())
                .region(tag.end, file.text().length());
        String line = lineEnd() + (!isEmpty && child.lookingAt() ? child.group(1) : indent + "  ") + property;
        if (!isEmpty) {
            return ConfigEdit.of(tag.end, tag.end, line, property);
        }
        boolean isFirst = setting == Setting.MAX || !pool.settings().max().mayBeUnlimited();
        boolean isLast = setting == Setting.CAPACITY || !pool.settings().mayQueueWithoutBound();
        String closing = isLast ? lineEnd() + indent + "</" + element + ">" : "";
        return ConfigEdit.of(isFirst ? tag.end - 2 : tag.end, tag.end, (isFirst ? ">" : "") + line + closing, property);
    }

    private String indentAt(int offset) {
        return text(source.startOfLine(source.lineOf(offset)), offset).replaceAll("\\S", " ");
    }

    private String lineEnd() {
        Matcher first = LINE_END.matcher(file.text());
        return first.find() ? first.group() : "\n";
    }

    private String text(int start, int end) {
        return file.text().substring(start, end);
    }

    private static String camel(String name) {
        return Pattern.compile("-(.)")
                .matcher(name)
                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    }
}
