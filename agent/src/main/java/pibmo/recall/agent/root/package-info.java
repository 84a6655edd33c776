/** The root: finding it, creating it, its layout, its settings, its locks and its heartbeat. */
@NullMarked
package pibmo.recall.agent.root;

import org.jspecify.annotations.NullMarked;
