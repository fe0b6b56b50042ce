package dev.safepool.lint.discovery;

import java.nio.file.Path;
import java.util.List;
import org.apache.maven.model.Model;

/**
 * A module that a running Maven has worked out, with its active profiles and the parents in its repository.
 *
 * @param written the pom as it is written, then each of its parents; the effective model no longer names its BOMs
 */
public record LoadedPom(Path folder, Model effective, List<Model> written) {}
