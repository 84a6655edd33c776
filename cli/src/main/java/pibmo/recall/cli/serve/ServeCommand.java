package pibmo.recall.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.RootChoice;
import pibmo.recall.cli.command.Invocation;
import pibmo.recall.cli.command.Subcommand;
import pibmo.recall.host.Failure;
import pibmo.recall.host.Host;
import pibmo.recall.host.Platform;
import pibmo.recall.host.Programs;
import pibmo.recall.installer.process.Background;
import pibmo.recall.installer.process.ThisProgram;
import pibmo.recall.server.web.Server;
import pibmo.recall.server.web.Site;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Serves the page, and prints its address. */
@Command(
        name = "serve",
        description = "Open the archive as a page in your browser, with health and search. Only reads.",
        footer = {
            "",
            "Examples:",
            "  recall serve",
            "  recall serve --port 8765 --no-open",
            "",
            "To read it from another machine, run there: ssh -L 8765:127.0.0.1:8765 HOST"
        })
public final class ServeCommand extends Subcommand {

    private static final int LAST_PORT = 65_535;

    @Option(names = "--port", paramLabel = "N", description = "The port on 127.0.0.1. Default: any that is free.")
    private int port;

    @Option(names = "--no-open", description = "Only print the address.")
    private boolean noOpen;

    @Override
    protected int run(Invocation invocation) {
        if (port < 0 || port > LAST_PORT) {
            throw new Failure(Failure.Kind.USAGE, "--port must be from 1 to " + LAST_PORT + ", or 0 for any.");
        }
        RootChoice choice = invocation.findRoot(RootChoice.Purpose.READ);
        if (!choice.root().isCopy()) {
            ConfigFile.read(choice.root());
        }

        Server server = Server.start(
                new Site(invocation.host(), choice.root(), ThisProgram.launcher(), invocation.namedRoot()), port);
        invocation.document().put("url", server.address());
        invocation.print(server.address());
        invocation.printDocument();
        invocation.terminal().note("Whoever has this address on this machine can read the archive. Ctrl-C stops it.");
        if (!noOpen) {
            openBrowser(invocation.host(), server);
        }
        while (true) {
            LockSupport.park();
        }
    }

    /** A browser in the terminal would take it over, so there must be a desktop. */
    private static void openBrowser(Host host, Server server) {
        Programs programs = new Programs(host);
        if (host.platform() == Platform.MACOS) {
            programs.feed(("open location \"" + server.invitation() + "\"").getBytes(UTF_8), "osascript", "-");
        } else if (Stream.of("DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME")
                .anyMatch(name -> host.variable(name).isPresent())) {
            Stream.of("wslview", "xdg-open")
                    .flatMap(name -> programs.find(name).stream())
                    .findFirst()
                    .ifPresent(opener -> Background.start(List.of(opener.toString(), server.invitation())));
        }
    }
}
