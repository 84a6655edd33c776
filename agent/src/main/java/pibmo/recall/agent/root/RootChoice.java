package pibmo.recall.agent.root;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.rootcheck.Trust;

/**
 * Finds the root that a command uses, and how it was found.
 *
 * @param warning about a pin that was passed over
 */
public record RootChoice(Root root, Arm arm, Optional<String> warning) {
    /** The ways to find a root, in the order in which they are tried. */
    public enum Arm {
        FLAG("from --root"),
        ENV("from RECALL_HOME"),
        CWD("the working directory"),
        PINNED("chosen at the install"),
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
        return named(host, flag).orElseGet(() -> unnamed(host, purpose));
    }

    /** The root that the user asked for, by the flag or the variable. */
    public static Optional<RootChoice> named(Host host, Optional<String> flag) {
        return flag.map(typed -> of(host.path(typed), Arm.FLAG))
                .or(() -> host.variable("RECALL_HOME").map(typed -> of(host.path(typed), Arm.ENV)));
    }

    private static RootChoice unnamed(Host host, Purpose purpose) {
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
        return new RootChoice(defaultRoot(host), Arm.DEFAULT, warning);
    }

    public static Root defaultRoot(Host host) {
        return new Root(host.dataHome().resolve("pibmo/recall"));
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
