package dev.safepool.lint.library;

/** What a framework does with the declaration that carries an annotation. */
public enum AnnotationRole implements Role {
    /** A container calls the method once, and owns what it returns. */
    BEAN,
    /** Unless it names one, the container stops the bean by the {@code close} or {@code shutdown} of its class. */
    INFERS_DESTROY_METHOD,
    /** A framework writes the field, whatever its initializer says, or supplies the parameters. */
    INJECTS,
    /** Names a bean, or the one that is wanted. On an annotation, it makes that such a name. */
    QUALIFIES,
    /** The bean is taken where several fit. */
    PRIMARY,
    /** A framework writes the fields of the class, or of the object that the method returns. */
    BINDS_PROPERTIES,
    /** A proxy hands each call of the method from outside its object to an executor. */
    RUNS_ELSEWHERE,
    /** The local variable is closed at the end of its block. */
    CLOSES,
    /** A library implements the interface, the method, or the method of the parameter, by calls to a server. */
    REMOTE,
    /** The method, or each public one of the class, runs in a transaction. */
    TRANSACTIONAL,
    MAY_IGNORE_RESULT,
    OVERRIDES,
    SUPPRESSES_WARNINGS
}
