package dev.safepool.lint.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A class, interface, enum or record. An anonymous class has the empty name. */
public final class TypeDecl extends Declaration {
    public enum Kind {
        CLASS,
        INTERFACE,
        ENUM,
        RECORD
    }

    /** All that stands before the members. Its children are fields: record components or enum constants. */
    public static final class Header extends Node {
        public final Modifiers modifiers;
        public final List<TypeParameter> typeParameters;

        /** The superclass, if one is written, comes first. */
        public final List<TypeRef> supertypes;

        public final List<Variable> fields;

        private final Map<String, Variable> fieldsByName = new HashMap<>();

        public Header(
                Extent extent,
                Modifiers modifiers,
                List<TypeParameter> typeParameters,
                List<TypeRef> supertypes,
                List<Variable> fields) {
            super(extent, fields);
            this.modifiers = modifiers;
            this.typeParameters = typeParameters;
            this.supertypes = supertypes;
            this.fields = fields;
            fields.forEach(field -> fieldsByName.putIfAbsent(field.name(), field));
        }

        public static Header extending(int offset, List<TypeRef> supertypes) {
            return new Header(new Extent(offset, offset), Modifiers.NONE, List.of(), supertypes, List.of());
        }
    }

    private static final int INDEXED_FROM = 200;

    public final Kind kind;
    private final Supplier<Header> headerParser;

    /** In source order. */
    private final LazyMember[] parts;

    private final Map<String, TypeDecl> memberTypes = new LinkedHashMap<>();
    private volatile @Nullable Map<Integer, List<LazyMember>> partsByName;
    private volatile @Nullable Header header;
    private @Nullable String qualifiedName;
    private volatile @Nullable GeneratedMembers generated;

    public TypeDecl(Extent extent, Kind kind, String name, Supplier<Header> headerParser, List<LazyMember> parts) {
        super(extent, name);
        this.kind = kind;
        this.headerParser = headerParser;
        this.parts = parts.toArray(new LazyMember[0]);
        for (LazyMember part : parts) {
            if (part.type != null) {
                memberTypes.putIfAbsent(part.type.name(), part.type);
                adopt(part.type);
            }
        }
    }

    public Header header() {
        Header known = header;
        if (known == null) {
            synchronized (unit()) {
                known = Objects.requireNonNullElseGet(header, headerParser);
                adopt(known);
                header = known;
            }
        }
        return known;
    }

    @Override
    public Modifiers writtenModifiers() {
        return header().modifiers;
    }

    /** The class of a compact source file, which has no braces and cannot be named. */
    public boolean isImplicit() {
        return parent() instanceof Unit && header().start == header().end;
    }

    public boolean isAnonymous() {
        return name().isEmpty();
    }

    /** The nearest named class: this one, or the one around an anonymous class. */
    public TypeDecl named() {
        return isAnonymous() && !(parent() instanceof Unit) ? enclosingType().named() : this;
    }

    public TypeDecl outermost() {
        return parent() instanceof Unit ? this : enclosingType().outermost();
    }

    public String qualifiedName() {
        if (qualifiedName == null) {
            String container = parent() instanceof Unit unit
                    ? unit.packageName
                    : enclosingType().qualifiedName();
            qualifiedName = (container.isEmpty() ? "" : container + ".") + (isAnonymous() ? "$" + start : name());
        }
        return qualifiedName;
    }

    /** The methods or constructors of this name, generated ones included. */
    public List<Method> methods(String name) {
        List<Method> found = writtenMethods(name);
        found.addAll(generatedMembers().methods(name));
        return found;
    }

    public List<Method> writtenMethods(String name) {
        return declared(name, Method.class);
    }

    /** The field, enum constant or record component of this name, perhaps a generated one. */
    public @Nullable Variable field(String name) {
        List<Variable> found = declared(name, Variable.class);
        if (!found.isEmpty()) {
            return found.get(0);
        }
        Variable inHeader =
                kind == Kind.ENUM || kind == Kind.RECORD ? header().fieldsByName.get(name) : null;
        return inHeader != null ? inHeader : generatedMembers().field(name);
    }

    /** The fields that are written in its body. It parses no method that has a body. */
    public List<Variable> writtenFields() {
        List<Variable> found = new ArrayList<>();
        for (LazyMember part : parts) {
            for (Declaration member : part.mayBeField ? part.declarations(this) : List.<Declaration>of()) {
                if (member instanceof Variable field) {
                    found.add(field);
                }
            }
        }
        return found;
    }

    public @Nullable TypeDecl memberType(String name) {
        TypeDecl written = memberTypes.get(name);
        return written != null ? written : generatedMembers().type(name);
    }

    /** The methods and constructors that exist only after compilation. */
    public List<Method> generated() {
        return generatedMembers().methods();
    }

    /** The creations of this type that no text shows: those in a generated factory or builder. */
    public List<Expr.New> generatedCreations() {
        List<Method> makers = new ArrayList<>(generated());
        for (TypeDecl builder : generatedMembers().types()) {
            makers.addAll(memberTypes.getOrDefault(builder.name(), builder).generated());
        }
        return makers.stream()
                .flatMap(maker -> maker.all(Expr.New.class).stream())
                .filter(creation -> creation.name().equals(name()))
                .toList();
    }

    private GeneratedMembers generatedMembers() {
        GeneratedMembers known = generated;
        if (known == null) {
            synchronized (unit()) {
                known = Objects.requireNonNullElseGet(generated, () -> new GeneratedMembers(this));
                generated = known;
            }
        }
        return known;
    }

    void loosen() {
        for (LazyMember part : parts) {
            part.loosen();
        }
    }

    /** Parses every member. */
    @Override
    Node[] childArray() {
        List<Node> all = new ArrayList<>(List.of(header()));
        for (LazyMember part : parts) {
            all.addAll(part.declarations(this));
        }
        return all.toArray(NONE);
    }

    @Override
    @Nullable
    Node childAt(int offset) {
        if (parts.length == 0 || offset < parts[0].start) {
            return at(new Node[] {header()}, offset);
        }
        LazyMember part = at(parts, offset);
        return part == null ? null : at(part.declarations(this).toArray(NONE), offset);
    }

    private <T extends Declaration> List<T> declared(String name, Class<T> kind) {
        List<T> found = new ArrayList<>();
        for (LazyMember part : partsNamed(name)) {
            for (Declaration declaration : part.declarations(this)) {
                if (kind.isInstance(declaration) && declaration.name().equals(name)) {
                    found.add(kind.cast(declaration));
                }
            }
        }
        return found;
    }

    /** Most types are asked a few times, and an index would cost more than it saves. */
    private List<LazyMember> partsNamed(String name) {
        if (parts.length < INDEXED_FROM) {
            List<LazyMember> found = new ArrayList<>(0);
            int hash = name.hashCode();
            for (LazyMember part : parts) {
                if (part.mayDeclare(hash)) {
                    found.add(part);
                }
            }
            return found;
        }
        Map<Integer, List<LazyMember>> known = partsByName;
        if (known == null) {
            Map<Integer, List<LazyMember>> index = new HashMap<>();
            for (LazyMember part : parts) {
                part.nameHashes()
                        .forEach(hash -> index.computeIfAbsent(hash, key -> new ArrayList<>(1))
                                .add(part));
            }
            known = index;
            partsByName = index;
        }
        return known.getOrDefault(name.hashCode(), List.of());
    }
}
