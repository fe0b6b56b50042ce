package dev.safepool.lint.gradle;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.zip.CRC32;

/** A jar inside the plugin's own. */
enum PackedJar {
    LINTER("threadpool-lint"),
    AGENT("threadpool-lint-agent");

    private final String stem;

    PackedJar(String stem) {
        this.stem = stem;
    }

    /** Builds share the file, which is named after its content and written only if it is missing or cut off. */
    Path unpackInto(Path folder) throws IOException {
        byte[] content = read();
        CRC32 checksum = new CRC32();
        checksum.update(content, 0, content.length);
        Path jar = folder.resolve(stem + "-" + Long.toHexString(checksum.getValue()) + ".jar");
        if (jar.toFile().length() != content.length) {
            Path draft = Files.createTempFile(Files.createDirectories(folder), stem, ".tmp");
            try {
                Files.move(Files.write(draft, content), jar, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        return jar;
    }

    private byte[] read() throws IOException {
        URLConnection resource = Objects.requireNonNull(PackedJar.class.getResource(stem + ".jar"))
                .openConnection();
        resource.setUseCaches(false); // Or Gradle could close the plugin's jar while it is being read.
        byte[] content = new byte[resource.getContentLength()];
        try (InputStream in = resource.getInputStream()) {
            new DataInputStream(in).readFully(content);
        }
        return content;
    }
}
