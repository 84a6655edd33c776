/** Notes: what the user or an agent has told Recall to remember. */
@NullMarked
package pibmo.recall.memory.notes;

import org.jspecify.annotations.NullMarked;
