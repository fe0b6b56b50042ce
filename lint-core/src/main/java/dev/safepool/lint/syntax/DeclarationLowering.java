package dev.safepool.lint.syntax;

import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.NodeList;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithAnnotations;
import com.github.javaparser.ast.nodeTypes.NodeWithModifiers;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.IntersectionType;
import com.github.javaparser.ast.type.PrimitiveType;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.UnionType;
import com.github.javaparser.ast.type.VoidType;
import com.github.javaparser.ast.type.WildcardType;
import dev.safepool.lint.tree.Declaration;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Extent;
import dev.safepool.lint.tree.LazyMember;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Modifiers;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.TypeParameter;
import dev.safepool.lint.tree.TypeRef;
import dev.safepool.lint.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Translates JavaParser's declarations and types, within one fragment. */
final class DeclarationLowering {
    private static final TypeRef VOID = TypeRef.named("void");
    private static final TypeRef OBJECT = TypeRef.named("java.lang.Object");

    final Fragment fragment;

    final MemberParser parser;
    final StatementLowering statements = new StatementLowering(this);
    final ExpressionLowering expressions = new ExpressionLowering(this);
    private final AnnotationLowering annotations = new AnnotationLowering(this);

    DeclarationLowering(Fragment fragment, MemberParser parser) {
        this.fragment = fragment;
        this.parser = parser;
    }

