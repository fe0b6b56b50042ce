package dev.safepool.lint.resolve;

import dev.safepool.lint.tree.Method;
import dev.safepool.lint.tree.TypeRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * A method of the project or of the JDK, as seen through one receiver. Its types are resolved only when asked for,
 * since that may open a file.
 *
 * @param variables the type variables whose values are known
 * @param scope resolves a type where the method is declared, given such values
 */
record Signature(
        List<String> typeParameters,
        List<TypeRef> parameters,
        boolean varargs,
        TypeRef writtenResult,
        Map<String, Type> variables,
        BiFunction<TypeRef, Map<String, Type>, Type> scope) {

    /** The receiver must be of the class that declares the method. */
    static Signature of(Method method, Type receiver, TypeNames types) {
        List<TypeRef> parameters = new ArrayList<>();
        method.parameters.forEach(parameter -> parameters.add(parameter.type));
        List<String> own = TypeNames.names(method.signature.typeParameters());
        Map<String, Type> variables = TypeNames.variablesOf(receiver);
        own.forEach(variables::remove);
        return new Signature(
                own,
                parameters,
                method.signature.varargs(),
                method.signature.result(),
                variables,
                (written, values) -> types.resolve(written, method, values));
    }

    boolean accepts(int argumentCount) {
        return varargs ? argumentCount >= parameters.size() - 1 : argumentCount == parameters.size();
    }

    /** The parameter that takes the argument at this position; for a variable number, the element. */
    TypeRef writtenParameter(int position) {
        int last = parameters.size() - 1;
        return varargs && position >= last ? parameters.get(last).arguments().get(0) : parameters.get(position);
    }

    Type parameter(int position) {
        return scope.apply(writtenParameter(position), variables);
    }

    Type result() {
        return scope.apply(writtenResult, variables);
    }

    Signature with(Map<String, Type> more) {
        Map<String, Type> all = new HashMap<>(variables);
        all.putAll(more);
        return new Signature(typeParameters, parameters, varargs, writtenResult, all, scope);
    }

    /** Whether the type holds one of the method's own type variables whose value is not yet known. */
    boolean isOpen(TypeRef type) {
        for (TypeRef argument : type.arguments()) {
            if (isOpen(argument)) {
                return true;
            }
        }
        return typeParameters.contains(type.name()) && !variables.containsKey(type.name());
    }
}
