package pibmo.recall.host;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;

/** Holds everything that Recall knows about its surroundings. No other class reads the environment. */
public record Host(Kernel kernel, Map<String, String> environment, Path workingDirectory, Clock clock) {
    public static Host ofThisProcess() {
        boolean mac = System.getProperty("os.name", "").startsWith("Mac");
        Kernel kernel = mac ? new DarwinKernel() : new LinuxKernel(Path.of("/proc"));
        return new Host(kernel, System.getenv(), Path.of("").toAbsolutePath(), new LocalClock());
    }

    public Platform platform() {
        return kernel.platform();
    }

    /** An environment variable. An empty one counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** {@code $HOME}. The account's entry in the user database is never a fallback: it may be another home. */
    public Optional<Path> home() {
        return absoluteVariable("HOME");
    }

    public Path requireHome() {
        return home().orElseThrow(() ->
                new Failure("HOME is not set to an absolute path, so the clients' folders cannot be found."
                        + " Run again with HOME=/your/home in the environment."));
    }

    public Optional<Path> configHome() {
        return absoluteVariable("XDG_CONFIG_HOME").or(() -> home().map(home -> home.resolve(".config")));
    }

    public Path dataHome() {
        if (platform() == Platform.MACOS) {
            return requireHome().resolve("Library/Application Support");
        }
        return absoluteVariable("XDG_DATA_HOME").orElseGet(() -> requireHome().resolve(".local/share"));
    }

    public Path cacheHome() {
        return absoluteVariable("XDG_CACHE_HOME")
                .orElseGet(() -> requireHome().resolve(platform() == Platform.MACOS ? "Library/Caches" : ".cache"));
    }

    /** A path as a person types it, made absolute: it may be relative or start with {@code ~}. */
    public Path path(String typed) {
        if (typed.isEmpty()) {
            throw new Failure(Failure.Kind.USAGE, "a path is empty. Name a folder, or '.' for this one.");
        }
        boolean inHome = typed.equals("~") || typed.startsWith("~/");
        Path path = inHome ? parse(requireHome() + typed.substring(1)) : workingDirectory.resolve(parse(typed));
        // After a link, ".." means the parent of the link's target.
        return (path + "/").contains("/../") ? Links.resolve(path) : path.normalize();
    }

    /** The inverse of {@link #path}: with {@code ~} for the home folder. */
    public String abbreviate(Path path) {
        return abbreviate(path.toString());
    }

    /** For a path that a transcript names, which may be none that this system allows. */
    public String abbreviate(String path) {
        return home().filter(home -> home.getNameCount() > 0 && (path + "/").startsWith(home + "/"))
                .map(home -> "~" + path.substring(home.toString().length()))
                .orElse(path);
    }

    private Optional<Path> absoluteVariable(String name) {
        return variable(name).filter(value -> value.startsWith("/")).map(this::path);
    }

    private Path parse(String text) {
        try {
            // Java has already replaced the bytes that it could not decode, so this would name another file.
            if (text.indexOf('\uFFFD') >= 0) {
                throw new InvalidPathException(text, "it is not valid UTF-8");
            }
            return workingDirectory.getFileSystem().getPath(text);
        } catch (InvalidPathException e) {
            throw new Failure(
                    "cannot use the path " + text + ": " + e.getReason()
                            + ". Rename the folder, or reach it through a link with a plain name.",
                    e);
        }
    }
}
