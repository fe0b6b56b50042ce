package dev.safepool.lint.spring;

import dev.safepool.lint.config.ConfigEntry;
import dev.safepool.lint.config.ConfigFile;
import dev.safepool.lint.config.ConfigFiles;
import dev.safepool.lint.source.BuildModule;
import dev.safepool.lint.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Loads an application's property files as Boot does, once for each profile that they or its code name. */
final class Profiles {
    private static final Pattern STANDARD =
            Pattern.compile("(application|bootstrap)(?:-(.+))?\\.(yml|yaml|properties)");
    private static final Pattern LOCAL = Pattern.compile("(?:optional:)?(?:classpath\\*?:|file:)?([^:]+)");
    private static final Pattern SERVER_KEY = Pattern.compile(
            "(spring\\.cloud\\.(nacos\\.|consul\\.|zookeeper\\.)?config|nacos\\.config|apollo\\.bootstrap)\\..*|apollo\\.meta");
    private static final String DEFAULT = "default";
    private static final String FROM_SERVER = "its configuration server may set a bound";

    /** @param profiles each of these expressions must hold for the document to count */
    private record Document(
            List<ConfigEntry> entries,
            List<String> profiles,
            String fileProfile,
            boolean isBroken,
            boolean isExternal) {}

    private final Application application;
    private final ConfigFiles files;
    private final List<SourceFile> classPath;

    /** Later ones win. */
    private final List<Document> documents = new ArrayList<>();

    private final Set<SourceFile> loading = new HashSet<>();
    private String doubt;

    private Profiles(Application application, ConfigFiles files) {
        this.application = application;
        this.files = files;
        this.classPath = application.modules.stream()
                .flatMap(module -> files.in(module).stream())
                .filter(file -> !file.name().endsWith(".xml"))
                .toList();
        this.doubt = !application.isWhole
                ? "the application that uses this module may set a bound"
                : application.hasConfigurationClient() ? FROM_SERVER : "";
    }

    /**
     * @param sources the locations of the further files that its code or XML names
     * @param named the profile expressions in its code or XML
     */
    static List<Profile> of(Application application, ConfigFiles files, List<String> sources, List<String> named) {
        Profiles profiles = new Profiles(application, files);
        sources.forEach(location -> profiles.loadLocation(location, List.of(), "", false));
        profiles.loadStandardFiles();
        return profiles.enumerate(named);
    }

    /** Of two files at one place on the class path, only the nearer module's is seen. */
    private void loadStandardFiles() {
        Map<String, BuildModule> owners = new HashMap<>();
        List<SourceFile> named = classPath.stream()
                .filter(file -> STANDARD.matcher(nameOf(file)).matches())
                .filter(file -> nameOf(file).startsWith("application") || application.mayReadBootstrapFiles())
                .toList();
        // Where a module has none at such a place, its build copies one there.
        Set<BuildModule> plain = named.stream()
                .filter(Profiles::isWhereBootLooks)
                .map(SourceFile::module)
                .collect(Collectors.toSet());
        named.stream()
                .filter(file -> isWhereBootLooks(file) || !plain.contains(file.module()))
                .filter(file -> owners.computeIfAbsent(
                                isExternal(file) + "" + isInConfig(file) + nameOf(file), place -> file.module())
                        .equals(file.module()))
                .sorted(Comparator.comparing((SourceFile file) -> nameOf(file).startsWith("application"))
                        .thenComparing(Profiles::isInConfig)
                        .thenComparing(file -> nameOf(file).endsWith(".properties")))
                .forEachOrdered(file ->
                        load(file, List.of(), STANDARD.matcher(nameOf(file)).replaceFirst("$2")));
    }

    private void load(SourceFile source, List<String> conditions, String fileProfile) {
        if (!loading.add(source)) {
            return;
        }
        ConfigFile file = files.parse(source);
        if (file.failure().isPresent()) {
            documents.add(new Document(List.of(), conditions, fileProfile, true, isExternal(source)));
        }
        for (List<ConfigEntry> entries : file.documents()) {
            List<String> all = new ArrayList<>(conditions);
            all.addAll(values(entries, "spring.config.activate.onprofile"));
            all.addAll(values(entries, "spring.profiles"));
            // A platform is one more setting in which the application is judged.
            all.addAll(values(entries, "spring.config.activate.oncloudplatform"));
            documents.add(new Document(entries, all, fileProfile, false, isExternal(source)));
            values(entries, "spring.config.import").stream()
                    .flatMap(list -> Arrays.stream(list.split(",", -1)))
                    .forEachOrdered(location -> loadLocation(location.strip(), all, fileProfile, true));
        }
        loading.remove(source);
    }

    private void loadLocation(String location, List<String> conditions, String fileProfile, boolean withProfiles) {
        Matcher local = LOCAL.matcher(location);
        if (!local.matches()) {
            doubt = location.contains("${") ? "a file that is named at run time may set a bound" : FROM_SERVER;
            return;
        }
        String path = local.group(1).replaceFirst("^[./]*/", "");
        int dot = path.lastIndexOf('.');
        Pattern wanted = Pattern.compile("(?:.*/)?" + glob(dot < 0 ? path : path.substring(0, dot)) + "(?:-([^/]+))?"
                + glob(dot < 0 ? "" : path.substring(dot)));
        boolean found = false;
        for (SourceFile file : classPath) {
            Matcher name = wanted.matcher(file.name());
            if (name.matches() && (withProfiles || name.group(1) == null)) {
                found = true;
                load(file, conditions, name.group(1) == null ? fileProfile : name.group(1));
            }
        }
        if (!found && !location.startsWith("optional:") && doubt.isEmpty()) {
            doubt = "a file that it imports, and that is not in sight, may set a bound";
        }
    }

