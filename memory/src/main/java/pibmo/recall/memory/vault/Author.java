package pibmo.recall.memory.vault;

import java.util.Optional;
import pibmo.recall.agent.root.Release;
import pibmo.recall.host.Failure;
import pibmo.recall.transcript.Text;

/** Names who writes, for daily entries and the state's {@code lastWriter}. */
record Author(Optional<String> agent, String version) {
    static final Author UNNAMED = new Author(Optional.empty(), "recall-" + Release.VERSION);

    private static final int LONGEST_NAME = 40;

    /** Takes an agent's name as it was given, and makes it fit for a file's name. */
    Author named(String given) {
        SecretGuard.requireWritable("the agent's name", given);
        String name = VaultText.fold(given).replaceAll("[^a-z0-9._-]+", "-").replaceAll("^[.-]++|[.-]++$", "");
        if (name.isEmpty()) {
            throw new Failure("the agent's name has no letter a-z and no digit. Give one like my-agent, or none.");
        }
        return new Author(Optional.of(Text.head(name, LONGEST_NAME)), version);
    }
}
