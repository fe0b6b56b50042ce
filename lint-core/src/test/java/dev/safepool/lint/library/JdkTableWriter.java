package dev.safepool.lint.library;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.ToolProvider;

/**
 * Writes the tables that {@link JdkApi} reads, from what the compiler knows of each release. Run it on the newest JDK:
 * {@code java JdkTableWriter.java lint-core/src/main/resources/dev/safepool/lint/library/jdk}.
 */
final class JdkTableWriter {
    private static final int OLDEST = 8;

    /** The packages in which a chain of calls can lead to a pool, a task, a size or a call that blocks. */
    private static final List<String> WITH_MEMBERS = List.of(
            "java.io",
            "java.lang",
            "java.lang.ref",
            "java.net",
            "java.net.http",
            "java.nio.channels",
            "java.nio.file",
            "java.sql",
            "java.time",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "java.util.concurrent.locks",
            "java.util.function",
            "java.util.logging",
            "java.util.regex",
            "java.util.stream",
            "javax.net",
            "javax.sql");

    private static final List<String> TYPES_ONLY = List.of(
            "java.lang.annotation",
            "java.lang.invoke",
            "java.lang.management",
            "java.lang.reflect",
            "java.math",
            "java.nio",
            "java.nio.channels.spi",
            "java.nio.charset",
            "java.nio.file.attribute",
            "java.rmi",
            "java.security",
            "java.text",
            "java.time.chrono",
            "java.time.format",
            "java.time.temporal",
            "java.util.jar",
            "java.util.random",
            "java.util.zip",
            "javax.net.ssl");

    /** A type's line, and the lines of its members, each by what identifies it across releases. */
    record Entry(String packageName, String header, Map<String, String> members) {}

    private final Elements elements;
    private final javax.lang.model.util.Types types;
    private final Map<String, Entry> entries = new TreeMap<>();
    private String packageName = "";

    private JdkTableWriter(int release) {
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(
                        null, null, null, List.of("--release", String.valueOf(release), "-Xlint:-options"), null, null);
        elements = task.getElements();
        types = task.getTypes();
    }

    public static void main(String[] args) throws IOException {
        Map<String, Entry> merged = new TreeMap<>();
        Map<String, Integer> since = new TreeMap<>();
        for (int release = OLDEST; release <= Runtime.version().feature(); release++) {
            for (Map.Entry<String, Entry> type : describe(release).entrySet()) {
                Entry entry = type.getValue();
                since.putIfAbsent(type.getKey(), release);
                for (String member : entry.members().keySet()) {
                    since.putIfAbsent(type.getKey() + "#" + member, release);
                }
                Entry older = merged.put(type.getKey(), entry);
                if (older != null) {
                    older.members().forEach(entry.members()::putIfAbsent);
                }
            }
        }
        Map<String, StringBuilder> tables = new TreeMap<>();
        merged.forEach((name, entry) -> {
            StringBuilder table = tables.computeIfAbsent(entry.packageName(), key -> new StringBuilder());
            table.append(line(entry.header(), since.get(name), OLDEST));
            entry.members()
                    .forEach((key, text) ->
                            table.append(line(" " + text, since.get(name + "#" + key), since.get(name))));
        });
        for (Map.Entry<String, StringBuilder> table : tables.entrySet()) {
            Files.writeString(Path.of(args[0], table.getKey() + ".txt"), table.getValue());
        }
    }

    private static String line(String text, int since, int implied) {
        return text + (since > implied ? " @" + since : "") + "\n";
    }

    /** The release's types, by their qualified names. */
    static Map<String, Entry> describe(int release) {
        JdkTableWriter writer = new JdkTableWriter(release);
        WITH_MEMBERS.forEach(writer::addPackage);
        TYPES_ONLY.forEach(writer::addPackage);
        return writer.entries;
    }

    private void addPackage(String name) {
        packageName = name;
        elements.getTypeElement("java.lang.Object"); // Makes the compiler set up its modules.
        PackageElement found = elements.getPackageElement(name);
        if (found != null) {
            addTypesIn(found);
        }
    }

    private void addTypesIn(Element container) {
        for (TypeElement type : ElementFilter.typesIn(container.getEnclosedElements())) {
            if (isVisible(type)) {
                Map<String, String> members = new TreeMap<>();
                List<String> supertypes = new ArrayList<>();
                addInherited(type, type, supertypes, members);
                String header = name(type)
                        + typeParameters(type)
                        + supertypes.stream().distinct().map(name -> " " + name).collect(joining());
                entries.put(type.getQualifiedName().toString(), new Entry(packageName, header, members));
                addTypesIn(type);
            }
        }
    }

