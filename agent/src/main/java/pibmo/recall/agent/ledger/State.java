package pibmo.recall.agent.ledger;

import pibmo.recall.agent.disk.Content;
import pibmo.recall.agent.disk.RelativePath;

/** Describes what a source path held at one moment. */
public sealed interface State {
    /**
     * Content that is a prefix of a stored file.
     *
     * @param path from the machine's subtree
     * @param snapshot whether these are the bytes of a database's snapshot rather than of the source file
     */
    record Stored(RelativePath path, Content content, boolean snapshot) implements State {}

    record Link(String target) implements State {}
}
