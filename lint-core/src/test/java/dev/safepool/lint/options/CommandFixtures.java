package dev.safepool.lint.options;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

public final class CommandFixtures {
    static final InvocationSyntax SYNTAX = new InvocationSyntax() {
        @Override
        public String name(Option option) {
            return option.longName();
        }

        @Override
        public String line(Command command, List<Option> flags, List<String> paths) {
            return command.label() + " " + flags;
        }

        @Override
        public String portableLine(Command command, Map<Option, String> settings) {
            return command.label() + " " + settings;
        }
    };

    private CommandFixtures() {}

    public static Options options(Command command, Path folder, Map<Option, List<String>> given) {
        return new Options(command, given, ConfigurationFile.NONE, SYNTAX, folder);
    }

    public static Path write(Path folder, String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
