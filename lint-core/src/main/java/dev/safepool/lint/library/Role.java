package dev.safepool.lint.library;

/** What a library's method does, or what its type or annotation stands for. */
public sealed interface Role
        permits AnnotationRole,
                ContainerRole,
                EditRole,
                EffectRole,
                LifecycleRole,
                NumberRole,
                PoolRole,
                TaskRole,
                ThreadRole,
                TypeRole {}