    /** What a hidden superclass offers counts as the type's own. */
    private void addInherited(
            TypeElement type, TypeElement from, List<String> supertypes, Map<String, String> members) {
        if (WITH_MEMBERS.contains(packageName) && !name(type).startsWith("Character.Unicode")) {
            from.getEnclosedElements().stream()
                    .filter(member ->
                            isVisible(member) && (from.equals(type) || member.getKind() == ElementKind.METHOD))
                    .forEach(member -> addMember(type, member, members));
        }
        List<TypeMirror> direct = new ArrayList<>(from.getInterfaces());
        direct.add(0, from.getSuperclass());
        for (TypeMirror supertype : direct) {
            if (types.asElement(supertype) instanceof TypeElement element) {
                if (isVisible(element) && element.getQualifiedName().toString().startsWith("java")) {
                    supertypes.add(text(supertype));
                } else {
                    addInherited(type, element, supertypes, members);
                }
            }
        }
    }

    private void addMember(TypeElement type, Element member, Map<String, String> members) {
        if (member.getKind().isField()) {
            members.put(member.getSimpleName().toString(), member.getSimpleName() + " " + text(member.asType()));
        } else if (member instanceof ExecutableElement method && isWorthListing(type, method)) {
            ExecutableType seen = (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), method);
            String name = method.getKind() == ElementKind.CONSTRUCTOR
                    ? "new"
                    : method.getSimpleName().toString();
            String parameters =
                    seen.getParameterTypes().stream().map(this::text).collect(joining(","));
            boolean functional =
                    method.getModifiers().contains(Modifier.ABSTRACT) && elements.isFunctionalInterface(type);
            members.putIfAbsent(
                    name
                            + method.getParameters().stream()
                                    .map(parameter -> text(types.erasure(parameter.asType())))
                                    .collect(joining(",", "(", ")")),
                    name + typeParameters(method) + "("
                            + (method.isVarArgs() ? parameters.replaceAll("\\[]$", "...") : parameters) + ") "
                            + text(seen.getReturnType()) + (functional ? " functional" : ""));
        }
    }

    /** An override that repeats its result adds nothing, and nor does a constructor of a class that takes no function. */
    private boolean isWorthListing(TypeElement type, ExecutableElement method) {
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                    .filter(JdkTableWriter::isVisible)
                    .flatMap(constructor -> constructor.getParameters().stream())
                    .anyMatch(parameter -> types.asElement(parameter.asType()) instanceof TypeElement wanted
                            && elements.isFunctionalInterface(wanted));
        }
        return !repeatsInherited(type, type.asType(), method);
    }

    private boolean repeatsInherited(TypeElement type, TypeMirror below, ExecutableElement method) {
        for (TypeMirror supertype : types.directSupertypes(below)) {
            Element ancestor = types.asElement(supertype);
            boolean listed = isVisible(ancestor) && WITH_MEMBERS.contains(packageOf(ancestor));
            for (ExecutableElement other : ElementFilter.methodsIn(ancestor.getEnclosedElements())) {
                if (listed
                        && other.getSimpleName().equals(method.getSimpleName())
                        && elements.overrides(method, other, type)) {
                    ExecutableType inherited = (ExecutableType) types.asMemberOf((DeclaredType) type.asType(), other);
                    boolean becomesFunctional = ancestor.getKind().isInterface()
                            && method.getModifiers().contains(Modifier.ABSTRACT)
                            && elements.isFunctionalInterface(type);
                    return !becomesFunctional && text(inherited.getReturnType()).equals(text(method.getReturnType()));
                }
            }
            if (repeatsInherited(type, supertype, method)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
                || element.getModifiers().contains(Modifier.PROTECTED);
    }

    private static String typeParameters(Parameterizable generic) {
        return generic.getTypeParameters().isEmpty()
                ? ""
                : generic.getTypeParameters().stream().map(Object::toString).collect(joining(",", "<", ">"));
    }

    private String text(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return text(array.getComponentType()) + "[]";
        } else if (type instanceof WildcardType wildcard) {
            TypeMirror bound =
                    wildcard.getExtendsBound() != null ? wildcard.getExtendsBound() : wildcard.getSuperBound();
            return bound == null ? "?" : text(bound);
        } else if (type instanceof DeclaredType declared) {
            List<? extends TypeMirror> arguments = declared.getTypeArguments();
            return name((TypeElement) declared.asElement())
                    + (arguments.isEmpty()
                            ? ""
                            : arguments.stream().map(this::text).collect(joining(",", "<", ">")));
        }
        return type.toString();
    }

    private String name(TypeElement type) {
        String name = type.getQualifiedName().toString();
        String home = packageOf(type);
        boolean implied = isVisible(type) && (home.equals(packageName) || home.equals("java.lang"));
        return implied ? name.substring(home.length() + 1) : name;
    }

    private String packageOf(Element type) {
        return elements.getPackageOf(type).getQualifiedName().toString();
    }
}