    static <T, R> List<R> map(List<T> items, Function<? super T, ? extends R> lower) {
        List<R> lowered = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            lowered.add(lower.apply(items.get(i)));
        }
        return List.copyOf(lowered);
    }

    Extent extent(Node node) {
        return extent(node, node);
    }

    Extent extent(Node first, Node last) {
        return new Extent(fragment.start(range(first).begin.column), fragment.end(range(last).end.column));
    }

    /** JavaParser takes a lone {@code ()} for a lambda, and makes up a body that has no place. */
    private Range range(Node node) {
        Optional<Range> range = node.getRange();
        if (range.isEmpty()) {
            throw new SyntaxError(
                    "syntax error: this is incomplete",
                    node.getParentNode().map(parent -> extent(parent).start()).orElse(0));
        }
        return range.get();
    }

    /** The node's last token, as the code has it and not as the fragment does. */
    String lastWord(Node node) {
        Range range = range(node);
        // The name in "int a[]" stretches over the brackets.
        return fragment.wordAt(node instanceof SimpleName ? range.begin.column : range.end.column);
    }

    private String qualifiedName(ClassOrInterfaceType type) {
        String name = lastWord(type.getName());
        return type.getScope().isPresent() ? qualifiedName(type.getScope().get()) + "." + name : name;
    }

    List<Declaration> members(List<BodyDeclaration<?>> members) {
        List<Declaration> lowered = new ArrayList<>();
        for (BodyDeclaration<?> member : members) {
            if (member instanceof FieldDeclaration field) {
                lowered.addAll(variables(field, field.getVariables()));
            } else if (member instanceof MethodDeclaration method) {
                lowered.add(method(
                        method,
                        lastWord(method.getName()),
                        type(method.getType()),
                        method.getBody().orElse(null)));
            } else if (member instanceof ConstructorDeclaration constructor) {
                lowered.add(method(constructor, Method.CONSTRUCTOR, VOID, constructor.getBody()));
            } else if (member instanceof InitializerDeclaration block) {
                lowered.add(initializer(
                        block, block.isStatic() ? Modifiers.of("static") : Modifiers.NONE, block.getBody()));
            } else if (member instanceof CompactConstructorDeclaration compact) {
                lowered.add(initializer(compact, modifiers(compact), compact.getBody()));
            } else if (member instanceof TypeDeclaration<?> type) {
                lowered.add(localType(type));
            }
        }
        return lowered;
    }

    private Method method(CallableDeclaration<?> callable, String name, TypeRef result, @Nullable BlockStmt body) {
        List<Parameter> parameters = callable.getParameters();
        boolean varargs =
                !parameters.isEmpty() && parameters.get(parameters.size() - 1).isVarArgs();
        return new Method(
                extent(callable),
                new Method.Signature(
                        modifiers(callable),
                        typeParameters(callable),
                        result,
                        varargs,
                        map(callable.getThrownExceptions(), this::type)),
                name,
                extent(callable.getName()).start(),
                map(parameters, this::parameter),
                body == null ? null : statements.block(body));
    }

    private Method initializer(Node node, Modifiers modifiers, BlockStmt body) {
        return new Method(
                extent(node),
                Method.Signature.of(modifiers, VOID),
                Method.INITIALIZER,
                extent(node).start(),
                List.of(),
                statements.block(body));
    }

    TypeDecl localType(TypeDeclaration<?> written) {
        TypeDeclaration<?> type = unwrap(written);
        TypeDecl.Kind kind = type.isEnumDeclaration()
                ? TypeDecl.Kind.ENUM
                : type.isRecordDeclaration()
                        ? TypeDecl.Kind.RECORD
                        : type instanceof ClassOrInterfaceDeclaration plain && !plain.isInterface()
                                ? TypeDecl.Kind.CLASS
                                : TypeDecl.Kind.INTERFACE;
        TypeDecl.Header header = header(written);
        return new TypeDecl(
                extent(written),
                kind,
                lastWord(type.getName()),
                () -> header,
                map(members(type.getMembers()), LazyMember::of));
    }

    TypeDecl anonymousType(Extent extent, TypeRef supertype, List<Declaration> members) {
        TypeDecl.Header header = TypeDecl.Header.extending(extent.start(), List.of(supertype));
        return new TypeDecl(extent, TypeDecl.Kind.CLASS, "", () -> header, map(members, LazyMember::of));
    }

    private static TypeDeclaration<?> unwrap(TypeDeclaration<?> type) {
        return type.getNameAsString().equals(Fragment.ENUM_WRAPPER) ? (TypeDeclaration<?>) type.getMember(0) : type;
    }

    TypeDecl.Header header(TypeDeclaration<?> written) {
        TypeDeclaration<?> type = unwrap(written);
        List<TypeRef> supertypes = new ArrayList<>();
        List<Variable> fields = List.of();
        if (type instanceof ClassOrInterfaceDeclaration plain) {
            supertypes.addAll(map(plain.getExtendedTypes(), this::type));
            supertypes.addAll(map(plain.getImplementedTypes(), this::type));
        } else if (type instanceof EnumDeclaration enumeration) {
            supertypes.addAll(map(enumeration.getImplementedTypes(), this::type));
            fields = map(enumeration.getEntries(), constant -> constant(constant, lastWord(type.getName())));
        } else if (type instanceof RecordDeclaration record) {
            supertypes.addAll(map(record.getImplementedTypes(), this::type));
            fields = map(record.getParameters(), component -> parameter(component, Modifiers.of("private", "final")));
        }
        return new TypeDecl.Header(
                extent(written),
                modifiers(written),
                type instanceof NodeWithTypeParameters<?> generic ? typeParameters(generic) : List.of(),
                supertypes,
                fields);
    }

    /** Lowered to what it means: a static field that holds a new instance. */
    private Variable constant(EnumConstantDeclaration constant, String enumName) {
        TypeRef type = TypeRef.named(enumName);
        Extent extent = extent(constant.getName(), constant);
        NodeList<BodyDeclaration<?>> body = constant.getClassBody();
        TypeDecl subclass = body.isEmpty() ? null : anonymousType(extent(body.get(0), constant), type, members(body));
        Expr instance = new Expr.New(extent, null, type, expressions.all(constant.getArguments()), subclass);
        return new Variable(
                extent, Modifiers.of("public", "static", "final"), type, lastWord(constant.getName()), instance);
    }

    <N extends NodeWithModifiers<?> & NodeWithAnnotations<?>> List<Variable> variables(
            N declaration, List<VariableDeclarator> variables) {
        Modifiers modifiers = modifiers(declaration);
        return map(
                variables,
                variable -> new Variable(
                        extent(variable),
                        modifiers,
                        type(variable.getType()),
                        lastWord(variable.getName()),
                        expressions.optional(variable.getInitializer())));
    }

    Variable parameter(Parameter parameter) {
        return parameter(parameter, modifiers(parameter));
    }

    private Variable parameter(Parameter parameter, Modifiers modifiers) {
        TypeRef type = type(parameter.getType());
        return new Variable(
                extent(parameter.getName()),
                modifiers,
                parameter.isVarArgs() ? type.arrayOf() : type,
                lastWord(parameter.getName()),
                null);
    }

    private <N extends NodeWithModifiers<?> & NodeWithAnnotations<?>> Modifiers modifiers(N node) {
        if (node.getModifiers().isEmpty() && node.getAnnotations().isEmpty()) {
            return Modifiers.NONE;
        }
        return new Modifiers(
                Set.copyOf(map(
                        node.getModifiers(), modifier -> modifier.getKeyword().asString())),
                map(node.getAnnotations(), annotations::lower));
    }

    private List<TypeParameter> typeParameters(NodeWithTypeParameters<?> generic) {
        return map(
                generic.getTypeParameters(),
                parameter -> new TypeParameter(
                        lastWord(parameter.getName()),
                        parameter.getTypeBound().isEmpty()
                                ? OBJECT
                                : type(parameter.getTypeBound().get(0))));
    }

    TypeRef type(Type type) {
        if (type instanceof ClassOrInterfaceType named) {
            return new TypeRef(
                    qualifiedName(named),
                    named.getTypeArguments().isPresent()
                            ? map(named.getTypeArguments().get(), this::type)
                            : List.of());
        } else if (type instanceof PrimitiveType primitive) {
            return TypeRef.named(primitive.asString());
        } else if (type instanceof ArrayType array) {
            return type(array.getComponentType()).arrayOf();
        } else if (type instanceof WildcardType wildcard) {
            return wildcard.getExtendedType()
                    .or(wildcard::getSuperType)
                    .map(this::type)
                    .orElse(OBJECT);
        } else if (type instanceof IntersectionType intersection) {
            return type(intersection.getElements().get(0));
        } else if (type instanceof UnionType union) {
            return type(union.getElements().get(0));
        }
        return type instanceof VoidType ? VOID : TypeRef.INFERRED;
    }
}
