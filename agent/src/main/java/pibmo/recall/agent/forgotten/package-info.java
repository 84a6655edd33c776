/** What the user has told Recall to forget, as the journals of all machines say. */
@NullMarked
package pibmo.recall.agent.forgotten;

import org.jspecify.annotations.NullMarked;
