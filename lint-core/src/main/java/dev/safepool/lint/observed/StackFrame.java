package dev.safepool.lint.observed;

import dev.safepool.lint.resolve.Resolver;
import dev.safepool.lint.tree.Expr;
import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.Node;
import dev.safepool.lint.tree.TypeDecl;
import dev.safepool.lint.tree.Unit;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A recorded frame, in the terms of the source that it was compiled from.
 *
 * @param type the qualified name of the nearest class that has one
 * @param member the method that holds the code, which for a lambda is the one around it
 */
record StackFrame(String binaryType, String method, int line, String type, String member) {
    /** Stands for constructors, initializers and the values of fields, static or not. */
    static final String CONSTRUCTION = "<init>";

    /** Java 8 does not say which method a lambda inside a lambda is in. */
    private static final String ANY_MEMBER = "null";

    private static final Pattern TEXT = Pattern.compile("(?s)(.+)\\.([^.]+):(\\d{1,9})");
    private static final Pattern LAMBDA = Pattern.compile("lambda\\$([^$]+)\\$.*");
    private static final Pattern UNNAMED = Pattern.compile("\\$[\\d$].*");
    private static final Pattern ANONYMOUS = Pattern.compile(".*\\$\\d+");

    /** Reads a frame as the agent writes it: {@code com.shop.Orders.start:42}. */
    static Optional<StackFrame> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Matcher lambda = LAMBDA.matcher(parts.group(2));
        String member = lambda.matches() ? lambda.group(1) : parts.group(2);
        return Optional.of(new StackFrame(
                parts.group(1),
                parts.group(2),
                Integer.parseInt(parts.group(3)),
                UNNAMED.matcher(parts.group(1)).replaceFirst("").replace('$', '.'),
                Set.of("new", "static", "<clinit>").contains(member) ? CONSTRUCTION : member));
    }

    /** Whether the compiler made it, to pass a call on. */
    boolean onlyRelays() {
        return method.startsWith("access$")
                || (method.equals(CONSTRUCTION) && ANONYMOUS.matcher(binaryType).matches());
    }

    boolean isIn(Node code) {
        return type.equals(typeOf(code)) && (member.equals(ANY_MEMBER) || member.equals(memberOf(code)));
    }

    /** Whether this is the frame that the call enters. A builder makes its pool at a later step of the chain. */
    boolean isEnteredBy(Expr.Invocation call) {
        boolean enters = method.equals(CONSTRUCTION)
                ? call instanceof Expr.ConstructorCall
                        || (call instanceof Expr.MethodRef && Resolver.constructs(call))
                        || (call instanceof Expr.New
                                && binaryType.matches("(?s)(.*[.$]\\d*)?" + Pattern.quote(call.name())))
                : method.equals(call.name());
        return enters || (call.parent() instanceof Expr.Call next && next.target() == call && isEnteredBy(next));
    }

    static String typeOf(Node code) {
        TypeDecl named = null;
        for (Node node = code; !(node instanceof Unit); node = node.parent()) {
            if (node instanceof TypeDecl type && named == null) {
                named = type;
            }
            if (node instanceof TypeDecl && !(node.parent() instanceof TypeDecl || node.parent() instanceof Unit)) {
                named = null;
            }
        }
        return named == null ? "" : named.qualifiedName();
    }

    private static String memberOf(Node code) {
        Node member = code;
        while (!(member instanceof Method || member instanceof TypeDecl || member instanceof Unit)) {
            member = member.parent();
        }
        return member instanceof Method method && !method.isConstructorOrInitializer() ? method.name() : CONSTRUCTION;
    }
}
