package dev.safepool.lint.launch;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** A build as its tool has worked it out, in terms that fit any tool. */
public final class BuildDescription {
    /** The folder that the tool was started for. Relative paths in settings begin here. */
    public String root = "";

    /** The folder of the whole build, of which the tool may have loaded only a part. */
    public String top = "";

    /** False if the tool was told to leave out the modules below the root. */
    public boolean recursive = true;

    public String reportFolder = "";

    /** The index of the module whose settings hold for the run. */
    public int lead;

    public List<ModuleDescription> modules = new ArrayList<>();

    /** A check that ends without a verdict must not leave an earlier one to be published. */
    public void removeReports() throws IOException {
        Path folder = Paths.get(reportFolder);
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> reports = Files.newDirectoryStream(folder, "report.*")) {
                for (Path report : reports) {
                    Files.deleteIfExists(report);
                }
            }
        }
    }
}
