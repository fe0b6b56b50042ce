package dev.safepool.lint.tree;

/** An import declaration. For one on demand, the name leaves out the star. */
public record Import(Extent extent, String name, boolean isStatic, boolean onDemand, boolean isModule) {
    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** The package or type that the imported names are members of. */
    public String container() {
        return onDemand ? name : name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
