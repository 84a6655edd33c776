/** Packs the stored files that have stopped changing, and unpacks them again. */
@NullMarked
package pibmo.recall.agent.pack;

import org.jspecify.annotations.NullMarked;
