package pibmo.recall.agent.catalog;

import java.util.List;

/**
 * Reports the versions and lines that were found lost when the database was filled from the ledger.
 *
 * @param lostVersions those that the database knew of, and that the ledger no longer records in full
 * @param lostLines how many of the ledger's lines are damaged or missing
 * @param formerSequence the last line that the database knew of
 */
public record Refill(List<Version> lostVersions, long lostLines, long lastSequence, long formerSequence) {}