    static String glob(String text) {
        return Pattern.quote(text).replace("*", "\\E.*\\Q");
    }

    /** What another profile includes, or the files activate beside others, is a part and not judged alone. */
    private List<Profile> enumerate(List<String> namedInCode) {
        Profile plain = profile(DEFAULT, List.of());
        String stated = plain.text("spring.profiles.active");
        List<String> usual = Profile.namesIn(stated.isEmpty() ? plain.text("spring.profiles.default") : stated);
        Set<String> named = new TreeSet<>();
        namedInCode.forEach(expression -> named.addAll(Profile.namesIn(expression)));
        for (Document document : documents) {
            named.addAll(Profile.namesIn(document.fileProfile + "," + String.join(",", document.profiles)));
        }
        documents.stream()
                .flatMap(document -> document.entries.stream())
                .filter(entry -> entry.key().startsWith("spring.profiles.group."))
                .forEach(group -> named.add(group.key().substring("spring.profiles.group.".length())));
        for (String name : List.copyOf(named)) {
            withParts(List.of(name)).stream().filter(part -> !part.equals(name)).forEach(named::remove);
        }
        named.removeAll(usual);
        named.remove(DEFAULT);

        List<Profile> profiles = new ArrayList<>();
        boolean leftToBuild = !stated.isEmpty() && !stated.matches("[\\p{L}\\p{N}_.,\\s-]+");
        if (!leftToBuild || named.isEmpty()) {
            List<String> active = usual.isEmpty() ? List.of(DEFAULT) : usual;
            profiles.add(profile(String.join("+", active), withParts(active)));
        }
        for (String name : named) {
            List<String> active = new ArrayList<>(usual.size() > 1 || leftToBuild ? usual : List.of());
            active.add(name);
            profiles.add(profile(name, withParts(active)));
        }
        return profiles;
    }

    /** Adds the members of groups, and what is included. */
    private List<String> withParts(List<String> chosen) {
        List<String> active = new ArrayList<>(chosen);
        for (int next = 0; next < active.size(); next++) {
            String group = ConfigEntry.relaxed("spring.profiles.group." + active.get(next));
            for (Document document : inForce(active)) {
                for (String list : values(document.entries, "spring.profiles.include")) {
                    List<String> included = new ArrayList<>(Profile.namesIn(list));
                    included.removeAll(active);
                    active.addAll(0, included);
                    next = included.isEmpty() ? next : -1;
                }
                values(document.entries, group).stream()
                        .flatMap(list -> Profile.namesIn(list).stream())
                        .filter(member -> !active.contains(member))
                        .forEachOrdered(active::add);
            }
        }
        return active;
    }

    private List<Document> inForce(List<String> active) {
        return documents.stream()
                .filter(document -> (document.fileProfile.isEmpty() || active.contains(document.fileProfile))
                        && document.profiles.stream().allMatch(expression -> Profile.matches(expression, active)))
                .sorted(Comparator.comparing(Document::isExternal)
                        .thenComparing(document -> active.indexOf(document.fileProfile)))
                .toList();
    }

    private Profile profile(String name, List<String> active) {
        NavigableMap<String, ConfigEntry> entries = new TreeMap<>();
        List<Document> inForce = inForce(active);
        inForce.forEach(document -> document.entries.forEach(entry -> entries.put(entry.key(), entry)));
        boolean hasServer = entries.values().stream()
                .anyMatch(entry -> SERVER_KEY.matcher(entry.key()).matches()
                        && !Profile.typed(entry.value()).equals(false));
        boolean isBroken = inForce.stream().anyMatch(Document::isBroken);
        return new Profile(application, name, active, entries, isBroken, hasServer ? FROM_SERVER : doubt);
    }

    private static List<String> values(List<ConfigEntry> entries, String key) {
        return entries.stream()
                .filter(entry -> entry.key().equals(key))
                .map(ConfigEntry::value)
                .toList();
    }

    private static String nameOf(SourceFile file) {
        return String.valueOf(file.path().getFileName());
    }

    private static boolean isInConfig(SourceFile file) {
        return file.path().endsWith("config/" + nameOf(file));
    }

    private static boolean isWhereBootLooks(SourceFile file) {
        return placeOf(file).matches("(src/main/[^/]+/)?(config/)?[^/]+");
    }

    /** In the folder that the application is started from, whose files outrank the packaged ones. */
    private static boolean isExternal(SourceFile file) {
        return placeOf(file).matches("(config/)?[^/]+");
    }

    private static String placeOf(SourceFile file) {
        Path folder = file.module().folder();
        return file.path().startsWith(folder)
                ? folder.relativize(file.path()).toString().replace('\\', '/')
                : file.name();
    }
}
