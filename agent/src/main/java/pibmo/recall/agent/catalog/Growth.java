package pibmo.recall.agent.catalog;

import java.time.Duration;
import pibmo.recall.agent.ledger.FileId;

/** Holds the number of bytes that one file's appends and forks have added lately. */
public record Growth(FileId file, long bytes) {
    /** How far back "lately" goes. */
    public static final Duration WINDOW = Duration.ofDays(14);
}
