package pibmo.recall.agent.sync;

import java.util.List;
import pibmo.recall.agent.catalog.Run;
import pibmo.recall.agent.disk.RelativePath;

/**
 * Holds the result of a run.
 *
 * @param created whether this run made the root, or in a dry run would have
 * @param damaged stored files that a scheduled run's slice has newly found damaged
 */
public record Report(String machine, boolean created, Run run, List<String> warnings, List<RelativePath> damaged) {}
