/** Reads from conversations what was said, run and edited, and weighs it, for the lessons and the graph. */
@NullMarked
package pibmo.recall.memory.evidence;

import org.jspecify.annotations.NullMarked;
