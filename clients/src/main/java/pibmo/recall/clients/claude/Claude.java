package pibmo.recall.clients.claude;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.Connector;
import pibmo.recall.host.Host;

/** Describes Claude Code, also as it runs inside Claude Desktop. */
public final class Claude implements Client {
    static final String ID = "claude";
    static final String VARIABLE = "CLAUDE_CONFIG_DIR";

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String title() {
        return "Claude Code";
    }

    @Override
    public String colour() {
        return "#dd7a4b";
    }

    @Override
    public List<SourceSpec> sources(Host host) {
        SourceSpec usual =
                SourceSpec.of(ID, ID, "~/.claude", ClaudeRules.LAYOUT).listed(SourceSpec.Listing.ALWAYS);
        List<SourceSpec> sources = new ArrayList<>(List.of(usual));
        usual.movedBy(host, VARIABLE, "").forEach(sources::add);
        // A scheduler has no XDG_CONFIG_HOME, so the default counts too.
        List<String> configHomes = Stream.concat(
                        Stream.of("~/.config"), host.configHome().map(host::abbreviate).stream())
                .distinct()
                .toList();
        for (String home : configHomes) {
            sources.add(SourceSpec.of(ID, "claude-config", home + "/claude", ClaudeRules.LAYOUT)
                    .listed(SourceSpec.Listing.ONCE_FOUND));
        }
        for (String home : Stream.concat(Stream.of("~/Library/Application Support"), configHomes.stream())
                .toList()) {
            for (String edition : List.of("", "-3p")) {
                sources.add(SourceSpec.of(
                        ID,
                        "claude-desktop" + edition,
                        home + "/Claude" + edition + "/" + ClaudeDesktopRules.FOLDER,
                        ClaudeDesktopRules.LAYOUT));
            }
        }
        return sources;
    }

    @Override
    public Optional<Connector> connector() {
        return Optional.of(new ClaudeConnector());
    }
}
