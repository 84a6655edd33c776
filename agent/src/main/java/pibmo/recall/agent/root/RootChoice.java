package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.rootcheck.Trust;

/**
 * The root that a command uses, and how it was found.
 *
 * @param warning about a pin that was passed over
 */
public record RootChoice(Root root, Arm arm, Optional<String> warning) {
    /** The ways to find a root, in the order in which they are tried. */
    public enum Arm {
        FLAG("from --root"),
        ENV("from RECALL_HOME"),
        CWD("the working directory"),
        PINNED("pinned"),
        DEFAULT("the default");

        private final String description;

        Arm(String description) {
            this.description = description;
        }

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }

        public String description() {
            return description;
        }
    }

    public enum Purpose {
        READ,
        WRITE
    }

    public static RootChoice resolve(Host host, Optional<String> flag, Purpose purpose) {
        if (flag.isPresent()) {
            return of(host.path(flag.get()), Arm.FLAG);
        }
        Optional<String> variable = host.variable("RECALL_HOME");
        if (variable.isPresent()) {
            return of(host.path(variable.get()), Arm.ENV);
        }
        // A cloned repository can look like a root, so nothing is ever written to one that was found this way.
        if (purpose == Purpose.READ && isTrustedRoot(host, host.workingDirectory())) {
            return of(host.workingDirectory(), Arm.CWD);
        }
        Pin pin = Pin.read(host);
        if (pin instanceof Pin.Trusted trusted) {
            return of(trusted.root(), Arm.PINNED);
        }
        Optional<String> warning =
                pin instanceof Pin.Untrusted untrusted ? Optional.of(untrusted.explanation()) : Optional.empty();
        if (warning.isPresent() && purpose == Purpose.WRITE) {
            throw new Failure(warning.get() + " Nothing was written, so as not to start a second archive.");
        }
        return new RootChoice(new Root(host.dataHome().resolve("pibmo/recall")), Arm.DEFAULT, warning);
    }

    private static RootChoice of(Path folder, Arm arm) {
        return new RootChoice(new Root(folder), arm, Optional.empty());
    }

    private static boolean isTrustedRoot(Host host, Path folder) {
        Root root = new Root(folder);
        return Files.isDirectory(root.machines())
                && Trust.doubtAboutFolder(host, folder).isEmpty()
                && ConfigFile.isOurs(root);
    }
}
