/** Puts bytes into a subtree, for a sync, a consolidation and a repair alike. */
@NullMarked
package pibmo.recall.agent.store;

import org.jspecify.annotations.NullMarked;
