package pibmo.recall.agent.catalog;

import pibmo.recall.agent.ledger.FileId;

/**
 * Sums up the versions and bytes that the archive holds of one file.
 *
 * @param onlyHere whether the source no longer has a file at that path
 */
public record Holding(FileId file, long versions, long bytes, boolean onlyHere) {}
