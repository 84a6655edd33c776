/** Mirrors this machine's subtree into a root that several machines share. */
@NullMarked
package pibmo.recall.agent.consolidate;

import org.jspecify.annotations.NullMarked;
