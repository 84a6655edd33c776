/** Draws lessons and claims from the evidence, and reviews the memory files. */
@NullMarked
package pibmo.recall.memory.lessons;

import org.jspecify.annotations.NullMarked;
