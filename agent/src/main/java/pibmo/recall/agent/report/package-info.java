/** What the archive holds and what happened to it, for commands that only read. */
@NullMarked
package pibmo.recall.agent.report;

import org.jspecify.annotations.NullMarked;
