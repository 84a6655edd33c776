package pibmo.recall.agent.sync;

import java.util.List;
import pibmo.recall.agent.catalog.Run;

/**
 * The result of a run.
 *
 * @param created whether this run made the root, or in a dry run would have
 */
public record Report(String machine, boolean created, Run run, List<String> warnings) {}
